"""Tells rows that the earlier settings would have found too from those that an edit brings into view."""

from datetime import datetime

from vedette.core.secrets import Secrets
from vedette.sources.base import Cursor, Fetch, Record
from vedette.sources.notion.api import Json, NotionApi, NotionRefusal
from vedette.sources.notion.queries import query_rows
from vedette.sources.notion.settings import NotionConfig


def coverage_of(config: NotionConfig, places: list[str], since: str, secrets: Secrets) -> Cursor:
    """What a finished poll has read. A filter that holds a secret is not stored."""
    is_plain = secrets.redact(str(config.filter)) == str(config.filter)
    return {"places": places, "since": since} | ({"filter": config.filter} if is_plain else {})


class Coverage:
    """Of one data source, in the listing after an edit."""

    def __init__(self, api: NotionApi, place: str, fetch: Fetch) -> None:
        covered = {} if fetch.cursor else fetch.earlier.get("covered", {})
        self._since = datetime.fromisoformat(covered["since"]) if place in covered.get("places", []) else None
        self._ids = self._found_by(api, place, covered["filter"]) if self._since and "filter" in covered else None

    def has(self, record: Record) -> bool:
        if self._ids is not None:
            return record.item.id in self._ids
        created = record.item.unhashed.get("created_time")
        return bool(self._since and created and datetime.fromisoformat(created) >= self._since)

    def _found_by(self, api: NotionApi, place: str, wanted: Json | None) -> set[str] | None:
        assert self._since
        try:
            batches = query_rows(api, place, wanted, self._since, Fetch({}, self._since))
            return {row["id"] for rows in batches for row in rows}
        except NotionRefusal:  # it may name a property that is gone, which is why it was edited
            return None
