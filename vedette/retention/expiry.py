"""What expires, and what pending work still needs. Each function gets one batch of ids, and gives a count."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.briefings.schedule import untold, untold_to_members
from vedette.config.schema import Config
from vedette.core.domain import UNDECIDED, ActionKind, RunStatus
from vedette.db.contents import Content, edit_contents, erase_contents
from vedette.db.erased import Erased, lacks_content
from vedette.db.leases import Condition
from vedette.db.tables import (
    actions,
    activity,
    backfills,
    board_claims,
    edition_items,
    editions,
    evaluations,
    feedback,
    llm_calls,
    object_versions,
    objects,
    poll_runs,
    provider_jobs,
    workflow_effects,
    workflow_runs,
)
from vedette.evaluators.evaluations import skip_unsure
from vedette.feedback.labels import STANDS
from vedette.ledger.actions import IS_SETTLED
from vedette.retention.erasure import blank_runs
from vedette.retention.poll_days import roll_up

_versions = object_versions.c
_ACTIVITY_KEPT_FOR = timedelta(days=7)


@dataclass(frozen=True)
class Batch:
    connection: sa.Connection
    config: Config
    rows: Condition  # a range of ids, each made before the cutoff
    cutoff: datetime

    def ids(self, table: sa.Table, *where: Condition) -> Sequence[int]:
        return self.connection.scalars(sa.select(table.c.id).where(self.rows, *where)).all()


@dataclass(frozen=True)
class Expiry:
    made_at: sa.Column[datetime]
    after: timedelta
    apply: Callable[[Batch], int]


def expiries(config: Config) -> dict[str, Expiry]:
    kept = config.retention
    kinds = {
        "raw": (_versions.seen_at, kept.raw, _raw),
        "versions": (_versions.seen_at, kept.versions, _old_versions),
        "prompts": (llm_calls.c.started_at, kept.prompts, _prompts),
        "messages": (actions.c.created_at, kept.messages, _messages),
        "checkpoints": (workflow_runs.c.created_at, kept.checkpoints, _runs),
        "polls": (poll_runs.c.started_at, kept.polls, lambda batch: roll_up(batch.connection, batch.rows)),
        "activity": (activity.c.finished_at, _ACTIVITY_KEPT_FOR, _activity),
    }
    return {name: Expiry(made_at, after, apply) for name, (made_at, after, apply) in kinds.items() if after}


def _raw(batch: Batch) -> int:
    # After an edit of a pushed source, the latest payload tells a repeated push from a new one.
    listed = [name for name, source in batch.config.sources.items() if source.is_polled]
    is_needed = _of_object(objects.c.version == _versions.version, objects.c.source.not_in(listed))
    expiring = _versions.id.in_(batch.ids(object_versions, _versions.has_raw, ~is_needed))
    edit_contents(batch.connection, expiring, lambda content: Content(content.item))
    return batch.connection.execute(object_versions.update().where(expiring).values(has_raw=False)).rowcount


def _old_versions(batch: Batch) -> int:
    """A version's age counts from its successor, so every change inside the period keeps its diff."""
    later = object_versions.alias("later")
    is_superseded = sa.exists().where(_is_near(later, 1), later.c.seen_at < batch.cutoff)
    is_last_of_deleted = _of_object(objects.c.version == _versions.version, objects.c.deleted_at.is_not(None))
    unwritten = sa.select(edition_items.c.evaluation_id).join(editions).where(editions.c.written_at.is_(None))
    cancelled = sa.select(backfills.c.id).where(backfills.c.cancelled_at.is_not(None))
    waits = sa.or_(
        evaluations.c.status.in_(UNDECIDED) & evaluations.c.backfill_id.not_in(cancelled),
        evaluations.c.id.in_(unwritten),
        untold_to_members(),
        *(untold(batch.config, name) for name in batch.config.briefings),
    )
    ids = batch.ids(
        object_versions,
        _versions.erased.is_(None),
        is_superseded | is_last_of_deleted,
        ~sa.exists().where(_is_near(evaluations, 0), waits),
        ~sa.exists().where(_is_near(feedback, 0), STANDS),  # the gate learns from a labelled version
    )
    erase_contents(batch.connection, _versions.id.in_(ids), Erased.EXPIRED)
    of_objects = evaluations.c.object_id.in_(sa.select(_versions.object_id).where(_versions.id.in_(ids)))
    is_unreadable = lacks_content(*evaluations.c["object_id", "version", "change"])
    skip_unsure(batch.connection, of_objects & is_unreadable, Erased.EXPIRED.label)
    newest = sa.select(_versions.object_id).where(_versions.id.in_(ids), _versions.version == objects.c.version)
    of_batch = objects.c.id.in_(sa.select(_versions.object_id).where(_versions.id.in_(ids)))
    gone = objects.update().where(of_batch, newest.where(_versions.object_id == objects.c.id).exists())
    batch.connection.execute(gone.values(Erased.EXPIRED.of_object))
    return len(ids)


def _is_near(table: sa.FromClause, first: int) -> Condition:
    """A row about the next version, or with `first` 0 about this one too: a change needs both of its sides."""
    near = table.c.version.between(_versions.version + first, _versions.version + 1)
    return (table.c.object_id == _versions.object_id) & near


def _of_object(*where: Condition) -> Condition:
    return sa.exists().where(objects.c.id == _versions.object_id, *where)


def _prompts(batch: Batch) -> int:
    """The question's hash and the answer stay, so it is not paid for again."""
    is_to_be_sent = sa.exists().where(
        provider_jobs.c.id == llm_calls.c.provider_job_id, provider_jobs.c.ended_at.is_(None)
    )
    expiring = llm_calls.update().where(batch.rows, llm_calls.c.erased.is_(None), ~is_to_be_sent)
    return batch.connection.execute(expiring.values(messages=[], erased=Erased.EXPIRED)).rowcount


def _messages(batch: Batch) -> int:
    of_no_run = actions.c.kind.not_in([ActionKind.STEP, ActionKind.MESSAGE])
    expiring = actions.update().where(batch.rows, actions.c.erased.is_(None), IS_SETTLED, of_no_run)
    return batch.connection.execute(expiring.values(payload={}, erased=Erased.EXPIRED)).rowcount


def _runs(batch: Batch) -> int:
    is_unsettled = sa.exists().where(
        workflow_effects.c.run_id == workflow_runs.c.id, workflow_effects.c.action_id == actions.c.id, ~IS_SETTLED
    )
    is_awaited = sa.exists().where(board_claims.c.run_id == workflow_runs.c.id, board_claims.c.ended_at.is_(None))
    is_over = (workflow_runs.c.ended_at < batch.cutoff) & (workflow_runs.c.status != RunStatus.FAILED)
    ids = batch.ids(workflow_runs, workflow_runs.c.erased.is_(None), is_over, ~is_unsettled, ~is_awaited)
    blank_runs(batch.connection, workflow_runs.c.id.in_(ids), Erased.EXPIRED)
    return len(ids)


def _activity(batch: Batch) -> int:
    """These wait for a build of the marts, which `--no-marts` may put off for ever. One row says as much."""
    newest = batch.connection.scalar(sa.select(sa.func.max(activity.c.id)).where(~activity.c.in_marts))
    return batch.connection.execute(activity.delete().where(batch.rows, activity.c.id != newest)).rowcount
