"""A step's questions to a model. Each request has its row first, counts against budgets and is paid for once."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import orjson
import sqlalchemy as sa

from vedette.core.errors import UsageError
from vedette.core.text import digest
from vedette.db.counters import Total, count
from vedette.db.database import advisory_lock
from vedette.db.leases import is_leased
from vedette.db.tables import Row, llm_calls, workflow_runs
from vedette.evaluators.llm import budgets
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.calls import record_answer
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.context import Context
from vedette.workflows.signals import StepFailed, TryAgain

if TYPE_CHECKING:
    from vedette.workflows.provider import Provider

Json = dict[str, Any]

PROMPT_VERSION = "workflow"
_WAIT_FOR_OTHER_CALL_SECONDS = 0.05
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
    provider, started = _provider(context, model, context.config.timeout), time.monotonic()
    answer = provider.complete(messages, list(tools))
    return _keep(context, call, answer, round((time.monotonic() - started) * 1000))


def ask_in_background(context: Context, model: ModelConfig, messages: list[Json]) -> Said:
    """The same as the provider's own job. The run pauses between looks at it, and its answer is copied home."""
    call, project = _find_or_log(context, model, messages, [], is_job=True), context.project
    if call.status == CallStatus.OK:
        return _said(context, call.output, call.cost_usd)
    provider, job_id = _provider(context, model, None), call.background_id
    if job_id is None:
        job_id = provider.start_job(messages)
        if isinstance(job_id, Answer):
            return _keep(context, call, job_id, None)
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
    return _keep(context, call, answer, round(age.total_seconds() * 1000))


def _find_or_log(
    context: Context, model: ModelConfig, messages: list[Json], tools: list[Json], is_job: bool = False
) -> Row:
    """The call that has the answer or the job, or else a new one. If another run is asking right now, waits."""
    run, project, shown = context.run, context.project, context.run.shown(messages)
    question = digest([PROMPT_VERSION, model.base_url.rstrip("/"), model.name, model.parameters, messages, tools])
    asked = llm_calls.select().where(llm_calls.c.question_hash == question).order_by(llm_calls.c.id).limit(1)
    started = asked.where(llm_calls.c.status == CallStatus.STARTED)
    while True:
        with run.write() as connection:
            advisory_lock(connection, question)
            is_being_asked = sa.exists().where(
                workflow_runs.c.lease_token == llm_calls.c.lease_token, is_leased(workflow_runs, project.now())
            )
            # In this order: a call that ends between the looks is then found by a later one.
            in_flight = connection.execute(started.where(is_being_asked)).first()
            job = connection.execute(started.where(llm_calls.c.background_id.is_not(None))).first() if is_job else None
            if found := connection.execute(asked.where(llm_calls.c.status == CallStatus.OK)).first() or job:
                is_shared = found.status == CallStatus.OK and found.run_id != run.row.id
                count(connection, Total.DUPLICATES, is_shared, kind="question")
                return found
            if not in_flight:
                reserved = _reserve(connection, context, model, [*messages, *tools])
                asker = {"watch": run.row.watch, "run_id": run.row.id, "step": context.path}
                request = llm_calls.insert().values(
                    question_hash=question,
                    model=model.name,
                    prompt_version=PROMPT_VERSION,
                    messages=shown,
                    status=CallStatus.STARTED,
                    started_at=project.now(),
                    lease_token=run.lease.token,
                    **asker,
                    **reserved,
                )
                count(connection, Total.MODEL_CALLS, watch=run.row.watch or "", model=model.name)
                run.checkpoint(connection, "before a model call")
                return connection.execute(request.returning(llm_calls)).one()
        time.sleep(_WAIT_FOR_OTHER_CALL_SECONDS)


def _reserve(connection: sa.Connection, context: Context, model: ModelConfig, sent: list[Json]) -> dict[str, object]:
    if context.before_paying:
        context.before_paying(connection, reserve_usd(model, sent, context.project.now()))
    try:
        return budgets.reserve(connection, context.project, context.run.row.watch, model, sent)
    except budgets.OverBudget as over:
        raise TryAgain(f"{over} It waits until midnight, or for a higher `budget:`.", uses_attempt=False) from None
    except UsageError as error:
        raise StepFailed(str(error)) from None


def _keep(context: Context, call: Row, answer: Answer, latency_ms: int | None) -> Said:
    """A paid answer is kept even if the lease was lost or the config replaced meanwhile."""
    project, run = context.project, context.run
    output = answer.output and orjson.dumps(run.shown(orjson.loads(answer.output))).decode()
    answer = replace(answer, output=output, error=answer.error and project.safe_message(answer.error))
    project.keep(lambda connection: record_answer(connection, project, call.id, answer, latency_ms))
    run.count(calls=1, cost_usd=answer.cost_usd or 0)
    if answer.status != CallStatus.OK:
        raise TryAgain(str(answer.error), answer.retry_after, uses_attempt=answer.status != CallStatus.OUTAGE)
    run.position.tries.pop(context.path, None)
    run.save("after a model call")
    return _said(context, str(output), answer.cost_usd)


def _said(context: Context, output: str, cost_usd: float | None) -> Said:
    context.has_record = True
    return Said(**orjson.loads(output), cost_usd=cost_usd)


def _provider(context: Context, model: ModelConfig, timeout: timedelta | None) -> "Provider":
    from vedette.workflows.provider import Provider  # its client takes a second to import

    return Provider(model, timeout or model.timeout, context.project.now())
