"""A backfill's rows, and what is written to its evaluations."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.config.watches import WatchConfig
from vedette.core.domain import Change, EvaluationStatus, Stage, Verdict
from vedette.core.errors import UsageError
from vedette.db.leases import Condition
from vedette.db.tables import Row, backfills, evaluations
from vedette.evaluators.judge.stage import with_checked_evidence
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.settings import ModelConfig

Values = dict[str, Any]
IS_PENDING = evaluations.c.status == EvaluationStatus.PENDING
# An evaluation stays at this stage until the judge has given it a verdict.
NEEDS_VERDICT = evaluations.c.stage == Stage.BACKFILLS
_LONGEST_WAIT_FACTOR = 32


def of_backfill(backfill_id: int | sa.ColumnElement[int]) -> Condition:
    # SQLite uses a partial index only if the query repeats its condition.
    return (evaluations.c.backfill_id == backfill_id) & (evaluations.c.backfill_id > sa.literal_column("0"))


def find_backfill(connection: sa.Connection, backfill_id: int) -> Row:
    if backfill := connection.execute(backfills.select().where(backfills.c.id == backfill_id)).first():
        return backfill
    raise UsageError(f"There is no backfill {backfill_id}. `vedette backfills` lists them.")


def decided(
    verdict: Verdict, change: Change, watch: WatchConfig, call_ids: Sequence[int], unread_parts: int, now: datetime
) -> Values:
    verdict = replace(with_checked_evidence(verdict, change), urgency=watch.urgency or verdict.urgency)
    return asdict(verdict) | {
        "status": EvaluationStatus.MATCHED if verdict.should_notify else EvaluationStatus.UNMATCHED,
        "stage": Stage.JUDGMENTS,
        "call_ids": list(call_ids),
        "unread_parts": 0 if verdict.should_notify else unread_parts,
        "decided_at": now,
        "due_at": None,
        "last_error": None,
    }


def given_up(error: object, status: EvaluationStatus = EvaluationStatus.FAILED) -> Values:
    return {"status": status, "due_at": None, "last_error": str(error)}


def postponed(row: Row, answer: Answer, model: ModelConfig | None, since: datetime, first_wait: timedelta) -> Values:
    """The wait has no jitter, so what failed in one batch goes into one batch again."""
    is_outage = answer.status == CallStatus.OUTAGE
    tries = {"attempts": row.attempts + (not is_outage), "outages": row.outages + is_outage}
    if not is_outage and model and tries["attempts"] >= model.max_attempts:
        is_refused = answer.status == CallStatus.REFUSED
        return tries | given_up(answer.error, EvaluationStatus.REFUSED if is_refused else EvaluationStatus.FAILED)
    wait = first_wait * min(2 ** (row.attempts + row.outages), _LONGEST_WAIT_FACTOR)
    return tries | {"due_at": since + wait, "last_error": answer.error}
