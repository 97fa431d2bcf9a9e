"""The names of the fields that each poll has seen, so that a misspelt one is found without reading every object."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import sqlalchemy as sa

from vedette.db.tables import polls
from vedette.db.tables.operations import field_names

Tree = dict[str, "Tree"]  # names, each with the names inside it
ANY_NAME = "*"  # in place of keys that are data, such as ids
_PLAIN = frozenset([str, int, float, bool, type(None)])
_DEEPEST = 5
_MOST_NAMES, _MOST_INNER_NAMES = 2000, 200


@dataclass
class FieldNames:
    items: Tree = field(default_factory=dict)  # as rules see them
    records: Tree = field(default_factory=dict)  # as the source gave them, where the config maps them to fields

    def include(self, other: "FieldNames") -> None:
        add_names(self.items, other.items)
        add_names(self.records, other.records)


def add_names(tree: Tree, values: Mapping[str, Any], depth: int = 1) -> None:
    if ANY_NAME in tree or (values.keys() <= tree.keys() and _PLAIN.issuperset(map(type, values.values()))):
        return
    for name, value in values.items():
        if name not in tree:
            if name == ANY_NAME or len(tree) >= (_MOST_NAMES if depth == 1 else _MOST_INNER_NAMES):
                tree.clear()
                tree[ANY_NAME] = {}
                return
            if depth > 1 and not name.isidentifier():
                continue
            tree[name] = {}
        if value and depth < _DEEPEST and isinstance(value, dict | list):
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, dict):
                    add_names(tree[name], each, depth + 1)


def first_unknown(tree: Tree, path: Sequence[str]) -> tuple[int, list[str]] | None:
    """Where the path leaves the tree, and the names there. Inside a field that was always empty, anything may come."""
    for place, name in enumerate(path):
        if not tree or ANY_NAME in tree or (place and not name.isidentifier()):
            return None
        if name not in tree:
            return place, sorted(tree)
        tree = tree[name]
    return None


def keep_names(connection: sa.Connection, poll_id: int, settings: str | None, seen: FieldNames) -> None:
    """Adds to those of the same `settings`. Under other ones everything is read again, so the old names go."""
    stored = connection.execute(field_names.select().filter_by(poll_id=poll_id)).first()
    names = FieldNames()
    if stored and (stored.settings == settings or None in (stored.settings, settings)):
        names, settings = _parsed(stored.names), settings or stored.settings
    names.include(seen)
    row = {"settings": settings, "names": json.dumps(asdict(names), sort_keys=True)}
    if not stored:
        connection.execute(field_names.insert().values(poll_id=poll_id, **row))
    elif (stored.settings, stored.names) != (row["settings"], row["names"]):
        connection.execute(field_names.update().filter_by(poll_id=poll_id).values(row))


def names_by_source(connection: sa.Connection, sources: Sequence[str]) -> dict[str, FieldNames]:
    known = sa.select(polls.c.source, field_names.c.names).join_from(field_names, polls).distinct()
    found: dict[str, FieldNames] = {}
    for row in connection.execute(known.where(polls.c.source.in_(sources))):
        found.setdefault(row.source, FieldNames()).include(_parsed(row.names))
    return found


def _parsed(text: str) -> FieldNames:
    return FieldNames(**json.loads(text))
