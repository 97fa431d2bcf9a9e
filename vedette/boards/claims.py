"""Takes a claim one step further. Each step reads the page first and commits its intent before it writes."""

import os
import socket
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.boards.cards import Card, result_text
from vedette.boards.listing import require_properties
from vedette.core import logs
from vedette.core.clock import Clock, back_off
from vedette.core.domain import BOARD_TASKS, Change, ClaimOutcome, ClaimState, RunStatus
from vedette.core.text import digest, plural
from vedette.db import activity, counters
from vedette.db.counters import Total
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.db.tables import Row, board_claims, workflow_runs
from vedette.sources.notion.api import NotionApi, NotionRefusal
from vedette.sources.notion.queries import is_trashed
from vedette.workflows import runs

_CLAIM = board_claims.c
_LONGEST_RETRY = timedelta(hours=6)
_TOTALS = {
    "claimed": Total.TASKS_CLAIMED,
    "expired": Total.CLAIMS_EXPIRED,
    ClaimOutcome.COMPLETED: Total.TASKS_COMPLETED,
    ClaimOutcome.RETRIED: Total.TASKS_FAILED,
    ClaimOutcome.FAILED: Total.TASKS_FAILED,
}
_UNCLAIMED = {"claimed_by": None, "claim_expires_at": None}


