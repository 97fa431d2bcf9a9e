"""Every transition of an evaluation: one watch's look at one version of an object.

    new ──► pending at the rules ──► filtered, or failed
                 │         └──► held, in a flood ──► pending again
                 ▼
            pending at the judge ──► matched, repeated or unmatched
                 ├──► unsure ──► what a person says, or pending again
                 └──► failed or refused, out of attempts ──► pending again

Whatever has no verdict can also be skipped. A pending evaluation is in the queue for as long as it has a due time.
A function that takes a lease is guarded by it, since only what is pending can be claimed. Each of the others names the
states that it may leave.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import Any, NamedTuple, NewType

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.config.watches import WatchConfig
from vedette.core.domain import (
    BACKFILL_RANK,
    GATE,
    GIVEN_UP,
    PERSON,
    RANKS,
    UNDECIDED,
    EvaluationStatus,
    Stage,
    Verdict,
)
from vedette.core.names import owner_of
from vedette.db.bulk import insert_many
from vedette.db.database import upsert
from vedette.db.leases import RELEASED, Condition, Lease, is_leased
from vedette.db.tables import LIVE, Row, evaluations, objects
from vedette.db.tables.columns import Moment
from vedette.db.wakeups import announce

Outcome = NewType("Outcome", dict[str, Any])  # how a leased evaluation ends its turn: `finish` writes it

_own = evaluations.c
IS_PENDING = _own.status == EvaluationStatus.PENDING
IS_HELD = _own.status == EvaluationStatus.HELD
IS_LIVE = _own.backfill_id == LIVE
# Written out, since a partial index serves only a query that repeats its condition.
AWAITS_PERSON = (_own.status == sa.literal_column("'unsure'")) & (_own.backfill_id == sa.literal_column("0"))
_MAY_BE_RETRIED = _own.status.in_([EvaluationStatus.PENDING, *GIVEN_UP])
_OUT_OF_QUEUE = {"due_at": None, "last_error": None}
_AFRESH = {"status": EvaluationStatus.PENDING, "attempts": 0, "last_error": None}


class Ruling(NamedTuple):
    """What a watch's rule made of a version. `pending` means that it goes on to the judge."""

    status: EvaluationStatus
    error: str | None = None
    reason: str | None = None  # of a match


class PastVersion(NamedTuple):
    """A version that a backfill covers."""

    object_id: int
    version: int
    change: str
    ruling: Ruling


def waits_for_budget(now: Moment) -> Condition:
    """One that was only woken to wait again counts throughout the day."""
    return (_own.held_until > now) & _own.due_at.is_not(None)


def charged_to(account: str | None) -> Condition:
    """A watch of the config's has an account of its own, and a member one for all theirs. None is the project's."""
    if member := owner_of(account):
        return _own.turn == member
    return _own.watch == account if account else sa.true()


# New evaluations


def queue_changes(
    connection: sa.Connection, changes: Sequence[dict[str, Any]], watches: Mapping[str, WatchConfig], now: datetime
) -> None:
    """Each change has a `watch`, `object_id`, `version`, `change` and `hold_id`."""
    rows = [change | _new(change["watch"], watches[change["watch"]], now) for change in changes]
    insert_many(connection, evaluations, rows)
    if changes:
        announce(connection, Stage.RULES)


def queue_objects(connection: sa.Connection, name: str, watch: WatchConfig, which: Condition, now: datetime) -> None:
    """Queues, as if they were new, those of the stored objects that the watch has never evaluated."""
    constants = {"watch": name, "change": "created", **_new(name, watch, now)}
    existing = (
        sa.select(objects.c.id, objects.c.version)
        .add_columns(*(sa.literal(value, _own[column].type) for column, value in constants.items()))
        .where(which, ~sa.exists().where(_own.object_id == objects.c.id, _own.watch == name, IS_LIVE))
        .order_by(objects.c.id)
    )
    connection.execute(evaluations.insert().from_select(["object_id", "version", *constants], existing))


