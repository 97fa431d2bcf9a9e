"""Finds the records in a response, and makes each an item."""

from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo

from vedette.core.domain import Item
from vedette.core.secrets import Secrets
from vedette.core.text import digest, field_name
from vedette.sources.base import Record, SourceError
from vedette.sources.json_settings import JsonRecords
from vedette.sources.plain_data import Unreadable, as_id, as_text, named_for_rules, plain
from vedette.sources.rest.paths import find, find_in_reply

_TEXTS = ("title", "body", "url")
_LATEST_IN_SECONDS = 10**11  # a larger number counts milliseconds
_MOST_KEYS_SHOWN = 12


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
