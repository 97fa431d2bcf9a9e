"""The kinds of value that the config is made of, and the lines that name a mistake's key and its remedy."""

import codecs
import difflib
import re
import zoneinfo
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from cronsim import CronSim, CronSimError
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PrivateAttr,
    ValidationError,
    ValidationInfo,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from vedette.core.text import field_name

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
DURATION = r"(\d+(\.\d+)? ?[smhdw] ?)+"
_LONGEST_DURATION = timedelta(days=3660)
_REMEDIES = {
    "missing": "this key is required. Add it.",
    "too_short": "the list is empty. Give at least one value.",
    "string_too_short": "the value is empty. Fill it in, or remove the key.",
    "string_type": "this takes text. Put the value in quotes.",
    "bool_parsing": "write true or false.",
    "byte_size": "write a size such as 5MB.",
    "byte_size_unit": "write a size such as 5MB.",
}
_NEEDS_MAPPING = {"dict_type", "model_type", "model_attributes_type"}


def mistake(key: str, message: str) -> PydanticCustomError:
    """An error about `key`, a path below the section that is being validated."""
    return PydanticCustomError("mistake", "{message}", {"key": key, "message": message})


def without_lost_selectors(data: Any, *keys: str) -> Any:
    for key in keys:
        if isinstance(data, dict) and data.get(key, "") is None:
            raise mistake(key, 'this is empty. YAML takes # for a comment, so write "#news" in quotes.')
    return data


def suggest(wrong: str, known: list[str]) -> str:
    if close := difflib.get_close_matches(wrong, known, n=1):
        return f"Did you mean `{close[0]}`?"
    return f"Use one of: {', '.join(sorted(known))}." if known else "None is defined yet; add one."


class Section(BaseModel):
    """The docstring below each key describes it to editors and in the reference: see `json_schema.py`."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key not in known:
                raise mistake(str(key), f"unknown key. {suggest(str(key), known)}")
        # A key with nothing after it is a key left out.
        return {key: value for key, value in data.items() if value is not None}


def duration(value: Any) -> timedelta:
    if not isinstance(value, str) or not re.fullmatch(DURATION, value):
        raise ValueError("not a duration. Write a number and a unit, such as 30s, 5m, 2h or 1d.")
    seconds = sum(float(n) * _SECONDS[unit] for n, unit in re.findall(r"([\d.]+) ?(\w)", value))
    if not 0 < seconds <= _LONGEST_DURATION.total_seconds():
        raise ValueError("out of range. Write a duration above zero and up to ten years.")
    return timedelta(seconds=seconds)


def _name(value: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_]{1,64}", value):
        raise ValueError("a name is up to 64 letters (a-z), digits and _. Put free text in `title:`.")
    return value


def _timezone(value: str) -> str:
    try:
        zoneinfo.ZoneInfo(value)
    except (KeyError, ValueError, OSError):
        raise ValueError(f"unknown time zone `{value}`. Use an IANA name such as Asia/Tokyo.") from None
    return value


def _cron(value: str) -> str:
    remedy = 'Write minute, hour, day, month and weekday, such as "0 9 * * 1-5".'
    if len(value.split()) != 5:
        raise ValueError(f"a cron schedule has five fields. {remedy}")
    try:
        next(CronSim(value, datetime.now(UTC)))
    except (CronSimError, StopIteration) as error:
        raise ValueError(f"not a cron schedule ({str(error) or 'it never comes due'}). {remedy}") from None
    return " ".join(value.split())


def web_url(value: str) -> str:
    try:
        parts = urlsplit(value.strip())
        valid = parts.scheme in ("http", "https") and len((parts.hostname or "").split()) == 1 and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        raise ValueError("not a web address. Write it in full, such as https://example.com/path.")
    return value.strip()


def _header_text(value: str) -> str:
    value = value.strip()
    if not (value.isascii() and value.isprintable()):
        raise ValueError("an HTTP header holds one line of ASCII. Remove the other characters.")
    return value


def _encoding(value: str) -> str:
    try:
        name = codecs.lookup(value).name
        "".encode(name)
    except LookupError:
        raise ValueError(f"unknown encoding `{value}`. Use a name such as cp1252, cp932 or utf-16.") from None
    return "utf-8-sig" if name == "utf-8" else name


def _beside_config(value: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {})["folder"]
    return folder / value.expanduser()


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _distinct(values: list[str]) -> list[str]:
    return list(dict.fromkeys(values))


# A list setting also takes a single value, and a repeated value counts once.
OneOrMore = BeforeValidator(_as_list)
Distinct = AfterValidator(_distinct)

Column = Annotated[str, AfterValidator(field_name)]
Cron = Annotated[str, AfterValidator(_cron)]
Duration = Annotated[timedelta, BeforeValidator(duration)]
Encoding = Annotated[str, AfterValidator(_encoding)]
HeaderText = Annotated[str, AfterValidator(_header_text)]
Headers = dict[HeaderText, HeaderText]
LocalPath = Annotated[Path, AfterValidator(_beside_config)]
Name = Annotated[str, AfterValidator(_name)]
Timezone = Annotated[str, AfterValidator(_timezone)]
WebUrl = Annotated[str, AfterValidator(web_url)]


class Entry(Section):
    """A named source, watch or destination."""

    title: str | None = None
    """Free text that names it to people."""
    renamed_from: Name | None = None
    """Its former name, whose data and pending work it takes over."""
    _refuses_private: bool = PrivateAttr(default=False)

    @property
    def refuses_private(self) -> bool:
        """It is a member's, and so none of its connections may reach a private address."""
        return self._refuses_private

    def secret_values(self) -> list[str | None]:
        """Values that are secret by their place, whether or not they came from a variable."""
        keys = vars(self)
        return [keys.get("token"), keys.get("password"), *header_secrets(keys.get("headers", {}))]


def header_secrets(headers: Headers) -> list[str | None]:
    secret = re.compile("auth|key|token|secret|cookie", re.IGNORECASE)
    return [value.split(" ")[-1] for name, value in headers.items() if secret.search(name)]


def host_of(url: str) -> str:
    """The host and port of an address, without credentials."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()


def without_credentials(url: str) -> str:
    if "@" not in url:
        return url
    parts = urlsplit(url)
    return parts._replace(netloc=host_of(url)).geturl() if "@" in parts.netloc else url


def is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def origin_of(url: str) -> str:
    """As a browser writes it."""
    parts = urlsplit(url)
    usual_port = ":443" if parts.scheme == "https" else ":80"
    return f"{parts.scheme}://{host_of(url).removesuffix(usual_port)}"


def describe_mistakes(error: ValidationError) -> list[str]:
    # The values stay out of the messages, since any of them may be a secret.
    return [f"{_key(details)}: {remedy_for(details)}" for details in error.errors(include_input=False)]


def _key(details: ErrorDetails) -> str:
    path = [str(step) for step in details["loc"] if step != "[key]"]
    if details["type"] == "mistake":
        path.append(details["ctx"]["key"])
    return ".".join(path) or "the file"


def remedy_for(details: ErrorDetails) -> str:
    kind = details["type"]
    if kind in _NEEDS_MAPPING:
        return "this takes `key: value` lines, indented below it."
    return _REMEDIES.get(kind) or details["msg"].removeprefix("Value error, ").replace("Input", "the value")