def queue_backfill(connection: sa.Connection, backfill: Row, versions: Sequence[PastVersion], now: datetime) -> None:
    """The rule has seen them already. Those that the backfill has from an earlier start stay as they are."""
    verdict = {"should_notify": True, "urgency": "medium", "confidence": 1.0}
    shared = {"backfill_id": backfill.id, "watch": backfill.watch, "condition_version": backfill.condition_version}
    rows = []
    for object_id, version, change, (status, error, reason) in versions:
        is_pending = status == EvaluationStatus.PENDING
        row = {"object_id": object_id, "version": version, "change": change, "status": status, "last_error": error}
        row |= verdict if status == EvaluationStatus.MATCHED else dict.fromkeys(verdict)
        row["reason"] = reason
        row |= {"stage": Stage.BACKFILLS if is_pending else Stage.RULES, "rank": BACKFILL_RANK, "created_at": now}
        row |= {"due_at": now if is_pending else None, "decided_at": None if is_pending or error else now}
        rows.append(row | shared)
    connection.execute(upsert(connection, evaluations).on_conflict_do_nothing(), rows)


def _new(name: str, watch: WatchConfig, now: datetime) -> dict[str, object]:
    queued = {"created_at": now, "due_at": now, "rank": RANKS[watch.priority], "turn": owner_of(name)}
    return {"status": EvaluationStatus.PENDING, "stage": Stage.RULES, **queued}


# Under a lease


def record_rulings(
    connection: sa.Connection, config: Config, lease: Lease, rulings: Mapping[int, Ruling], now: datetime
) -> None:
    """`rulings` go by evaluation. What passes keeps its place in the queue, and what has no ruling waits a while."""
    versions = {name: config.watches[name].condition_version for name in {row.watch for row in lease.rows}}
    results = []
    for row in sorted(lease.rows, key=lambda row: row.id):
        status, error, _ = rulings.get(row.id, Ruling(EvaluationStatus.PENDING))
        waits = row.id not in rulings
        goes_on = status == EvaluationStatus.PENDING and not waits
        next_try = now + timedelta(seconds=2 ** min(row.outages, 6)) if waits else None
        results.append(
            {
                "evaluation_id": row.id,
                "status": status,
                "stage": Stage.JUDGMENTS if goes_on or status == EvaluationStatus.HELD else Stage.RULES,
                "condition_version": versions[row.watch],
                "due_at": row.due_at if goes_on else next_try,
                "outages": row.outages + 1 if waits else 0,
                "hold_id": None if goes_on else row.hold_id,
                "decided_at": now if status == EvaluationStatus.FILTERED else None,
                "last_error": error,
                **RELEASED,
            }
        )
    lease.fence(connection)
    connection.execute(evaluations.update().where(_own.id == sa.bindparam("evaluation_id")), results)
    if any(ruling.status != EvaluationStatus.FILTERED for ruling in rulings.values()):
        announce(connection, Stage.JUDGMENTS)
    errors = sum(ruling.status == EvaluationStatus.FAILED for ruling in rulings.values())
    lease.count_ends(connection, len(rulings) - errors)
    lease.count_ends(connection, errors, has_failed=True)


def record_gate_score(connection: sa.Connection, row: Row, score: float | None, chance: float) -> None:
    """The caller has fenced or finished the row's lease."""
    _change(connection, _own.id == row.id, gate_score=score, gate_chance=chance)


def finish(connection: sa.Connection, lease: Lease, outcome: Outcome, condition_version: str | None = None) -> None:
    """A live decision names the version of the condition that it was made under."""
    columns: dict[str, Any] = {"condition_version": condition_version} if condition_version else {}
    lease.finish(connection, **outcome, **columns)


def finish_one_of(connection: sa.Connection, lease: Lease, row: Row, outcome: Outcome) -> None:
    """For one row of a batch backfill's lease, which the caller has fenced. Its earlier waits are over."""
    columns = {"provider_job_id": None, "held_until": None, **outcome, **RELEASED}
    connection.execute(evaluations.update().where(_own.id == row.id).values(columns))
    lease.count_ends(connection, has_failed=bool(outcome.get("last_error")) and "held_until" not in outcome)


def decided(
    verdict: Verdict,
    call_ids: list[int],
    unread_parts: int,
    now: datetime,
    *,
    stage: Stage = Stage.JUDGMENTS,
    is_repeat: bool = False,
) -> Outcome:
    state = {"status": _status_of(verdict, is_repeat), "stage": stage}
    basis = {"call_ids": call_ids, "unread_parts": unread_parts, "decided_at": now}
    return Outcome({**asdict(verdict), **state, **basis, **_OUT_OF_QUEUE})


def _status_of(verdict: Verdict, is_repeat: bool) -> EvaluationStatus:
    match = EvaluationStatus.REPEATED if is_repeat else EvaluationStatus.MATCHED
    return {True: match, False: EvaluationStatus.UNMATCHED, None: EvaluationStatus.UNSURE}[verdict.should_notify]


