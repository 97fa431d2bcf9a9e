"""Lists a data source's rows, past the number that one query gives."""

from collections.abc import Iterator
from datetime import datetime

from vedette.core.clock import stamp
from vedette.core.secrets import Secrets
from vedette.sources.base import Cursor, Fetch, Record, SourceError
from vedette.sources.notion.api import Json, NotionApi, NotionRefusal
from vedette.sources.notion.settings import NotionConfig

# An edit cannot move a row in this order, so paging passes over none.
_OLDEST_FIRST = [{"timestamp": "created_time", "direction": "ascending"}]


def data_source_ids(api: NotionApi, config: NotionConfig) -> list[str]:
    place = api.read(f"data_sources/{config.data_source}" if config.data_source else f"databases/{config.database}")
    if is_trashed(place):
        raise SourceError("The database is in Notion's trash. Restore it, or remove the source.")
    ids = [config.data_source] if config.data_source else [each["id"] for each in place.get("data_sources", [])]
    if not ids:
        raise SourceError("The database shows no data source. If it is a linked view, name the original instead.")
    return ids


def is_trashed(thing: Json) -> bool:
    return bool(thing.get("in_trash") or thing.get("archived"))


def query_rows(
    api: NotionApi,
    data_source: str,
    wanted: Json | None,
    since: datetime | None,
    fetch: Fetch,
    until: datetime | None = None,
    created_from: str | None = None,
) -> Iterator[list[Json]]:
    """Batches of pages. Where a query is cut short the next starts at its last minute, so some come twice."""
    bounds = {"on_or_after": since, "on_or_before": until}
    edited = [_when("last_edited_time", comparison, stamp(time)) for comparison, time in bounds.items() if time]
    resume = [_when("created_time", "on_or_after", created_from)] if created_from else []
    reached = created_from
    while True:
        query: Json = {"sorts": _OLDEST_FIRST}
        if chosen := narrowed(wanted, [*edited, *resume]):
            query["filter"] = chosen
        is_cut_short, last = False, reached
        for reply in api.batches(f"data_sources/{data_source}/query", query):
            is_cut_short |= (reply.get("request_status") or {}).get("type") == "incomplete"
            last = next((row["created_time"] for row in reversed(reply["results"]) if "created_time" in row), last)
            yield [row for row in reply["results"] if row.get("object") == "page"]  # a wiki lists data sources too
        if not is_cut_short:
            return
        if last != reached:
            reached, resume = last, [_when("created_time", "on_or_after", last)]
        elif last and resume != (beyond := [_when("created_time", "after", last)]):
            resume, fetch.has_gaps = beyond, True
            fetch.skipped.add(
                f"More rows were created in the minute {last} than one query of Notion's gives, so some are unread. "
                "Divide them among several sources with `filter:`."
            )
        else:
            raise SourceError("Notion cut the listing short and gives no way to go on. It will be tried again.")


def _when(timestamp: str, comparison: str, moment: str | None) -> Json:
    return {"timestamp": timestamp, timestamp: {comparison: moment}}


def narrowed(wanted: Json | None, conditions: list[Json]) -> Json | None:
    """Adds no level to the user's filter, since Notion allows only two."""
    if not conditions:
        return wanted
    joined = [{"and": [*branch.get("and", [branch]), *conditions]} for branch in branches(wanted or {"and": []})]
    return joined[0] if len(joined) == 1 else {"or": joined}


def branches(wanted: Json) -> list[Json]:
    return [branch for each in wanted["or"] for branch in branches(each)] if "or" in wanted else [wanted]


def coverage_of(config: NotionConfig, places: list[str], since: str, secrets: Secrets) -> Cursor:
    """What a finished poll has read. A filter that holds a secret is not stored."""
    is_plain = secrets.redact(str(config.filter)) == str(config.filter)
    return {"places": places, "since": since} | ({"filter": config.filter} if is_plain else {})


class Coverage:
    """Tells a data source's rows that the earlier settings would have found too from those that an edit shows."""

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
