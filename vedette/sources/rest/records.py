"""Finds the records in a response by JMESPath, with two more functions for rich text, and makes each an item."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature

from vedette.core.domain import Item
from vedette.core.secrets import Secrets
from vedette.core.text import digest, field_name, one_line
from vedette.sources.base import Record, SourceError
from vedette.sources.json_settings import JsonRecords
from vedette.sources.plain_data import Unreadable, as_id, as_text, named_for_rules, plain

_TEXTS = ("title", "body", "url")
_LATEST_IN_SECONDS = 10**11  # a larger number counts milliseconds
_MOST_KEYS_SHOWN = 12
_INLINE_NODES = ("text", "hardBreak", "mention", "emoji", "status", "date", "inlineCard")


class RecordReader:
    def __init__(self, config: JsonRecords, zone: ZoneInfo, hidden: Secrets | None = None) -> None:
        self._config, self._zone, self._hidden = config, zone, hidden or Secrets()
        self._key = config.key or ["id"]
        self._texts = [config.fields.get(name, name) for name in _TEXTS]
        self._fields = {name: path for name, path in config.fields.items() if name not in _TEXTS}
        self._unhashed = {*config.ignore, *(field_name(path) for path in [config.updated_at] if path)}
        self._unhashed |= {name for name, path in self._fields.items() if path == config.updated_at}

    def rows(self, data: Any) -> list[Any]:
        rows = find_in_reply(self._config.records or "@", data)
        if not isinstance(rows, list):
            raise SourceError(f"No list of records is at {self._place(data)}, or use `objects:` for a single one.")
        return rows

    def single(self, data: Any) -> Any:
        row = find_in_reply(self._config.records or "@", data)
        if not isinstance(row, dict):
            raise SourceError(f"No single object is at {self._place(data)}, or use `url:` for a listing.")
        return row

    def fingerprint(self, rows: list[Any]) -> str:
        """Equal for two pages of the same records."""
        try:
            return digest(repr([[find(path, row) or row for path in self._key] for row in rows]))
        except Unreadable:
            return digest(repr(rows))

    def read(self, row: Any, usual_id: str = "", **beside: Any) -> Record:
        """Paths can also reach what is `beside`, which makes no field by itself."""
        if not isinstance(row, dict):
            raise Unreadable("it is not a JSON object. Check `records:`.")
        row = self._hidden.redact_data(row)
        # Paths read the row as it came: pieces of rich text keep the spaces at their ends.
        raw, row, config = plain(row), row | beside, self._config
        parts = [usual_id] if usual_id and not config.key else [plain(find(path, row)) for path in self._key]
        if not (key := as_id(*parts)):
            raise Unreadable(f"it has nothing at `{', '.join(self._key)}`. Set `key:` to what identifies it.")
        updated_at = self._time(find(config.updated_at, row)) if config.updated_at else None
        if config.deleted and find(config.deleted, row):
            return Record(Item(key), updated_at=updated_at, ordered=True, deleted=True)
        title, body, url = (as_text(plain(find(path, row))) for path in self._texts)
        if self._fields:
            values = named_for_rules({name: plain(find(path, row)) for name, path in self._fields.items()})
        else:
            used = self._texts if usual_id and not config.key else [*self._texts, *self._key]
            values = named_for_rules({name: value for name, value in raw.items() if name not in used})
        unhashed = {name: values.pop(name) for name in self._unhashed & values.keys()}
        return Record(Item(key, title, body, url, values, unhashed), raw, updated_at, ordered=True)

    def _time(self, value: Any) -> datetime | None:
        try:
            if str(value).replace(".", "", 1).isdigit():
                number = float(value)
                return datetime.fromtimestamp(number / 1000 if number > _LATEST_IN_SECONDS else number, UTC)
            moment = datetime.fromisoformat(value)
            return moment.replace(tzinfo=moment.tzinfo or self._zone).astimezone(UTC)
        except (TypeError, ValueError, OverflowError, OSError):
            return None

    def _place(self, data: Any) -> str:
        place = f"`{self._config.records}`" if self._config.records else "the top"
        keys = ", ".join(list(data)[:_MOST_KEYS_SHOWN]) if isinstance(data, dict) else ""
        return f"{place} of the response{keys and f', whose keys are {keys}'}. Set `records:` to its path"


class _TextFunctions(Functions):
    @signature({"types": ["string", "null"]})
    def _func_html_text(self, html: str | None) -> str:
        from vedette.sources.html import html_to_text

        return html_to_text(html or "")

    @signature({"types": ["object", "string", "null"]})
    def _func_adf_text(self, document: Any) -> str:
        return _adf_text(document).strip() if isinstance(document, dict) else document or ""


_OPTIONS = jmespath.Options(custom_functions=_TextFunctions())


def _adf_text(node: dict[str, Any]) -> str:
    """Of the Atlassian Document Format: a tree in which each block becomes a line."""
    kind, attributes = node.get("type"), node.get("attrs") or {}
    if kind == "hardBreak":
        return "\n"
    if kind in _INLINE_NODES:
        return str(node.get("text") or attributes.get("text") or attributes.get("url") or "")
    text = "".join(_adf_text(child) for child in node.get("content") or []).strip("\n")
    return text and f"{text}\n"


def find(path: str, data: Any) -> Any:
    try:
        return jmespath.search(path, data, _OPTIONS)
    except (JMESPathError, TypeError, AttributeError, RecursionError) as error:
        # A type error quotes the whole value, and a part of a secret could not be hidden any more.
        cause = one_line(str(error).partition(" for value: ")[0])
        raise Unreadable(f"the path `{path}` fails ({cause}). Correct it.") from None


def find_in_reply(path: str, data: Any) -> Any:
    try:
        return find(path, data)
    except Unreadable as fault:
        raise SourceError(f"The response cannot be read: {fault}") from None


class Rereader:
    """Reads a stored record again with today's settings."""

    def __init__(self, read: Callable[[Any], Record]) -> None:
        self._read = read
        self.latest: dict[str, Record] = {}  # the page that was yielded last, by id
        self._corrected: dict[str, Item] = {}  # kept, since the mirror asks again when the page is gone

    def reread(self, stored: Item, raw: Any) -> Item | None:
        new = self.latest.get(stored.id)
        try:
            record = self._read(raw)
            again = replace(record.item, id=stored.id)
            if new and (item := _corrected(stored, again, raw, new, self._read(new.raw).item)) != again:
                self._corrected[stored.id] = item
        except Unreadable:
            return None
        return None if record.deleted else self._corrected.get(stored.id, again)


def _corrected(stored: Item, again: Item, raw: Any, new: Record, twin: Item) -> Item:
    """`again` is read from the stored `raw`, and `twin` from the new record's."""
    was, then, alike, now = stored.flat(), again.flat(), twin.flat(), new.item.flat()

    def part(name: str) -> Any:
        # `raw` has lost the spaces between pieces of rich text, so it is compared with another `raw`.
        if then[name] == alike.get(name):
            return now.get(name)
        # The name has another path now. What that path leads to may have changed long ago, when nobody watched it.
        is_moved = name in was and was[name] != then[name]
        return (
            now.get(name)
            if is_moved and (was[name] in ("", None) or _is_untouched(was[name], raw, new.raw))
            else then[name]
        )

    fields = {name: part(name) for name in again.fields}
    return Item(stored.id, part("title"), part("body"), part("url"), fields, again.unhashed)


def _is_untouched(value: Any, old: Any, new: Any) -> bool:
    """Whether the value still stands in a place where it stood."""
    if old == new and as_text(old) == as_text(value):
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return any(_is_untouched(value, old[name], new[name]) for name in old.keys() & new.keys())
    return isinstance(old, list) and isinstance(new, list) and any(map(_is_untouched, [value] * len(old), old, new))
