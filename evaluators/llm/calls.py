"""The log of model calls. A request has its row before it is sent, and an answer is paid for once."""

import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import Verdict
from vedette.core.text import digest
from vedette.db.counters import Total, count
from vedette.db.database import advisory_lock
from vedette.db.erased import Erased
from vedette.db.leases import Lease, is_leased
from vedette.db.project import Project
from vedette.db.tables import evaluations, llm_calls
from vedette.db.tables.columns import NOW
from vedette.evaluators.llm import budgets
from vedette.evaluators.llm.base import Answer, CallStatus, Judge, Messages

_WAIT_FOR_OTHER_CALL_SECONDS = 0.05
_calls = llm_calls.c
_OF_QUESTION = _calls.question_hash == sa.bindparam("question")
_ANSWERED = sa.select(_calls.id, _calls.verdict, _calls.output).where(_OF_QUESTION, _calls.status == CallStatus.OK)
_FIRST_ANSWER = _ANSWERED.order_by(_calls.id).limit(1)
_IN_FLIGHT = sa.select(_calls.id).where(
    _OF_QUESTION,
    _calls.status == CallStatus.STARTED,
    evaluations.c.id == _calls.evaluation_id,
    evaluations.c.lease_token == _calls.lease_token,
    is_leased(evaluations, NOW),
)
_LOGGING = llm_calls.insert().returning(_calls.id)
_STORING = llm_calls.update().where(_calls.id == sa.bindparam("call"))
_STORING_FIRST = _STORING.where(_calls.status == CallStatus.STARTED).returning(_calls.watch, _calls.model)
_BLANKING_FORGOTTEN = _STORING.where(_calls.erased == Erased.FORGOTTEN).values(output=None, verdict=None, error=None)
_AT_ONCE = nullcontext()


@dataclass(frozen=True)
class Call:
    id: int
    answer: Answer
    is_reused: bool = False


def answer_once(
    project: Project,
    judge: Judge,
    messages: Messages,
    lease: Lease,
    turn: AbstractContextManager[Any] = _AT_ONCE,
    *,
    is_confirmed: bool = False,
) -> Call:
    """The stored answer to this question, or else a new one. If it is being asked right now, waits for that.

    `turn` is held for the request alone. Raises `OverBudget` if a new answer is needed and cannot be afforded.
    """
    question = question_hash(judge, messages)
    while True:
        with project.write() as connection:
            advisory_lock(connection, question)
            lease.fence(connection)
            # In this order: a call that ends between the two looks is then found by the second.
            in_flight = connection.scalar(_IN_FLIGHT, {"question": question, "now": project.now()})
            if stored := stored_answer(connection, question):
                count(connection, Total.DUPLICATES, kind="question")
                return stored
            if not in_flight:
                asker = {"watch": lease.row.watch, "evaluation_id": lease.row.id, "lease_token": lease.token}
                try:
                    call_id = log_request(connection, project, judge, messages, asker, is_confirmed=is_confirmed)
                    break
                except budgets.OverBudget as over:
                    if _is_final(connection, project, over):
                        raise
        time.sleep(_WAIT_FOR_OTHER_CALL_SECONDS)
    return _send(project, judge, messages, call_id, turn)


def answer_afresh(project: Project, judge: Judge, messages: Messages, watch: str | None) -> Call:
    """For proving that a model answers, which a stored answer cannot do."""
    with project.write() as connection:
        call_id = log_request(connection, project, judge, messages, {"watch": watch})
    return _send(project, judge, messages, call_id)


def answer_for_briefing(project: Project, writer: Judge, messages: Messages, briefing: str) -> Call:
    """The stored answer or a new one, which only the overall budget limits. Raises `OverBudget`."""
    with project.write() as connection:
        if row := connection.execute(_FIRST_ANSWER, {"question": question_hash(writer, messages)}).first():
            count(connection, Total.DUPLICATES, kind="question")
            return Call(row.id, Answer(CallStatus.OK, output=row.output), is_reused=True)
        call_id = log_request(connection, project, writer, messages, {"watch": None, "briefing": briefing})
    return _send(project, writer, messages, call_id)


def question_hash(judge: Judge, messages: Messages) -> str:
    return digest([judge.identity, messages])


def stored_answer(connection: sa.Connection, question: str) -> Call | None:
    row = connection.execute(_FIRST_ANSWER, {"question": question}).first()
    return None if row is None else Call(row.id, Answer(CallStatus.OK, Verdict(**row.verdict)), is_reused=True)


def _is_final(connection: sa.Connection, project: Project, over: budgets.OverBudget) -> bool:
    # In this order: a call that ends between the two looks has then given back what it did not use.
    if budgets.may_free_up(connection, over.spent, project.now()):
        return False
    spent = budgets.spent_today(connection, project.config, over.spent.watch, project.now())
    return spent is not None and spent.is_used_up


def log_request(
    connection: sa.Connection,
    project: Project,
    judge: Judge,
    messages: Messages,
    asker: dict[str, Any],
    price_share: float = 1,
    *,
    is_confirmed: bool = False,
) -> int:
    """`asker` holds more columns of the row, `watch` among them. Raises `OverBudget`, with nothing written."""
    if judge.model:
        asker = asker | budgets.reserve(
            connection,
            project,
            asker["watch"],
            judge.model,
            messages,
            price_share=price_share,
            is_confirmed=is_confirmed,
        )
    request = {
        "question_hash": question_hash(judge, messages),
        "model": judge.name,
        "prompt_version": judge.prompt_version,
        "messages": messages,
        "status": CallStatus.STARTED,
        "started_at": project.now(),
    }
    call_id: int = connection.execute(_LOGGING, request | asker).scalar_one()
    count(connection, Total.MODEL_CALLS, watch=asker["watch"] or "", model=judge.name)
    return call_id


def _send(
    project: Project, judge: Judge, messages: Messages, call_id: int, turn: AbstractContextManager[Any] = _AT_ONCE
) -> Call:
    with turn:
        started = time.monotonic()
        answer = judge.ask(messages, project.now())
    latency_ms = round((time.monotonic() - started) * 1000)
    answer = replace(answer, error=answer.error and project.safe_message(answer.error))
    # A paid answer is kept even if the lease was lost or the config replaced meanwhile.
    project.keep(lambda connection: record_answer(connection, project, call_id, answer, latency_ms))
    return Call(call_id, answer)


def record_answer(
    connection: sa.Connection, project: Project, call_id: int, answer: Answer, latency_ms: int | None = None
) -> None:
    result = {
        "call": call_id,
        "status": answer.status,
        "output": answer.output,
        "verdict": answer.verdict and answer.verdict.shown(),
        "error": answer.error,
        "input_tokens": answer.input_tokens,
        "output_tokens": answer.output_tokens,
        "cost_usd": answer.cost_usd,
        "latency_ms": latency_ms,
    }
    if call := connection.execute(_STORING_FIRST, result).first():
        labels = {"watch": call.watch or "", "model": call.model}
        count(connection, Total.MODEL_COST, answer.cost_usd or 0, **labels)
        count(connection, Total.MODEL_FAILURES, answer.status != CallStatus.OK, **labels)
        count(connection, Total.RATE_LIMITS, answer.is_rate_limit, by="model")
    else:  # several runs can wait for one background job, and each records its answer
        connection.execute(_STORING, result)
    connection.execute(_BLANKING_FORGOTTEN, {"call": call_id})  # its item may have been forgotten while it was out
    budgets.settle(connection, project, call_id, answer)
