"""A run's background job at the provider, which is cancelled when no run waits for it any more.

A run that is cancelled while it has a job stays due until the provider has been told.
"""

from dataclasses import replace
from datetime import datetime, timedelta

import orjson
import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import back_off
from vedette.db.project import Project
from vedette.db.tables import Row, llm_calls, workflow_runs
from vedette.evaluators.llm.answers import keep_answer
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.checkpoints import redacted

LONGEST_JOB = timedelta(days=1)
_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=30), timedelta(minutes=15)
_RUN = workflow_runs.c


def note_job(connection: sa.Connection, run_id: int, call_id: int, job_id: str, now: datetime) -> None:
    """It needs no lease: the run may have been cancelled while its job was being started."""
    due_at = sa.case((_RUN.ended_at.is_(None), _RUN.due_at), else_=sa.literal(now, _RUN.due_at.type))
    connection.execute(workflow_runs.update().filter_by(id=run_id).values(job_call_id=call_id, due_at=due_at))
    connection.execute(llm_calls.update().filter_by(id=call_id).values(background_id=job_id))


def cancel_job(project: Project, run_id: int) -> None:
    """For a run that has ended. Doing it twice does no harm."""
    other = workflow_runs.alias("other")
    is_wanted = sa.exists().where(other.c.job_call_id == llm_calls.c.id, other.c.ended_at.is_(None))
    unwanted = (
        sa.select(_RUN.workflow, _RUN.attempts, _RUN.ended_at, *llm_calls.c["id", "model", "step", "background_id"])
        .join_from(workflow_runs, llm_calls, llm_calls.c.id == _RUN.job_call_id)
        .where(_RUN.id == run_id, _RUN.ended_at.is_not(None), llm_calls.c.status == CallStatus.STARTED, ~is_wanted)
    )
    with project.database.read() as connection:
        job = connection.execute(unwanted).first()
    ending = workflow_runs.update().where(_RUN.id == run_id, _RUN.ended_at.is_not(None))
    ending, now = ending.values(due_at=None, last_error=None), project.now()
    if job:
        answer = _cancelled(project, job)
        if answer.status != CallStatus.STARTED:
            keep_answer(project, job.id, without_secrets(project, answer), None)
        elif now < job.ended_at + LONGEST_JOB:
            due_at = answer.retry_after or now + back_off(job.attempts + 1, _FIRST_RETRY, _LONGEST_RETRY)
            error = project.safe_message(f"It is cancelled, but its background job is not yet. {answer.error}")
            ending = ending.values(due_at=due_at, attempts=job.attempts + 1, last_error=error)
    project.keep(lambda connection: connection.execute(ending))


def without_secrets(project: Project, answer: Answer) -> Answer:
    output = answer.output and orjson.dumps(redacted(orjson.loads(answer.output), project.file.secrets)).decode()
    return replace(answer, output=output)


def _cancelled(project: Project, job: Row) -> Answer:
    if (model := _model_of(project.config, job)) is None:
        return Answer(CallStatus.STARTED, error=f"The model `{job.model}` is no longer in the config.")

    from vedette.evaluators.llm.background import Jobs  # most runs need no client
    from vedette.evaluators.llm.client import SHORT_TIMEOUT

    return Jobs(model, SHORT_TIMEOUT, project.now()).cancel(job.background_id)


def _model_of(config: Config, job: Row) -> ModelConfig | None:
    """The config may have been edited since. Any model on the job's server will do, and the step's own is likeliest."""
    of_step = []
    if workflow := config.workflows.get(job.workflow):
        steps = [step for step in workflow.steps if step.name == job.step.partition("/")[0]]
        of_step = [model for step in steps for own in step.models() if (model := own or workflow.model or config.model)]
    named = [model for model in (*of_step, *config.models()) if model.name == job.model]
    return next(iter([*named, *of_step]), None)