def skipped_at_gate(reason: str, now: datetime) -> Outcome:
    return Outcome({**_skipped(reason, now), "stage": GATE})


def given_up(error: object) -> Outcome:
    return Outcome({"status": EvaluationStatus.FAILED, "due_at": None, "last_error": str(error)})


def after_outage(row: Row, error: str | None, due_at: datetime) -> Outcome:
    """An outage has nothing to do with this change, so it uses up no attempt."""
    return Outcome({**_waiting(due_at), "outages": row.outages + 1, "last_error": error})


def after_bad_answer(row: Row, error: str | None, due_at: datetime, *, is_last: bool, is_refusal: bool) -> Outcome:
    status = EvaluationStatus.REFUSED if is_refusal else EvaluationStatus.FAILED
    state = {"status": status, "due_at": None} if is_last else _waiting(due_at)
    return Outcome({**state, "attempts": row.attempts + 1, "last_error": error})


def _waiting(due_at: datetime) -> dict[str, Any]:
    return {"status": EvaluationStatus.PENDING, "due_at": due_at}


def over_budget(until: datetime, error: str | None = None, *, may_be_woken: bool = True) -> Outcome:
    """It is due when the budget's day ends, so no claim has to step over it."""
    return Outcome({"due_at": until, "last_error": error} | ({"held_until": until} if may_be_woken else {}))


def in_batch(job_id: int) -> Outcome:
    return Outcome({"provider_job_id": job_id, **_OUT_OF_QUEUE})


def park(connection: sa.Connection, lease: Lease, now: datetime) -> None:
    """Takes a stopped watch's change out of the queue, with all that wait for the judge behind it."""
    lease.finish(connection, due_at=None, last_error=None)
    is_behind = (_own.watch == lease.row.watch) & (_own.stage == Stage.JUDGMENTS) & (_own.id > lease.row.id)
    is_queued = IS_PENDING & _own.due_at.is_not(None) & ~is_leased(evaluations, now)
    _change(connection, is_behind & IS_LIVE & is_queued, **_OUT_OF_QUEUE)


# The end of a wait


def unpark(connection: sa.Connection, watches: Collection[str], now: datetime) -> None:
    _change(connection, IS_PENDING & _own.due_at.is_(None) & _own.watch.in_(watches) & IS_LIVE, due_at=now)


def release_held(connection: sa.Connection, config: Config, which: Condition) -> int:
    """They take their old places in the queue. A rule that was edited meanwhile sees them again."""
    return _change(connection, which & IS_HELD, **_queued_again(config), hold_id=None)


def _queued_again(config: Config) -> dict[str, Any]:
    versions = [(name, watch.condition_version) for name, watch in config.watches.items()]
    is_ruled = sa.tuple_(_own.watch, _own.condition_version).in_(versions)
    stage = sa.case((is_ruled, Stage.JUDGMENTS.value), else_=Stage.RULES.value)
    return {"status": EvaluationStatus.PENDING, "stage": stage, "due_at": _own.created_at}


def wake_for_budget(connection: sa.Connection, now: datetime, account: str | None = None) -> None:
    """Those that wait for a budget take their old places in the queue."""
    waits = waits_for_budget(now) & (_own.due_at == _own.held_until)
    _change(connection, waits & charged_to(account), due_at=_own.created_at)


def take_back(connection: sa.Connection, watch: str) -> None:
    """From the workers that hold them, since a member's edit stops no worker. A paid answer is kept all the same."""
    _change(connection, _own.lease_token.is_not(None) & (_own.watch + "" == watch) & IS_LIVE, **RELEASED)


def stop_waiting_for_budget(connection: sa.Connection, which: Condition) -> None:
    _change(connection, which & _own.held_until.is_not(None), held_until=None)


def wake_for_batch(connection: sa.Connection, job_id: int) -> None:
    _change(connection, IS_PENDING & (_own.provider_job_id == job_id), due_at=_own.created_at)


def hurry_evaluations(connection: sa.Connection, now: datetime) -> None:
    """Whatever is queued for later is due now."""
    _change(connection, _own.due_at > now, due_at=now)


def rerank(connection: sa.Connection, name: str, watch: WatchConfig) -> None:
    rank = RANKS[watch.priority]
    _change(connection, (_own.watch == name) & _own.status.in_(UNDECIDED) & IS_LIVE & (_own.rank != rank), rank=rank)


# Another try


