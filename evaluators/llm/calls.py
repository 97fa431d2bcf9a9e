"""The one path of every model call. A request has its row before it is sent, and an answer is paid for once."""

import functools
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import Verdict
from vedette.core.errors import UsageError
from vedette.core.text import digest
from vedette.db.counters import Total, count
from vedette.db.database import advisory_lock, among, among_values, try_advisory_locks
from vedette.db.leases import Lease, is_leased
from vedette.db.project import Project
from vedette.db.tables import Row, llm_calls
from vedette.db.tables.columns import NOW
from vedette.evaluators.llm import budgets
from vedette.evaluators.llm.answers import Call, keep_answer, with_safe_error
from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages, Respondent
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.llm.spending import Account, open_account

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 0.05, 0.5  # between looks at another's call
_calls = llm_calls.c
_KNOWN = _calls[
    "id", "question_hash", "status", "verdict", "output", "cost_usd", "run_id", "background_id", "started_at"
]
_FIRST = sa.select(*_KNOWN).where(_calls.question_hash == sa.bindparam("question")).order_by(_calls.id).limit(1)
_ANSWERED = _FIRST.where(_calls.status == CallStatus.OK)
_STARTED = _FIRST.where(_calls.status == CallStatus.STARTED)
_IN_BACKGROUND = _STARTED.where(_calls.background_id.is_not(None))
_LOGGING = llm_calls.insert().returning(*_KNOWN)
_AT_ONCE = nullcontext()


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
        with open_account(connection, self.project) as account:
            request = self.request(account, question)
        return _log(connection, [request])[0]

    def request(self, account: Account, question: Question) -> dict[str, Any]:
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
            watch = budgets.account_of(self.project.config, self.columns["watch"], self.columns.get("briefing"))
            request |= account.reserve(watch, question.model, question.sent, self.price_share, self.is_confirmed)
        return request


@dataclass
class Caller:
    """Asks one question after another. The latest answer is left for the transaction that stores what follows from it.

    Whoever does not get that far calls `keep`.
    """

    asker: Asker
    respondent: Respondent
    turn: AbstractContextManager[Any] = _AT_ONCE  # is held for a request alone
    first: Row | None = None  # the call of the first question, if that is found or logged already
    unstored: Call | None = None

    def ask(self, messages: Messages) -> Call:
        """The stored answer, or else a new one. Raises `OverBudget` if a new one is needed and cannot be afforded."""
        self.keep()
        call, self.first = self.first or find_or_log(self.asker, question_to(self.respondent, messages)), None
        if call.status == CallStatus.OK:
            return _reused(call)
        with self.turn:
            sent = self.unstored = _timed(call.id, lambda: self.respondent.ask(messages, self.asker.project.now()))
        return self.ask(messages) if sent.answer.asks_again else with_safe_error(self.asker.project, sent)

    def keep(self) -> None:
        if call := self.unstored:
            keep_answer(self.asker.project, call.id, call.answer, call.latency_ms)
            self.unstored = None


def evaluation_asker(project: Project, lease: Lease, *, is_confirmed: bool = False) -> Asker:
    return Asker(project, {"watch": lease.row.watch, "evaluation_id": lease.row.id}, lease, is_confirmed)


def question_to(respondent: Respondent, messages: Messages) -> Question:
    hashed = question_hash(respondent, messages)
    return Question(hashed, respondent.name, respondent.prompt_version, respondent.model, messages, messages)


def question_hash(respondent: Respondent, messages: Messages) -> str:
    return digest([respondent.identity, messages])


def answer_once(asker: Asker, respondent: Respondent, messages: Messages) -> Call:
    """As `Caller.ask`, and a new answer is stored at once."""
    caller = Caller(asker, respondent)
    call = caller.ask(messages)
    caller.keep()
    return call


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
    project, pause = asker.project, _FIRST_WAIT_SECONDS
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
        time.sleep(pause)
        pause = min(pause * 1.5, _LONGEST_WAIT_SECONDS)


def find_or_log_all(
    connection: sa.Connection, project: Project, asked: Sequence[tuple[Asker, Question]]
) -> list[Row | None]:
    """For many questions in a few statements. None where that would take a wait, or fail: see `find_or_log`."""
    if not (free := try_advisory_locks(connection, {question.hash for _, question in asked})):
        return [None] * len(asked)
    known = connection.execute(_of_questions(connection.dialect.name), {"values": list(free)}).all()
    free -= {call.question_hash for call in known}
    answered = {call.question_hash: call for call in known if call.status == CallStatus.OK}
    requests = {}
    with open_account(connection, project) as account:
        for place, (asker, question) in enumerate(asked):
            if question.hash in free:
                with suppress(budgets.OverBudget, UsageError):
                    requests[place] = asker.request(account, question)
                    free.remove(question.hash)
    logged = {call.question_hash: call for call in _log(connection, list(requests.values()))}
    return [(logged if place in requests else answered).get(each.hash) for place, (_, each) in enumerate(asked)]


def _log(connection: sa.Connection, requests: Sequence[dict[str, Any]]) -> Sequence[Row]:
    for request in requests:
        count(connection, Total.MODEL_CALLS, watch=request["watch"] or "", model=request["model"])
    return connection.execute(_LOGGING, requests).all() if requests else []


def send(project: Project, call_id: int, ask: Callable[[], Answer]) -> Call:
    """Makes the request of a logged call, and keeps its answer."""
    call = _timed(call_id, ask)
    return keep_answer(project, call.id, call.answer, call.latency_ms)


def _timed(call_id: int, ask: Callable[[], Answer]) -> Call:
    started = time.monotonic()
    return Call(call_id, ask(), latency_ms=round((time.monotonic() - started) * 1000))


def _reused(call: Row) -> Call:
    verdict = call.verdict and Verdict(**call.verdict)
    return Call(call.id, Answer(CallStatus.OK, verdict, output=call.output), is_reused=True)


@functools.cache
def _of_questions(dialect: str) -> sa.Select[*tuple[Any, ...]]:
    """The earliest comes last."""
    is_of_use = among(_calls.status, [CallStatus.OK, CallStatus.STARTED])
    return sa.select(*_KNOWN).where(among_values(dialect, _calls.question_hash), is_of_use).order_by(_calls.id.desc())


@functools.cache
def _in_flight(queue: sa.Table) -> sa.Select[*tuple[Any, ...]]:
    return _STARTED.where(sa.exists().where(queue.c.lease_token == _calls.lease_token, is_leased(queue, NOW)))


def _is_final(connection: sa.Connection, project: Project, over: budgets.OverBudget) -> bool:
    # In this order: a call that ends between the two looks has then given back what it did not use.
    if budgets.may_free_up(connection, over.spent, project.now()):
        return False
    spent = budgets.spent_today(connection, project.config, over.spent.watch, project.now())
    return spent is not None and spent.is_used_up
