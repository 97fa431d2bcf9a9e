"""The typed tables that a config has, and those that a query names. It imports no DuckDB."""

import re
from typing import Literal, NamedTuple, get_args

from vedette.config.schema import Config
from vedette.config.values import suggest
from vedette.core.errors import UsageError

Schema = Literal["mirror", "history", "verdicts", "backfills"]
SCHEMAS: tuple[Schema, ...] = get_args(Schema)
_OF_SOURCES = ("mirror", "history")
# As SQL names a table, or as dbt's source() does
_NAMED = re.compile(rf"""\b({"|".join(SCHEMAS)})(?:"?\s*\.\s*"?|["']\s*,\s*["'])(\w+)""", re.IGNORECASE)


class Table(NamedTuple):
    schema: Schema
    name: str  # of a source, or of a watch

    def __str__(self) -> str:
        return f"{self.schema}.{self.name}" if self.name.isidentifier() else f'{self.schema}."{self.name}"'

    @property
    def is_of_source(self) -> bool:
        return self.schema in _OF_SOURCES


def tables_of(config: Config) -> list[Table]:
    return [Table(schema, name) for schema in SCHEMAS for name in _names(config, schema)]


def mentions(text: str) -> list[Table]:
    """It errs towards more, as for a column of a table that is called `history`."""
    return sorted({Table(schema.lower(), name) for schema, name in _NAMED.findall(text)})


def tables_named(text: str, config: Config) -> list[Table]:
    """SQL ignores the case of a name, so that counts only where the config has it in two."""
    found: dict[tuple[str, str], Table] = {}
    for schema, written in mentions(text):
        names = _names(config, schema)
        for name in [written] if written in names else [name for name in names if name.lower() == written.lower()]:
            if (other := found.setdefault((schema, name.lower()), Table(schema, name))).name != name:
                raise UsageError(f"SQL cannot tell `{name}` from `{other.name}`. Rename one, with `renamed_from:`.")
    return list(found.values())


def fault_in(table: Table, config: Config) -> str | None:
    if table.name in (names := _names(config, table.schema)):
        return None
    return f"There is no {'source' if table.is_of_source else 'watch'} `{table.name}`. {suggest(table.name, names)}"


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def _names(config: Config, schema: Schema) -> list[str]:
    return list(config.sources if schema in _OF_SOURCES else config.watches)