def retry_evaluations(connection: sa.Connection, which: Condition, now: datetime) -> int:
    """Queues the live ones that met an error, which stays on show until they are judged. Gives how many."""
    has_failed = _MAY_BE_RETRIED & IS_LIVE & _own.last_error.is_not(None)
    return _change(connection, which & has_failed, status=EvaluationStatus.PENDING, due_at=now, attempts=0, outages=0)


def retry_rule_errors(connection: sa.Connection, which: Condition, now: datetime) -> None:
    has_failed = (_own.status == EvaluationStatus.FAILED) & (_own.stage == Stage.RULES) & IS_LIVE
    _change(connection, which & has_failed, **_AFRESH, due_at=now)


def retry_with_new_condition(connection: sa.Connection, name: str, watch: WatchConfig, now: datetime) -> None:
    """What was never decided starts again from the rule, which may have been mended or narrowed."""
    is_outdated = (_own.watch == name) & (_own.condition_version != watch.condition_version)
    _change(connection, is_outdated & _MAY_BE_RETRIED & IS_LIVE, **_AFRESH, stage=Stage.RULES, due_at=now)


def retry_backfill(connection: sa.Connection, which: Condition, now: datetime) -> None:
    """Queues those that met an error at the judge, unless a batch may still bring their answer."""
    has_failed = (_own.stage == Stage.BACKFILLS) & _own.provider_job_id.is_(None) & _own.last_error.is_not(None)
    _change(connection, which & has_failed, **_AFRESH, due_at=now, held_until=None, outages=0)


# After the judge was unsure


def decide_unsure(connection: sa.Connection, row: Row, verdict: Verdict, now: datetime, *, is_repeat: bool) -> bool:
    """Stores a person's verdict. False if the evaluation no longer waits for one."""
    state = {"status": _status_of(verdict, is_repeat), "stage": PERSON, "decided_at": now}
    return bool(_change(connection, (_own.id == row.id) & AWAITS_PERSON, **asdict(verdict), **state))


def reopen_unsure(connection: sa.Connection, which: Condition) -> None:
    """Takes back a person's no. A yes stands, since its alert may have gone out."""
    is_dismissed = (_own.stage == PERSON) & (_own.status == EvaluationStatus.UNMATCHED)
    doubt = {"should_notify": None, "confidence": 1 - _own.confidence}
    _change(connection, which & is_dismissed, status=EvaluationStatus.UNSURE, stage=Stage.JUDGMENTS, **doubt)


def retry_unsure(connection: sa.Connection, config: Config, which: Condition) -> int:
    """They take their old places in the queue. Each keeps its `confidence`, by which the gate knows to let it pass."""
    fresh = {"attempts": 0, "outages": 0, "unread_parts": None, "decided_at": None}
    announce(connection, Stage.JUDGMENTS)
    return _change(connection, which & AWAITS_PERSON, **_queued_again(config), **fresh)


# No verdict, on purpose


def skip_unjudged(connection: sa.Connection, which: Condition, reason: str, now: datetime) -> Sequence[int]:
    """Also those that are being judged, whose workers lose their leases."""
    waits = {"held_until": None, "provider_job_id": None}
    return _skip(connection, which & _own.status.in_(UNDECIDED), reason, now, stage=Stage.RULES, **waits)


def skip_unsure(connection: sa.Connection, which: Condition, reason: str) -> None:
    """For those whose content is gone, so that nobody can decide them."""
    _change(connection, which & AWAITS_PERSON, status=EvaluationStatus.SKIPPED, reason=reason)


def skip_overtaken(connection: sa.Connection, which: Condition, reason: str, now: datetime) -> Sequence[int]:
    """Those that a later version has overtaken, if they still wait."""
    return skip_unjudged(connection, which & (IS_HELD | (IS_PENDING & ~is_leased(evaluations, now))), reason, now)


def skip_pending(connection: sa.Connection, which: Condition, reason: str, now: datetime) -> Sequence[int]:
    """Each keeps the stage at which it waited."""
    return _skip(connection, which & IS_PENDING, reason, now)


def _skip(connection: sa.Connection, which: Condition, reason: str, now: datetime, **more: Any) -> Sequence[int]:
    skipping = evaluations.update().where(which).values(**_skipped(reason, now), **RELEASED, **more)
    return connection.scalars(skipping.returning(_own.id)).all()


def _skipped(reason: str, now: datetime) -> dict[str, Any]:
    return {"status": EvaluationStatus.SKIPPED, "reason": reason, "decided_at": now, **_OUT_OF_QUEUE}


def _change(connection: sa.Connection, which: Condition, **columns: Any) -> int:
    return connection.execute(evaluations.update().where(which).values(columns)).rowcount
