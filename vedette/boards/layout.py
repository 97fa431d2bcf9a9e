"""What a board must have, and the query for its tasks."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from vedette.boards.settings import BoardConfig
from vedette.core.clock import stamp
from vedette.sources.base import SourceError
from vedette.sources.notion.api import Json, NotionApi
from vedette.sources.notion.queries import branches, data_source_ids, narrowed

_TYPES = {
    "status": ("status", "select"),
    "priority": ("select", "status", "number", "formula"),
    **dict.fromkeys(("claimed_by", "run_id", "result", "last_error"), ("rich_text",)),
    **dict.fromkeys(("claimed_at", "claim_expires_at", "completed_at"), ("date",)),
    "retry_count": ("number",),
}


class BoardLacks(SourceError):
    def __init__(self, lacks: list[str]) -> None:
        super().__init__(" ".join(lacks))
        self.lacks = lacks


@dataclass(frozen=True)
class Layout:
    data_source: str
    status_type: str


def read_layout(api: NotionApi, board: BoardConfig) -> Layout:
    places = data_source_ids(api, board.as_source())
    if len(places) > 1:
        raise SourceError(f"The database has several data sources. Put one in `data_source:`: {', '.join(places)}.")
    properties = api.read(f"data_sources/{places[0]}").get("properties", {})
    require_properties(board, properties)
    return Layout(places[0], properties[board.properties.status]["type"])


def require_properties(board: BoardConfig, properties: Json) -> None:
    """Of the board's schema or of a page."""
    if lacks := list(_lacks(board, properties)):
        raise BoardLacks(lacks)


def _lacks(board: BoardConfig, properties: Json) -> Iterator[str]:
    for role, name in board.properties:
        found, wanted = properties.get(name), " or ".join(_TYPES[role]).replace("rich_text", "text")
        if name and not found:
            yield f"There is no property `{name}` ({wanted}). Add it, or name another in `properties.{role}`."
        elif found and found["type"] not in _TYPES[role]:
            yield f"The property `{name}` has the type {found['type']}. Change it to {wanted}."
    status = properties.get(board.properties.status) or {}
    # Notion would add an unknown name to a select, and a misspelt `todo` would find nothing for ever.
    if (options := (status.get("status") or status.get("select") or {}).get("options")) is not None:
        for role, name in board.statuses:
            if name not in (option["name"] for option in options):
                remedy = f"Add it, or name another in `statuses.{role}`."
                yield f"`{board.properties.status}` has no option `{name}`. {remedy}"


def listed_tasks(api: NotionApi, board: BoardConfig, layout: Layout, expired_before: datetime) -> Iterator[list[Json]]:
    """Batches of the tasks that wait or whose claim has expired, by priority and then by age."""
    names = board.properties

    def having(status: str, *more: Json) -> list[Json]:
        conditions = [{"property": names.status, layout.status_type: {"equals": status}}, *more]
        return branches(narrowed(board.filter, conditions) or {})

    has_expired = {"property": names.claim_expires_at, "date": {"before": stamp(expired_before)}}
    by_priority = [{"property": names.priority, "direction": board.priority_order}] if names.priority else []
    query = {
        "filter": {"or": [*having(board.statuses.todo), *having(board.statuses.in_progress, has_expired)]},
        "sorts": [*by_priority, {"timestamp": "created_time", "direction": "ascending"}],
    }
    for reply in api.batches(f"data_sources/{layout.data_source}/query", query):
        yield [row for row in reply["results"] if row.get("object") == "page"]
