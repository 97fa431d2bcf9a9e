"""Stores what a model answered, and what that cost."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from vedette.db.counters import Total, count
from vedette.db.database import among_values
from vedette.db.erased import Erased
from vedette.db.project import Project
from vedette.db.tables import llm_calls
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.spending import open_account

_calls = llm_calls.c
_STORING = llm_calls.update().where(_calls.id == sa.bindparam("call"))
_RESERVED = _calls["watch", "briefing", "model", "erased", "reserved_day", "reserved_usd", "reserved_default_usd"]


@dataclass(frozen=True)
class Call:
    id: int
    answer: Answer
    is_reused: bool = False
    latency_ms: int | None = None


def keep_answer(project: Project, call_id: int, answer: Answer, latency_ms: int | None) -> Call:
    """A paid answer is kept even if the lease was lost or the config replaced meanwhile."""
    call = Call(call_id, answer, latency_ms=latency_ms)
    project.keep(lambda connection: record_answers(connection, project, [call]))
    return with_safe_error(project, call)


def record_answers(connection: sa.Connection, project: Project, calls: Sequence[Call]) -> None:
    """An answer that is recorded again, as by each run that waited for one background job, is charged once."""
    if not calls:
        return
    received, results = {call.id: with_safe_error(project, call) for call in calls}, []
    with open_account(connection, project) as account:
        for row in connection.execute(_locking(connection.dialect.name), {"values": list(received)}).all():
            answer = received[row.id].answer
            if row.status == CallStatus.STARTED:
                labels = {"watch": row.watch or "", "model": row.model}
                count(connection, Total.MODEL_COST, answer.cost_usd or 0, **labels)
                count(connection, Total.MODEL_FAILURES, answer.status != CallStatus.OK, **labels)
                count(connection, Total.RATE_LIMITS, answer.is_rate_limit, by="model")
            if row.reserved_day:
                account.settle(row, answer)
            results.append(_result(received[row.id], is_forgotten=row.erased == Erased.FORGOTTEN))
    connection.execute(_STORING, results)


def _result(call: Call, *, is_forgotten: bool) -> dict[str, Any]:
    """Its item may have been forgotten while it was out."""
    answer = call.answer
    said = {"output": answer.output, "verdict": answer.verdict and answer.verdict.shown(), "error": answer.error}
    return (dict.fromkeys(said) if is_forgotten else said) | {
        "call": call.id,
        "status": answer.status,
        "input_tokens": answer.input_tokens,
        "output_tokens": answer.output_tokens,
        "cost_usd": answer.cost_usd,
        "latency_ms": call.latency_ms,
        "reserved_day": None,
    }


def with_safe_error(project: Project, call: Call) -> Call:
    error = call.answer.error
    return replace(call, answer=replace(call.answer, error=project.safe_message(error))) if error else call


@functools.cache
def _locking(dialect: str) -> sa.Select[*tuple[Any, ...]]:
    return sa.select(_calls.id, _calls.status, *_RESERVED).where(among_values(dialect, _calls.id)).with_for_update()
