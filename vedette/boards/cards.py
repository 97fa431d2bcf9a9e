"""A task's page: what it says, and writes to the properties that are Vedette's."""

import json
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from vedette.boards.settings import BoardConfig
from vedette.core.clock import stamp
from vedette.core.domain import Item
from vedette.core.text import digest, one_line
from vedette.sources.base import Fetch, SourceDenied
from vedette.sources.notion.api import Json, NotionApi
from vedette.sources.notion.content import value_of
from vedette.sources.notion.rows import RowReader

# These can change with the clock or with our own writes.
_COMPUTED = ("formula", "rollup", "last_edited_time", "last_edited_by")
# Notion takes 2,000 UTF-16 units in a piece of text, and 500 KB in a request.
_PIECE, _LONGEST_TEXT = 1000, 30_000
_CUT = "… (cut off; `vedette runs show ID --json` has it all)"


@dataclass(frozen=True)
class Card:
    board: BoardConfig
    page: Json

    def value(self, role: str) -> Any:
        typed = self._properties.get(getattr(self.board.properties, role))
        return typed and value_of(typed)

    @property
    def is_todo(self) -> bool:
        return bool(self.value("status") == self.board.statuses.todo)

    @property
    def is_in_progress(self) -> bool:
        return bool(self.value("status") == self.board.statuses.in_progress)

    @property
    def label(self) -> str:
        titles = (value_of(typed) for typed in self._properties.values() if typed["type"] == "title")
        return one_line(next(titles, None) or self.page["id"], 100)

    @property
    def properties_hash(self) -> str | None:
        """Of what people write. None for a row that a query gave without its properties."""
        theirs = {name: value_of(each) for name, each in self._theirs.items() if each["type"] not in _COMPUTED}
        return digest(theirs) if self._properties else None

    def read_task(self, api: NotionApi, now: datetime) -> tuple[Item, str]:
        """The task as its run gets it, and a hash that only a person's edit changes."""
        reader = RowReader(api, self.board.as_source(), Fetch({}, now), since=None)
        item = reader.fetched(self.page | {"properties": self._theirs}).item
        return item, digest([self.properties_hash, item.body])

    def write(self, api: NotionApi, **values: Any) -> None:
        """By role. It is tried once: after a failure, only the page can tell whether it was saved."""
        named = {getattr(self.board.properties, role): value for role, value in values.items()}
        properties = {name: _typed(self._properties[name]["type"], value) for name, value in named.items()}
        try:
            api.send("PATCH", f"pages/{self.page['id']}", {"properties": properties})
        except SourceDenied as denial:
            raise SourceDenied(f"{denial} For a board, they must also be allowed to update content.") from None

    @property
    def _properties(self) -> Json:
        return dict(self.page.get("properties", {}))

    @property
    def _theirs(self) -> Json:
        ours = {name for role, name in self.board.properties if role != "priority"}
        return {name: typed for name, typed in self._properties.items() if name not in ours}


def result_text(result: Any) -> str:
    """A model's or a program's text stands for its step's whole result."""
    text = result["text"] if isinstance(result, dict) and isinstance(result.get("text"), str) else result
    return text if isinstance(text, str) else "" if text is None else json.dumps(text, ensure_ascii=False)


def _typed(kind: str, value: Any) -> Json:
    if kind == "rich_text":
        text = value or ""
        text = text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - len(_CUT)] + _CUT
        return {kind: [{"text": {"content": text[start : start + _PIECE]}} for start in range(0, len(text), _PIECE)]}
    if kind == "date":
        return {kind: value and {"start": stamp(value)}}
    return {kind: value if kind == "number" else {"name": value}}
