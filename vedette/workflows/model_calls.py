"""A step's questions to a model. They take the path of all paid calls, in `evaluators.llm.calls`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TYPE_CHECKING

import orjson
import sqlalchemy as sa

from vedette.core.errors import UsageError
from vedette.core.text import digest
from vedette.db.tables import Row, llm_calls
from vedette.evaluators.llm.base import Answer, CallStatus, Json
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, Call, Question, find_or_log, keep_answer, send
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.context import Context
from vedette.workflows.signals import StepFailed, TryAgain

if TYPE_CHECKING:
    from vedette.evaluators.llm.provider import Provider

PROMPT_VERSION = "workflow"
_LOOK_EVERY, _LONGEST_JOB = timedelta(seconds=15), timedelta(days=1)


@dataclass(frozen=True)
class Said:
    text: str
    tool_calls: list[Json]  # each has `id`, `name` and `arguments`, as the model wrote them
    cost_usd: float | None  # of the call that paid for it, whichever run made that


def ask_model(context: Context, model: ModelConfig, messages: list[Json], tools: Sequence[Json] = ()) -> Said:
    """The stored answer to this question, or else a new one. `tools` are as Chat Completions takes them."""
    call = _find_or_log(context, model, messages, list(tools))
    if call.status == CallStatus.OK:
        return _said(context, call.output, call.cost_usd)
    provider = _provider(context, model, context.config.timeout)
    sent = send(context.project, call.id, lambda: _without_secrets(context, provider.complete(messages, list(tools))))
    return _take(context, sent)


def ask_in_background(context: Context, model: ModelConfig, messages: list[Json]) -> Said:
    """The same as the provider's own job. The run pauses between looks at it, and its answer is copied home."""
    call, project = _find_or_log(context, model, messages, [], is_job=True), context.project
    if call.status == CallStatus.OK:
        return _said(context, call.output, call.cost_usd)
    provider, job_id = _provider(context, model, None), call.background_id
    if job_id is None:
        job_id = provider.start_job(messages)
        if isinstance(job_id, Answer):
            return _take(context, keep_answer(project, call.id, job_id, None))
        noting = llm_calls.update().where(llm_calls.c.id == call.id).values(background_id=job_id)
        project.keep(lambda connection: connection.execute(noting))  # a lost id cannot be found again
    answer, age = provider.look_at_job(job_id), project.now() - call.started_at
    if answer.status in (CallStatus.STARTED, CallStatus.OUTAGE):
        if age < (context.config.timeout or _LONGEST_JOB):
            until = max(project.now() + _LOOK_EVERY, answer.retry_after or project.now())
            error = answer.error and project.safe_message(answer.error)
            context.run.pause("It waits for the model's background job.", until, last_error=error)
        provider.cancel_job(job_id)
        answer = Answer(CallStatus.UNUSABLE, error="The background job did not end within `timeout:`.")
    latency_ms = round(age.total_seconds() * 1000)
    return _take(context, keep_answer(project, call.id, _without_secrets(context, answer), latency_ms))


def _find_or_log(
    context: Context, model: ModelConfig, messages: list[Json], tools: list[Json], is_job: bool = False
) -> Row:
    hashed = digest([PROMPT_VERSION, model.base_url.rstrip("/"), model.name, model.parameters, messages, tools])
    question = Question(hashed, model.name, PROMPT_VERSION, model, context.run.shown(messages), [*messages, *tools])
    return find_or_log(_StepAsker(context), question, joins_job=is_job)


class _StepAsker(Asker):
    """The run's position commits with each new call, and a step may have a budget of its own."""

    def __init__(self, context: Context) -> None:
        run = context.run
        super().__init__(run.project, {"watch": run.row.watch, "run_id": run.row.id, "step": context.path}, run.lease)
        self._context = context

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        with self._context.run.write() as connection:
            yield connection

    def log(self, connection: sa.Connection, question: Question) -> Row:
        if self._context.before_paying and question.model:
            self._context.before_paying(connection, reserve_usd(question.model, question.sent, self.project.now()))
        try:
            call = super().log(connection, question)
        except OverBudget as over:
            raise TryAgain(f"{over} It waits until midnight, or for a higher `budget:`.", uses_attempt=False) from None
        except UsageError as error:
            raise StepFailed(str(error)) from None
        self._context.run.checkpoint(connection, "before a model call")
        return call


def _without_secrets(context: Context, answer: Answer) -> Answer:
    output = answer.output and orjson.dumps(context.run.shown(orjson.loads(answer.output))).decode()
    return replace(answer, output=output)


def _take(context: Context, call: Call) -> Said:
    """What a new call said. Raises `TryAgain` if it failed."""
    run, answer = context.run, call.answer
    run.count(calls=1, cost_usd=answer.cost_usd or 0)
    if answer.status != CallStatus.OK:
        raise TryAgain(str(answer.error), answer.retry_after, uses_attempt=answer.status != CallStatus.OUTAGE)
    run.position.tries.pop(context.path, None)
    run.save("after a model call")
    return _said(context, str(answer.output), answer.cost_usd)


def _said(context: Context, output: str, cost_usd: float | None) -> Said:
    context.has_record = True
    return Said(**orjson.loads(output), cost_usd=cost_usd)


def _provider(context: Context, model: ModelConfig, timeout: timedelta | None) -> "Provider":
    from vedette.evaluators.llm.provider import Provider  # its client takes a second to import

    return Provider(model, timeout or model.timeout, context.project.now())
