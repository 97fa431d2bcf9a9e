"""A backfill's batches: their questions, within the provider's limits, and a result for every request that they had."""

from __future__ import annotations

import uuid
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

import orjson
import sqlalchemy as sa

from vedette.core.domain import JobState
from vedette.core.text import digest
from vedette.db.database import advisory_lock
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.db.tables import Row, backfills, llm_calls, provider_jobs
from vedette.evaluators.evaluations import wake_for_batch
from vedette.evaluators.judge.base import Judge
from vedette.evaluators.llm.answers import Call, record_answers
from vedette.evaluators.llm.base import Answer, BatchFault, CallStatus, Messages
from vedette.evaluators.llm.calls import Asker, question_to
from vedette.evaluators.llm.prices import BATCH_SHARE

if TYPE_CHECKING:
    from vedette.evaluators.llm.batch_api import BatchApi, RemoteBatch

MOST_REQUESTS = 50_000
MOST_BYTES = 190_000_000
_FRAME_BYTES = 2000  # of a line: the verdict's schema and the envelope
_ANSWERS_AT_ONCE = 100
_QUEUE_IS_FULL = "token_limit_exceeded"


def server_digest(judge: Judge) -> str:
    return digest(judge.model and judge.model.base_url.rstrip("/"))


class Filler:
    """Adds questions to a backfill's next batch. The caller has the turn."""

    def __init__(self, project: Project, backfill: Row, judge: Judge) -> None:
        self._project, self._backfill, self._judge = project, backfill, judge
        self._own = {"backfill_id": backfill.id, "judge_digest": digest(judge.identity), "state": JobState.FILLING}

    def order(self, connection: sa.Connection, evaluation: Row, messages: Messages) -> int:
        """The job that will bring the answer, which may be one that already has the question."""
        question = question_to(self._judge, messages)
        ordered = sa.select(sa.func.max(llm_calls.c.provider_job_id)).where(
            llm_calls.c.question_hash == question.hash, llm_calls.c.status == CallStatus.STARTED
        )
        if job_id := connection.scalar(ordered):
            return int(job_id)
        columns = {"watch": evaluation.watch, "evaluation_id": evaluation.id}
        is_confirmed = self._backfill.confirmed_at is not None
        call_id = Asker(self._project, columns, None, is_confirmed, BATCH_SHARE).log(connection, question).id
        size = len(orjson.dumps([messages, self._judge.identity])) + _FRAME_BYTES
        job_id = self._grow(connection, size) or self._open(connection, evaluation, size)
        connection.execute(llm_calls.update().where(llm_calls.c.id == call_id).values(provider_job_id=job_id))
        return job_id

    def _grow(self, connection: sa.Connection, size: int) -> int | None:
        jobs = provider_jobs.c
        newest = sa.select(sa.func.max(jobs.id)).select_from(provider_jobs).filter_by(**self._own).correlate(None)
        growing = provider_jobs.update().where(
            jobs.id == newest.scalar_subquery(),
            jobs.requests < (self._backfill.batch_size or MOST_REQUESTS),
            jobs.bytes + size <= MOST_BYTES,
        )
        growing = growing.values(requests=jobs.requests + 1, bytes=jobs.bytes + size)
        job_id: int | None = connection.scalar(growing.returning(jobs.id))
        return job_id

    def _open(self, connection: sa.Connection, evaluation: Row, size: int) -> int:
        new = provider_jobs.insert().values(
            **self._own,
            kind="batch",
            key=uuid.uuid4().hex,
            server_digest=server_digest(self._judge),
            requests=1,
            bytes=size,
            created_at=self._project.now(),
            due_at=evaluation.due_at,  # so the drain that fills it also submits it
        )
        job_id: int = connection.execute(new.returning(provider_jobs.c.id)).scalar_one()
        return job_id


def collect(project: Project, lease: Lease, api: BatchApi, remote: RemoteBatch) -> Counter[str]:
    """An expired or a cancelled batch can hold paid answers too."""
    counts: Counter[str] = Counter()
    is_lost = False
    for file_id in remote.file_ids:
        try:
            counts["answers"] += _record(project, lease, api.results(file_id))
        except BatchFault as fault:
            if fault.status != 404:
                raise
            is_lost = True
    if is_lost:  # whether to pay for these again is a person's decision
        lost = Answer(CallStatus.OUTAGE, error="The provider no longer has the batch's results.", timed_out=True)
        end_job(project, lease, lost, JobState.ABANDONED)
    elif remote.status == "cancelled":
        end_job(project, lease, Answer(CallStatus.OUTAGE, error="The batch was cancelled."), JobState.ABANDONED)
    elif remote.status == "failed":
        end_job(project, lease, _rejection(project, lease, remote))
    elif remote.status == "expired":
        end_job(project, lease, Answer(CallStatus.OUTAGE, error="The batch expired before this request ran."))
    else:  # it may have been billed, so it uses up an attempt
        end_job(project, lease, Answer(CallStatus.UNUSABLE, error="The batch's results do not mention this request."))
    return counts


