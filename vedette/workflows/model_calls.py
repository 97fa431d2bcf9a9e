"""A step's questions to a model. They take the path of all paid calls, in `evaluators.llm.calls`."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import timedelta

import orjson
import sqlalchemy as sa

from vedette.core.errors import UsageError
from vedette.core.text import digest
from vedette.db.project import Project
from vedette.db.tables import Row
from vedette.evaluators.llm.answers import Call, keep_answer
from vedette.evaluators.llm.base import Answer, CallStatus, Json, without_whole
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, Question, find_or_log, send
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.checkpoints import redacted
from vedette.workflows.context import Context
from vedette.workflows.jobs import LONGEST_JOB, note_job, without_secrets
from vedette.workflows.signals import StepFailed, TryAgain

PROMPT_VERSION = "workflow"
_LOOK_EVERY = timedelta(seconds=15)
_TOO_SLOW = "The background job did not end within `timeout:`."


@dataclass(frozen=True)
class Said:
    text: str
    tool_calls: list[Json]  # each has `id`, `name` and `arguments`, as the model wrote them
    cost_usd: float | None  # of the call that paid for it, whichever run made that
    whole: Json | None = None  # the message with its calls, as its server wants it back


def ask_model(context: Context, model: ModelConfig, messages: list[Json], tools: Sequence[Json] = ()) -> Said:
    """The stored answer to this question, or else a new one. `tools` are as Chat Completions takes them."""
    call, project = _find_or_log(context, model, messages, list(tools)), context.project
    if call.status == CallStatus.OK:
        return _said(context, call.output, call.cost_usd)

    from vedette.evaluators.llm.provider import Provider  # most runs need no client

    provider = Provider(model, context.config.timeout or model.timeout, project.now())
    sent = send(project, call.id, lambda: without_secrets(project, provider.complete(messages, tools)))
    return ask_model(context, model, messages, tools) if sent.answer.asks_again else _take(context, sent)


def ask_in_background(context: Context, model: ModelConfig, messages: list[Json]) -> Said:
    """The same as the provider's own job. The run pauses between looks at it, and its answer is copied home."""
    call, project, run = _find_or_log(context, model, messages, [], is_job=True), context.project, context.run
    if call.status == CallStatus.OK:
        return _said(context, call.output, call.cost_usd)

    from vedette.evaluators.llm.background import Jobs

    jobs = Jobs(model, model.timeout, project.now())
    job_id = call.background_id or jobs.start(messages)
    if isinstance(job_id, Answer):
        return _take(context, keep_answer(project, call.id, job_id, None))
    if run.row.job_call_id != call.id:  # at once, since a lost id cannot be found again
        project.keep(lambda connection: note_job(connection, run.row.id, call.id, job_id, project.now()))
    answer, age = jobs.look_at(job_id), project.now() - call.started_at
    if answer.status == CallStatus.STARTED:
        if age < (context.config.timeout or LONGEST_JOB):
            until = max(project.now() + _LOOK_EVERY, answer.retry_after or project.now())
            error = answer.error and project.safe_message(answer.error)
            run.pause("It waits for the model's background job.", until, last_error=error)
        if (answer := jobs.cancel(job_id)).status != CallStatus.OK:
            answer = replace(answer, status=CallStatus.UNUSABLE, error=_TOO_SLOW)
    latency_ms = round(age.total_seconds() * 1000)
    return _take(context, keep_answer(project, call.id, without_secrets(project, answer), latency_ms))


def _find_or_log(
    context: Context, model: ModelConfig, messages: list[Json], tools: list[Json], is_job: bool = False
) -> Row:
    question = question_of(context.project, PROMPT_VERSION, model, messages, tools)
    return find_or_log(_StepAsker(context), question, joins_job=is_job)


def question_of(
    project: Project, version: str, model: ModelConfig, messages: list[Json], tools: list[Json]
) -> Question:
    plain = list(map(without_whole, messages))  # the rest of each is in the answer that it came with
    hashed = digest([version, model.base_url.rstrip("/"), model.name, model.parameters, plain, tools])
    return Question(hashed, model.name, version, model, redacted(plain, project.file.secrets), [*messages, *tools])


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
