"""A change keeps an ambiguous cell as text. Once its column is settled, rules get the value after all."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import Change, Item
from vedette.core.text import field_name
from vedette.db.items import StoredChange
from vedette.db.tables import Row, evaluations, objects, polls
from vedette.evaluators.evaluations import retry_rule_errors
from vedette.formats.cells import NOTATION, clue_in, readings
from vedette.sources.files.settings import FilesConfig


class Settler:
    def __init__(self, connection: sa.Connection, config: Config, sources: Collection[str]) -> None:
        self._files = {name: each for name in sources if isinstance(each := config.sources.get(name), FilesConfig)}
        self._shown: dict[str, dict[str, Any]] = {}
        if self._files:
            cursors = sa.select(polls.c.source, polls.c.cursor).where(polls.c.source.in_(self._files))
            self._shown = {row.source: _notation(row.cursor).get("columns", {}) for row in connection.execute(cursors)}

    def settled(self, change: Change, source: str) -> Change:
        if source not in self._files:
            return change
        return Change(
            change.kind, self._item(change.item, source), change.previous and self._item(change.previous, source)
        )

    def _item(self, item: Item, source: str) -> Item:
        fields, unhashed = (self._value(each, "", source) for each in (item.fields, item.unhashed))
        return replace(item, fields=fields, unhashed=unhashed)

    def _value(self, value: Any, name: str, source: str) -> Any:
        if isinstance(value, dict):
            return {key: self._value(each, key, source) for key, each in value.items()}
        if isinstance(value, list):
            return [self._value(each, name, source) for each in value]
        config = self._files[source]
        if not (isinstance(value, str) and clue_in(value)) or config.is_text(name := field_name(name)):
            return value
        meanings = readings(value, config.conventions(self._shown.get(source, {}).get(name, {})))
        return meanings[0] if len(meanings) == 1 else value


def settled(connection: sa.Connection, config: Config, changes: dict[int, StoredChange]) -> dict[int, StoredChange]:
    settler = Settler(connection, config, {each.source for each in changes.values()})
    return {key: replace(each, change=settler.settled(each.change, each.source)) for key, each in changes.items()}


def retry_if_settled(
    connection: sa.Connection, config: Config, poll: Row, cursor: dict[str, Any] | None, now: datetime
) -> None:
    """`poll` is as it was before the fetch that left `cursor`."""
    if _notation(cursor) == _notation(poll.cursor):
        return
    is_ours = sa.exists().where(objects.c.id == evaluations.c.object_id, objects.c.source == poll.source)
    retry_rule_errors(connection, evaluations.c.watch.in_(config.watches_of(poll.source)) & is_ours, now)


def _notation(cursor: dict[str, Any] | None) -> dict[str, Any]:
    notation = (cursor or {}).get(NOTATION)
    return notation if isinstance(notation, dict) else {}