def end_job(project: Project, lease: Lease, for_the_rest: Answer, state: JobState = JobState.ENDED) -> None:
    """Gives each request that has no answer this one, and wakes the evaluations that waited."""
    _record(project, lease, ((call_id, for_the_rest) for call_id in _call_ids(project, lease)))
    error = project.safe_message(for_the_rest.error) if state == JobState.ABANDONED else None
    with project.database.write() as connection:
        advisory_lock(connection, provider_jobs.name)
        lease.finish(connection, state=state, ended_at=project.now(), due_at=None, last_error=error)
        wake_for_batch(connection, lease.row.id)


def withdraw_erased(project: Project, lease: Lease) -> int:
    """Takes the requests that `forget` has blanked out of an unsent batch, and gives how many are left."""
    erased = (llm_calls.c.provider_job_id == lease.row.id) & llm_calls.c.erased.is_not(None)
    with project.database.read() as connection:
        call_ids: list[int] = list(connection.scalars(sa.select(llm_calls.c.id).where(erased)))
    unsent = Answer(CallStatus.OUTAGE, error="Its text was forgotten before the batch was sent.")
    _record(project, lease, ((call_id, unsent) for call_id in call_ids))
    with project.database.write() as connection:
        leaving = llm_calls.update().where(erased, llm_calls.c.status != CallStatus.STARTED)
        connection.execute(leaving.values(provider_job_id=None))
        own = sa.select(sa.func.count()).where(llm_calls.c.provider_job_id == lease.row.id)
        left = connection.execute(own).scalar_one()
        lease.update(connection, requests=left)
    return left


def _rejection(project: Project, lease: Lease, remote: RemoteBatch) -> Answer:
    """Nothing in a batch that did not validate has run. Only the lines at fault use up an attempt."""
    said = f"The provider rejected the batch: {next((error.message for error in remote.errors), 'it gave no reason')}"
    if any(error.code == _QUEUE_IS_FULL for error in remote.errors):
        with project.database.write() as connection:
            halving = backfills.update().filter_by(id=lease.row.backfill_id)
            connection.execute(halving.values(batch_size=max(lease.row.requests // 2, 1)))
        return Answer(CallStatus.OUTAGE, error=said)
    lines = dict(enumerate(_call_ids(project, lease), 1))
    at_fault = [
        (
            lines[error.line],
            Answer(CallStatus.UNUSABLE, error=f"The provider rejected this request: {error.message}", cost_usd=0.0),
        )
        for error in remote.errors
        if error.line is not None and error.line in lines
    ]
    _record(project, lease, at_fault)
    return Answer(CallStatus.OUTAGE, error=said) if at_fault else Answer(CallStatus.UNUSABLE, error=said, cost_usd=0.0)


def _call_ids(project: Project, lease: Lease) -> list[int]:
    """In the order of the file's lines."""
    own = sa.select(llm_calls.c.id).where(llm_calls.c.provider_job_id == lease.row.id).order_by(llm_calls.c.id)
    with project.database.read() as connection:
        return list(connection.scalars(own))


def _record(project: Project, lease: Lease, answers: Iterable[tuple[int, Answer]]) -> int:
    """Stores them as they arrive. A second copy of an answer changes nothing."""
    stream: Iterator[tuple[int, Answer]] = iter(answers)
    recorded = 0
    while chunk := dict(islice(stream, _ANSWERS_AT_ONCE)):
        unanswered = sa.select(llm_calls.c.id).where(
            llm_calls.c.id.in_(chunk),
            llm_calls.c.provider_job_id + 0 == lease.row.id,
            llm_calls.c.status == CallStatus.STARTED,
        )
        with project.database.write() as connection:
            advisory_lock(connection, provider_jobs.name)
            calls = [Call(row.id, chunk[row.id]) for row in connection.execute(unanswered)]
            record_answers(connection, project, calls)
        recorded += sum(call.answer.status == CallStatus.OK for call in calls)
    return recorded
