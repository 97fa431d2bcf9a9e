"""What to write in place of a name that DuckDB does not find."""

import re
from collections.abc import Iterator, Mapping
from difflib import get_close_matches

from vedette.analytics.table_names import Table, fault_in, mentions, tables_named
from vedette.analytics.tables import Loaded
from vedette.config.schema import Config
from vedette.core.text import field_name, one_line

_UNKNOWN_COLUMN = re.compile(r'(?:Referenced column|does not have a column named) "([^"]+)"')
_UNKNOWN_TABLE = re.compile(r'Table with name "?(?:\w+\.)?(\w+)"? does not exist')
_KEY_OF_FIELDS = re.compile(r"""\bfields\s*(?:->>?|,|\[)\s*'(?:\$\.)?"?([\w -]+)|\bfields\.(\w+)""")


def misspelt_keys(query: str) -> Iterator[str]:
    """The marts' JSON of a version's fields has no key with a capital or a space, and gives null for one."""
    for found in _KEY_OF_FIELDS.finditer(query) if "stg_versions" in query.lower() else ():
        if (name := field_name(written := found[1] or found[2])) != written:
            yield f"`fields` has no key `{written}`. Write `{name}`, or query history.SOURCE, where it is a column."


def remedies(error: str, query: str, config: Config, loaded: Mapping[Table, Loaded]) -> Iterator[str]:
    if found := _UNKNOWN_COLUMN.search(error):
        yield from (_for_column(found[1], each, loaded[each]) for each in tables_named(query, config) if each in loaded)
    if found := _UNKNOWN_TABLE.search(error):
        faults = [fault for each in mentions(query) if each.name == found[1] and (fault := fault_in(each, config))]
        yield from faults or ['`vedette sql "show tables"` lists the marts and the other tables.']


def _for_column(wrong: str, table: Table, loaded: Loaded) -> str:
    names = [column.name for column in loaded.columns]
    if close := get_close_matches(field_name(wrong), names, n=1, cutoff=0.7):
        return f"{table} has no column `{wrong}`. Did you mean `{close[0]}`?"
    if table.is_of_source and not loaded.rows:
        return f"{table} has no rows yet, so its fields are unknown. `vedette status` shows what was polled."
    return f"{table} has no column `{wrong}`. Use one of: {one_line(', '.join(names), 1000)}"
