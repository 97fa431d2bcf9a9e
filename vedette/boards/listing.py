"""Checks what a board must have, lists it, and locks its next tasks in the database."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict, dataclass
from datetime import datetime

import sqlalchemy as sa

from vedette.boards.cards import Card
from vedette.boards.settings import BoardConfig
from vedette.core.clock import stamp
from vedette.core.domain import ClaimOutcome, ClaimState
from vedette.db.database import upsert
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.db.tables import Row, board_claims
from vedette.sources.base import SourceError
from vedette.sources.notion.api import Json, NotionApi
from vedette.sources.notion.queries import branches, data_source_ids, narrowed
from vedette.sources.notion.settings import OVERLAP

_TYPES = {
    "status": ("status", "select"),
    "priority": ("select", "status", "number", "formula"),
    **dict.fromkeys(("claimed_by", "run_id", "result", "last_error"), ("rich_text",)),
    **dict.fromkeys(("claimed_at", "claim_expires_at", "completed_at"), ("date",)),
    "retry_count": ("number",),
}
_CLAIM = board_claims.c
_STUCK_AFTER = 3  # failures to show an ending, after which its task holds up no other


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


def places_taken(name: str) -> sa.Select[int]:
    is_stuck = (_CLAIM.state == ClaimState.ENDING) & (_CLAIM.attempts >= _STUCK_AFTER)
    return sa.select(sa.func.count()).where(_CLAIM.board == name, _CLAIM.ended_at.is_(None), ~is_stuck)


def list_board(project: Project, lease: Lease, count: Callable[..., None]) -> None:
    row, now = lease.row, project.now()
    board = project.config.boards[row.board]
    api = NotionApi(board.as_source(), now)
    is_known = row.layout and not row.attempts and now - row.layout_read_at < board.every
    layout = Layout(**row.layout) if is_known else read_layout(api, board)
    with project.database.read() as connection:
        places = board.max_in_progress - connection.execute(places_taken(row.board)).scalar_one()
    cards = [card for _, card in zip(range(places), next_tasks(project, api, board, layout), strict=False)]
    with project.write() as connection:
        lease.finish(
            connection,
            listed_at=now,
            look_at=project.now() + board.every,
            has_more=len(cards) >= places,
            layout=asdict(layout),
            layout_read_at=row.layout_read_at if is_known else now,
            attempts=0,
            last_error=None,
        )
        for card in cards:
            state = ClaimState.RECOVERING if card.is_in_progress else ClaimState.CLAIMING
            task = {"page_id": card.page["id"], "label": card.label, "listed_hash": card.properties_hash}
            # Due since the listing was, so that the drain which is at work takes it.
            times = {"claimed_at": now, "look_at": now, "due_at": row.due_at}
            locking = upsert(connection, board_claims).on_conflict_do_nothing()  # another board may list it too
            connection.execute(
                locking.values(board=row.board, data_source=layout.data_source, state=state, **task, **times)
            )
    count(listings=1)


def next_tasks(project: Project, api: NotionApi, board: BoardConfig, layout: Layout) -> Iterator[Card]:
    """In the order in which they are taken. The listing may be stale, so a claim reads its page again."""
    now = project.now()
    for rows in listed_tasks(api, board, layout, expired_before=now - OVERLAP):
        with project.database.read() as connection:
            latest = _latest_claims(connection, [row["id"] for row in rows])
        cards = (Card(board, row) for row in rows)
        yield from (card for card in cards if _is_free(card, latest.get(card.page["id"]), now))


def _latest_claims(connection: sa.Connection, page_ids: Collection[str]) -> dict[str, Row]:
    latest = sa.select(sa.func.max(_CLAIM.id)).where(_CLAIM.page_id.in_(page_ids)).group_by(_CLAIM.page_id)
    return {row.page_id: row for row in connection.execute(board_claims.select().where(_CLAIM.id.in_(latest)))}


def _is_free(card: Card, claim: Row | None, now: datetime) -> bool:
    if claim is None:
        return True
    if claim.ended_at is None or (claim.retry_at and claim.retry_at > now):
        return False
    # For a while a query shows the task as it was before the claim. A row with the claim's own run is newer.
    is_newer = claim.outcome != ClaimOutcome.WITHDRAWN and card.is_todo and card.value("run_id") == claim.run_key
    return bool(is_newer or now - claim.ended_at >= OVERLAP)
