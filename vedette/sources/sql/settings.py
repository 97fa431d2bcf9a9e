"""The settings of a `sql` source."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qs, unquote, urlsplit

from pydantic import AfterValidator, BeforeValidator, ByteSize, Field, TypeAdapter, model_validator

from vedette.config.values import Column, Duration, host_of, mistake
from vedette.core.secrets import Secrets
from vedette.sources.files.settings import ColumnNames, Columns
from vedette.sources.settings import CursorSourceConfig, Target

_FILE = re.compile(r"(?:sqlite|duckdb)(?:\+\w+)?:///(.+)")
_SERVER = re.compile(r"(?!sqlite|duckdb)(?:(postgres(?:ql)?)|\w+)(?:\+\w+)?://")
_LAST_SEMICOLON = re.compile(r";(?:\s|--[^\n']*+)*+\Z")


def _database_url(value: str) -> str:
    value = value.strip()
    if _FILE.fullmatch(value):
        return value
    if not (scheme := _SERVER.match(value)):
        raise ValueError(
            "not a database's address. Write postgresql://user@host/name, duckdb:///path or sqlite:///path."
        )
    rest = value[scheme.end() :]
    # The driver would take a part of such a password for the host, and show it in its error.
    if "@" in re.sub(r"^[^@/?#\[\]]*@|(?<=[?&])\w+=[^&]*", "", rest) or re.search("%(?![0-9A-Fa-f]{2})", rest):
        raise ValueError("write special characters in the user and password as codes: @ as %40, / as %2F, % as %25.")
    return f"postgresql://{rest}" if scheme[1] else value


def _overlap(value: Any) -> timedelta | int:
    if re.fullmatch("[0-9]{1,18}", str(value)):
        return int(value)
    try:
        return TypeAdapter[timedelta](Duration).validate_python(value)
    except ValueError:
        raise ValueError("write a duration such as 10m for a column of times, or a whole number for numbers.") from None


class SqlConfig(CursorSourceConfig):
    type: Literal["sql"]
    url: Annotated[str, AfterValidator(_database_url), Field(repr=False)]
    """`postgresql://user:password@host/name`, with options such as `?sslmode=verify-full`, `sqlite:///path.db` or
    `duckdb:///path.duckdb` from the config's folder (with a fourth `/`, from the root), or the address that an
    installed SQLAlchemy driver takes, such as `mysql+pymysql://user:password@host/name`."""
    query: Annotated[str, Field(min_length=1), AfterValidator(lambda query: _LAST_SEMICOLON.sub("", query).strip())]
    """One `SELECT`, which may start with `WITH`."""
    key: Annotated[Columns, Field(min_length=1)] = Field(default_factory=lambda: ["id"])
    """The columns that identify a row. The values of several are joined with `|`. Default: `id`."""
    columns: ColumnNames = Field(default_factory=ColumnNames)
    """The columns that fill `title`, `body` and `url`."""
    ignore: Columns = Field(default_factory=list)
    """Columns whose changes do not count. Rules can read them; the judge and the diff leave them out."""
    cursor: Column | None = None
    """A column of times or numbers that rises when a row changes. Without one, every poll reads every row."""
    overlap: Annotated[timedelta | int, BeforeValidator(_overlap, json_schema_input_type=Duration | int)] | None = None
    """How far each poll reaches back before the highest value seen. Default: `5m` for times, `1000` for numbers."""
    timeout: Duration = timedelta(minutes=1)
    """For connecting, running the query and receiving its rows."""
    max_size: ByteSize = ByteSize(2_000_000_000)
    """Of one poll's rows, which wait in a temporary file."""

    @model_validator(mode="after")
    def _has_its_cursor(self) -> Self:
        for key in sorted(self.model_fields_set & {"overlap", "list_every"}):
            if not self.cursor:
                raise mistake(key, "without `cursor:` every poll reads every row. Add one, or remove this key.")
        return self

    @property
    def kind(self) -> str:
        return re.split("[+:]", self.url)[0]

    @property
    def _path(self) -> str | None:
        return found[1] if (found := _FILE.fullmatch(self.url)) else None

    @property
    def place(self) -> str:
        """Which database it is, without credentials or options."""
        return self._path or host_of(self.url) + urlsplit(self.url).path

    @property
    def listing_interval(self) -> timedelta | None:
        return self.list_every if self.cursor else None

    def targets(self, secrets: Secrets) -> list[Target]:
        return [Target("", self.place, None if self._path else host_of(self.url) or None)]

    def secret_values(self) -> list[str | None]:
        parts = urlsplit(self.url)
        passwords = [parts.password, unquote(parts.password or ""), *parse_qs(parts.query).get("password", [])]
        return [*super().secret_values(), *passwords]
