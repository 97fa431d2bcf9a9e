"""Lists a board, and locks its next tasks in the database."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from vedette.boards.cards import Card
from vedette.boards.layout import Layout, listed_tasks, read_layout
from vedette.boards.settings import BoardConfig
from vedette.core.domain import ClaimOutcome, ClaimState
from vedette.db.database import upsert
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.db.tables import Row, board_claims
from vedette.sources.notion.api import NotionApi
from vedette.sources.notion.settings import OVERLAP

_CLAIM = board_claims.c
_STUCK_AFTER = 3  # failures to show an ending, after which its task holds up no other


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
