"""Adds questions to a backfill's next batch, within the provider's limits. The caller has the turn."""

import uuid

import orjson
import sqlalchemy as sa

from vedette.core.domain import JobState
from vedette.core.text import digest
from vedette.db.project import Project
from vedette.db.tables import Row, llm_calls, provider_jobs
from vedette.evaluators.judge.base import Judge
from vedette.evaluators.llm.base import CallStatus, Messages
from vedette.evaluators.llm.calls import Asker, question_to
from vedette.evaluators.llm.prices import BATCH_SHARE

MOST_REQUESTS = 50_000
MOST_BYTES = 190_000_000
_FRAME_BYTES = 2000  # of a line: the verdict's schema and the envelope


def server_digest(judge: Judge) -> str:
    return digest(judge.model and judge.model.base_url.rstrip("/"))


class Filler:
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
