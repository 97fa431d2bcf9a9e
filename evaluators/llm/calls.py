"""The one path of every model call. A request has its row before it is sent, and an answer is paid for once."""

import functools
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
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
from vedette.db.tables import Row, llm_calls
from vedette.db.tables.columns import NOW
from vedette.evaluators.llm import budgets
from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages, Respondent
from vedette.evaluators.llm.settings import ModelConfig

_WAIT_FOR_OTHER_CALL_SECONDS = 0.05
_calls = llm_calls.c
_KNOWN = _calls["id", "status", "verdict", "output", "cost_usd", "run_id", "background_id", "started_at"]
_FIRST = sa.select(*_KNOWN).where(_calls.question_hash == sa.bindparam("question")).order_by(_calls.id).limit(1)
_ANSWERED = _FIRST.where(_calls.status == CallStatus.OK)
_STARTED = _FIRST.where(_calls.status == CallStatus.STARTED)
_IN_BACKGROUND = _STARTED.where(_calls.background_id.is_not(None))
_LOGGING = llm_calls.insert().returning(*_KNOWN)
_STORING = llm_calls.update().where(_calls.id == sa.bindparam("call"))
_STORING_FIRST = _STORING.where(_calls.status == CallStatus.STARTED).returning(_calls.watch, _calls.model)
_BLANKING_FORGOTTEN = _STORING.where(_calls.erased == Erased.FORGOTTEN).values(output=None, verdict=None, error=None)
_AT_ONCE = nullcontext()


@dataclass(frozen=True)
class Call:
    id: int
    answer: Answer
    is_reused: bool = False


@dataclass(frozen=True)
class Question:
    hash: str  # of all that an answer depends on
    model_name: str
    prompt_version: str
    model: ModelConfig | None  # None if asking costs nothing
    logged: list[Json]  # the messages, as they may be stored
    sent: list[Json]  # all that is paid for


@dataclass
class Asker:
    """On whose behalf a question is asked, and paid for."""

    project: Project
    columns: dict[str, Any]  # that name it in the log, `watch` among them
    lease: Lease | None = None  # its call is in flight for as long as this holds
    is_confirmed: bool = False  # a person agreed to the cost, which puts it outside the default budget
    price_share: float = 1

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        with self.project.write() as connection:
            if self.lease:
                self.lease.fence(connection)
            yield connection

    def log(self, connection: sa.Connection, question: Question) -> Row:
        """Charges the budgets for a new call, and gives its row. Raises `OverBudget`, with nothing written."""
        watch = self.columns["watch"]
        request = self.columns | {
            "question_hash": question.hash,
            "model": question.model_name,
            "prompt_version": question.prompt_version,
            "messages": question.logged,
            "status": CallStatus.STARTED,
            "started_at": self.project.now(),
            "lease_token": self.lease and self.lease.token,
        }
        if question.model:
            request |= budgets.reserve(
                connection, self.project, watch, question.model, question.sent, self.price_share, self.is_confirmed
            )
        call = connection.execute(_LOGGING, request).one()
        count(connection, Total.MODEL_CALLS, watch=watch or "", model=question.model_name)
        return call


def evaluation_asker(project: Project, lease: Lease, *, is_confirmed: bool = False) -> Asker:
    return Asker(project, {"watch": lease.row.watch, "evaluation_id": lease.row.id}, lease, is_confirmed)


def question_to(respondent: Respondent, messages: Messages) -> Question:
    hashed = question_hash(respondent, messages)
    return Question(hashed, respondent.name, respondent.prompt_version, respondent.model, messages, messages)


def question_hash(respondent: Respondent, messages: Messages) -> str:
    return digest([respondent.identity, messages])


def answer_once(
    asker: Asker, respondent: Respondent, messages: Messages, turn: AbstractContextManager[Any] = _AT_ONCE
) -> Call:
    """The stored answer, or else a new one. Raises `OverBudget` if a new one is needed and cannot be afforded."""
    call = find_or_log(asker, question_to(respondent, messages))
    if call.status == CallStatus.OK:
        return _reused(call)
    sent = send(asker.project, call.id, lambda: respondent.ask(messages, asker.project.now()), turn)
    return answer_once(asker, respondent, messages, turn) if sent.answer.asks_again else sent


def answer_afresh(project: Project, respondent: Respondent, messages: Messages, watch: str | None) -> Call:
    """For proving that a model answers, which a stored answer cannot do."""
    with project.write() as connection:
        call = Asker(project, {"watch": watch}).log(connection, question_to(respondent, messages))
    sent = send(project, call.id, lambda: respondent.ask(messages, project.now()))
    return answer_afresh(project, respondent, messages, watch) if sent.answer.asks_again else sent


def stored_answer(connection: sa.Connection, question: str) -> Call | None:
    call = connection.execute(_ANSWERED, {"question": question}).first()
    return None if call is None else _reused(call)


def find_or_log(asker: Asker, question: Question, *, joins_job: bool = False) -> Row:
    """The call that has the answer, or else a new one to send. If it is being asked right now, waits for that.

    With `joins_job`, a call that is running as the provider's background job will do too.
    """
    project = asker.project
    while True:
        with asker.write() as connection:
            advisory_lock(connection, question.hash)
            asked = {"question": question.hash, "now": project.now()}
            # In this order: a call that ends between the looks is then found by a later one.
            is_in_flight = asker.lease and connection.scalar(_in_flight(asker.lease.table), asked)
            job = connection.execute(_IN_BACKGROUND, asked).first() if joins_job else None
            if answered := connection.execute(_ANSWERED, asked).first():
                is_own = answered.run_id is not None and answered.run_id == asker.columns.get("run_id")
                count(connection, Total.DUPLICATES, not is_own, kind="question")
                return answered
            if job:
                return job
            if not is_in_flight:
                try:
                    return asker.log(connection, question)
                except budgets.OverBudget as over:
                    if asker.lease is None or _is_final(connection, project, over):
                        raise
        time.sleep(_WAIT_FOR_OTHER_CALL_SECONDS)


def send(
    project: Project, call_id: int, ask: Callable[[], Answer], turn: AbstractContextManager[Any] = _AT_ONCE
) -> Call:
    """Makes the request of a logged call, and keeps its answer. `turn` is held for the request alone."""
    with turn:
        started = time.monotonic()
        answer = ask()
    return keep_answer(project, call_id, answer, round((time.monotonic() - started) * 1000))


def keep_answer(project: Project, call_id: int, answer: Answer, latency_ms: int | None) -> Call:
    """A paid answer is kept even if the lease was lost or the config replaced meanwhile."""
    answer = replace(answer, error=answer.error and project.safe_message(answer.error))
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


def _reused(call: Row) -> Call:
    verdict = call.verdict and Verdict(**call.verdict)
    return Call(call.id, Answer(CallStatus.OK, verdict, output=call.output), is_reused=True)


@functools.cache
def _in_flight(queue: sa.Table) -> sa.Select[*tuple[Any, ...]]:
    return _STARTED.where(sa.exists().where(queue.c.lease_token == _calls.lease_token, is_leased(queue, NOW)))


def _is_final(connection: sa.Connection, project: Project, over: budgets.OverBudget) -> bool:
    # In this order: a call that ends between the two looks has then given back what it did not use.
    if budgets.may_free_up(connection, over.spent, project.now()):
        return False
    spent = budgets.spent_today(connection, project.config, over.spent.watch, project.now())
    return spent is not None and spent.is_used_up
