"""The names and types of a typed table's columns. It imports no DuckDB."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from vedette.analytics.exported import duckdb_type
from vedette.analytics.shapes import Shape, add_records
from vedette.analytics.table_names import Table
from vedette.analytics.table_rows import Rows, read_rows
from vedette.core.text import field_name
from vedette.db.project import Project

MOST_FIELDS = 1000
_FULLEST = 200  # of more than that: their names are data, and most columns would be empty
_OTHER_FIELDS = "_other_fields"


@dataclass(frozen=True)
class Column:
    name: str
    type: str  # in DuckDB's SQL
    is_mixed: bool = False  # it is text, and some of its values were numbers


@dataclass(frozen=True)
class Layout:
    columns: list[Column]  # the item's texts, the fields, perhaps one for the other fields, and the facts
    fields: dict[str, Shape]
    has_others: bool


def recent_columns(project: Project, table: Table) -> list[Column]:
    """A quick look, at a source's newest versions or a watch's settings. Older rows may add a field or widen a type."""
    with project.database.read() as connection:
        return lay_out(table, read_rows(connection, project.config, table, None), {}, ()).columns


def lay_out(table: Table, rows: Rows, seen: dict[str, Shape], words: Collection[str]) -> Layout:
    """Where there are too many fields, only the fullest and those among `words` get a column."""
    shapes: dict[str, Shape] = {}
    add_records(shapes, rows.examples)
    for name, shape in seen.items():
        if name in shapes and not shape.kinds:
            shapes[name].has_blanks = True
        elif name in shapes and not table.is_of_source:  # a `number` stays a DOUBLE while its values are whole
            shapes[name] = replace(shape, kinds=shape.kinds | shapes[name].kinds)
        else:
            shapes[name] = shape
    named = set(map(field_name, words))
    fullest = sorted(shapes, key=lambda name: -shapes[name].count)[: _FULLEST if len(shapes) > MOST_FIELDS else None]
    kept = named.union(fullest)
    fields = {name: shape for name, shape in shapes.items() if name in kept}
    has_others = len(fields) < len(shapes)
    return Layout(_columns(table, rows, fields, has_others), fields, has_others)


def _columns(table: Table, rows: Rows, fields: dict[str, Shape], has_others: bool) -> list[Column]:
    """Of two that SQL would spell alike, the one that gives way gets a `_` at its end.

    A source's field has the name that rules use, so it never gives way to Vedette's own. An extracted value does.
    """
    own = [Column(name, kind) for name, kind in rows.own.items()]
    values = [Column(name, shape.type, shape.is_mixed) for name, shape in fields.items()]
    values += [Column(_OTHER_FIELDS, "JSON")] * has_others
    columns = own + values + [Column(name, duckdb_type(each)) for name, each in rows.facts.items()]

    def precedence(place: int) -> tuple[bool, bool, bool]:
        name, is_field = columns[place].name, len(own) <= place < len(own) + len(fields)
        is_of_item = place < len(own) and not name.startswith("_")
        return not is_of_item, is_field != table.is_of_source, name != name.lower()

    taken, clashing = {""}, []
    for place in sorted(range(len(columns)), key=precedence):
        if columns[place].name.lower() in taken:
            clashing.append(place)
        taken.add(columns[place].name.lower())
    for place in clashing:
        name = columns[place].name
        while name.lower() in taken:
            name += "_"
        taken.add(name.lower())
        columns[place] = replace(columns[place], name=name)
    return columns
