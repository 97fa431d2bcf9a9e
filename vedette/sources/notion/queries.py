"""Lists a data source's rows, past the number that one query gives."""

from collections.abc import Iterator
from datetime import datetime

from vedette.core.clock import stamp
from vedette.sources.base import Fetch, SourceError
from vedette.sources.notion.api import Json, NotionApi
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