class Claim:
    def __init__(self, project: Project, lease: Lease, count: Callable[..., None], runs_due: Clock) -> None:
        self._project = project
        self._lease = lease
        self._count = count
        self._runs_due = runs_due
        self._row = lease.row
        self._board = project.config.boards[lease.row.board]
        self._api = NotionApi(self._board.as_source(), project.now())

    def advance(self) -> None:
        page = self._api.page(self._row.page_id)
        if page is None:  # raises if it is the whole board that cannot be seen
            self._api.read(f"data_sources/{self._row.data_source}")
        if page is None or is_trashed(page) or page["parent"].get("data_source_id") != self._row.data_source:
            self._let_go(None, "The task was deleted or taken off the board.")
            return
        require_properties(self._board, page["properties"])
        steps = {
            ClaimState.CLAIMING: self._begin,
            ClaimState.RECOVERING: self._recover,
            ClaimState.RUNNING: self._follow,
            ClaimState.ENDING: self._end_again,
        }
        steps[self._row.state](Card(self._board, page))

    def _begin(self, card: Card) -> None:
        if not (card.is_todo or self._holds(card)):
            self._let_go(card, f"The task was at `{card.value('status')}` by the time it was read.")
            return
        if card.is_todo and self._board.filter and self._row.listed_hash not in (None, card.properties_hash):
            self._let_go(card, "The task was edited after it passed the filter.")
            return
        item, content_hash = card.read_task(self._api, self._project.now())
        if card.is_todo:
            try:
                self._show_claim(card, content_hash)
            except NotionRefusal as refusal:  # of this page, which must not keep the others waiting
                reason = self._project.safe_message(f"The claim could not be written. {refusal}")
                self._close(ClaimOutcome.WITHDRAWN, reason=reason, last_error=reason)
                return
        with self._project.write() as connection:
            now = self._project.now()
            run = self._run_named(connection, self._row.run_key)
            run = run or runs.start_run(connection, self._board.run, Change("created", item), self._cause, now)
            if run.status == RunStatus.FAILED:
                runs.queue_again(connection, run.id, now)
            queued = workflow_runs.update().filter_by(id=run.id, status=RunStatus.QUEUED)
            connection.execute(queued.values(due_at=self._runs_due()))
            self._put_down(connection, state=ClaimState.RUNNING, run_id=run.id)
            self._tell(connection, "claimed")

    def _show_claim(self, card: Card, content_hash: str) -> None:
        """A retry of an unchanged task goes on with the run that failed, so that its effects are not repeated."""
        with self._project.write() as connection:
            earlier = self._earlier_claim(connection)
            retried = earlier if earlier and earlier.outcome == ClaimOutcome.RETRIED else None
            run = retried and retried.content_hash == content_hash and self._run_named(connection, retried.run_key)
            self._note(
                connection,
                run_key=run.key if run and run.workflow == self._board.run else runs.run_key(connection, self._cause),
                failures=retried.failures if retried else 0,
                content_hash=content_hash,
                result_hash=digest(card.value("result")),
                label=card.label,
                **self._renewal(),
            )
        row = self._row
        card.write(
            self._api,
            status=self._board.statuses.in_progress,
            claimed_by=row.claimed_by,
            claimed_at=row.claimed_at,
            claim_expires_at=row.expires_at,
            run_id=row.run_key,
            retry_count=row.failures,
            completed_at=None,
        )

    def _recover(self, card: Card) -> None:
        """The page shows a claim that the log does not hold."""
        shown = card.value("claim_expires_at")
        if not (card.is_in_progress and shown and _moment(shown) < self._project.now()):
            self._let_go(None, "Its claim had been renewed or ended by the time it was read.")
            return
        with self._project.write() as connection:
            run = self._run_named(connection, card.value("run_id"))
            found = {"run_key": card.value("run_id"), "failures": max(int(card.value("retry_count") or 0), 0)}
            self._note(connection, run_id=run and run.id, result_hash=digest(card.value("result")), **found)
            if run:  # a late write has undone its ending, which is shown again
                self._put_down(connection, state=ClaimState.RUNNING, look_at=self._project.now())
            self._tell(connection, "expired")
        if not run:
            self._fail(card, f"The claim of {card.value('claimed_by') or 'nobody known'} expired at {shown}.")

    def _follow(self, card: Card) -> None:
        if not self._holds(card):
            self._let_go(card, self._why_not_held(card))
            return
        row, now = self._row, self._project.now()
        minds_edits = self._board.on_edit == "restart" and row.content_hash
        if minds_edits and card.read_task(self._api, now)[1] != row.content_hash:
            self._fail(card, "The task was edited during its run.", content_hash=None)
            return
        with self._project.database.read() as connection:
            ending = runs.ending_of(connection, row.run_id)
        if ending is None:
            self._renew(card, now)
        elif ending.status == RunStatus.DONE:
            self._end(card, ClaimOutcome.COMPLETED)
        elif ending.status == RunStatus.FAILED:
            self._fail(card, str(ending.reason))
        else:  # a person's no, which another attempt must not override
            self._end(card, ClaimOutcome.FAILED, reason=f"The run was {ending.status}. {ending.reason}")

    def _renew(self, card: Card, now: datetime) -> None:
        expires_at, renewal = self._row.expires_at or now, {}
        if expires_at - now < self._board.claim_for * 2 / 3 or not card.value("claim_expires_at"):
            renewal = self._renewal()
            with self._project.write() as connection:
                self._lease.fence(connection)
            card.write(self._api, claimed_by=renewal["claimed_by"], claim_expires_at=renewal["expires_at"])
        with self._project.write() as connection:
            self._put_down(connection, **renewal)
            if expires_at < now:
                self._tell(connection, "expired")

    def _fail(self, card: Card, reason: str, **columns: Any) -> None:
        policy, failures = self._board.retry, self._row.failures + 1
        if failures >= policy.attempts:
            reason = f"Given up after {plural(failures, 'attempt')} at the task. {reason}"
            self._end(card, ClaimOutcome.FAILED, reason=reason, failures=failures, **columns)
            return
        retry_at = self._project.now() + back_off(failures, policy.wait, max(policy.wait, _LONGEST_RETRY))
        self._end(card, ClaimOutcome.RETRIED, reason=reason, failures=failures, retry_at=retry_at, **columns)

    def _end(self, card: Card, outcome: ClaimOutcome, **columns: Any) -> None:
        with self._project.write() as connection:
            self._note(connection, state=ClaimState.ENDING, outcome=outcome, **columns)
            self._stop_run(connection, self._row.reason)
        self._show_ending(card)

    def _end_again(self, card: Card) -> None:
        """The ending clears the expiry, so the page tells whether it was saved, whatever a person has done since."""
        if not card.value("claim_expires_at"):
            self._close(self._row.outcome)
        elif self._holds(card):
            self._show_ending(card)
        else:
            self._let_go(card, self._why_not_held(card))

    def _show_ending(self, card: Card) -> None:
        row, statuses = self._row, self._board.statuses
        status = statuses.todo if row.outcome == ClaimOutcome.RETRIED else statuses.failed
        shown: dict[str, Any] = {"status": status, "retry_count": row.failures, "last_error": row.reason}
        if row.outcome == ClaimOutcome.COMPLETED:
            with self._project.database.read() as connection:
                ending = runs.ending_of(connection, row.run_id)
            assert ending, "a run that is done stays so"
            shown |= {"status": statuses.complete, "completed_at": ending.ended_at}
            shown |= {"result": result_text(ending.result)} if digest(card.value("result")) == row.result_hash else {}
        with self._project.write() as connection:
            self._lease.fence(connection)
        card.write(self._api, **shown, **_UNCLAIMED)
        self._close(row.outcome)

    def _let_go(self, card: Card | None, reason: str) -> None:
        """Leaves the task where a person has put it."""
        row = self._row
        with self._project.write() as connection:
            self._lease.fence(connection)
            self._stop_run(connection, reason)
        if card and row.run_key and card.value("run_id") == row.run_key and card.value("claim_expires_at"):
            card.write(self._api, **_UNCLAIMED)
        self._close(ClaimOutcome.CANCELLED if row.run_id else ClaimOutcome.WITHDRAWN, reason=reason, retry_at=None)

    def _close(self, outcome: str, **columns: Any) -> None:
        with self._project.write() as connection:
            ended = {"state": ClaimState.ENDED, "ended_at": self._project.now(), "due_at": None}
            self._put_down(connection, outcome=outcome, **ended, **columns)
            self._tell(connection, outcome)
        if outcome in (ClaimOutcome.RETRIED, ClaimOutcome.FAILED):
            logs.note(error=self._row.reason)

    def _stop_run(self, connection: sa.Connection, reason: str) -> None:
        if self._row.run_id and runs.cancel_run(connection, self._row.run_id, reason, self._project.now()):
            activity.mark_marts_stale(connection, self._project.now())

    def _holds(self, card: Card) -> bool:
        return card.is_in_progress and card.value("run_id") == self._row.run_key

    def _why_not_held(self, card: Card) -> str:
        if card.is_in_progress:
            return f"Someone changed the task's `{self._board.properties.run_id}`."
        return f"Someone moved the task to `{card.value('status') or 'no status'}`."

    def _earlier_claim(self, connection: sa.Connection) -> Row | None:
        ended = board_claims.select().where(_CLAIM.page_id == self._row.page_id, _CLAIM.id < self._row.id)
        return connection.execute(
            ended.where(_CLAIM.outcome != ClaimOutcome.WITHDRAWN).order_by(_CLAIM.id.desc()).limit(1)
        ).first()

    def _run_named(self, connection: sa.Connection, key: str | None) -> Row | None:
        """Only a run of this very task: a copy of a page carries the original's id."""
        of_task = sa.select(_CLAIM.run_id).where(_CLAIM.page_id == self._row.page_id, _CLAIM.run_key == key)
        return connection.execute(workflow_runs.select().where(workflow_runs.c.id.in_(of_task))).first()

    @property
    def _cause(self) -> list[object]:
        return ["task", self._row.page_id, self._row.id]

    def _renewal(self) -> dict[str, Any]:
        worker = f"vedette@{socket.gethostname()}:{os.getpid()}"
        return {"claimed_by": worker, "expires_at": self._project.now() + self._board.claim_for}

    def _note(self, connection: sa.Connection, **columns: Any) -> None:
        self._lease.update(connection, **columns)
        self._row = connection.execute(board_claims.select().filter_by(id=self._row.id)).one()

    def _put_down(self, connection: sa.Connection, **columns: Any) -> None:
        look_at = self._project.now() + min(self._board.every, self._board.claim_for / 3)
        usual: dict[str, Any] = {"look_at": look_at, "attempts": 0, "last_error": None}
        self._lease.finish(connection, **(usual | columns))

    def _tell(self, connection: sa.Connection, event: str) -> None:
        if event in _TOTALS:
            counters.count(connection, _TOTALS[event], kind=BOARD_TASKS)
        self._count(**{str(event): 1})
        logs.note(decision=event, run_id=self._row.run_key)


def _moment(shown: str) -> datetime:
    """Of a date property, which a person may have made a day or a range."""
    return datetime.fromisoformat(shown.partition("/")[0]).astimezone()
