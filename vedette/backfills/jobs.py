"""One batch at the provider: submitted once, polled, and copied home."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import timedelta
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from vedette.backfills.batches import collect, end_job, server_digest, withdraw_erased
from vedette.backfills.request import model_named, thaw
from vedette.backfills.rows import find_backfill
from vedette.core.clock import back_off
from vedette.core.domain import BATCHES, JobState
from vedette.core.text import digest
from vedette.db.database import advisory_lock
from vedette.db.leases import Lease
from vedette.db.tables import llm_calls, provider_jobs
from vedette.evaluators.llm.base import Answer, BatchFault, CallStatus, Messages
from vedette.queues.worker_pool import WorkerPool

if TYPE_CHECKING:
    from vedette.evaluators.llm.batch_api import RemoteBatch

_SHORTEST_POLL, _LONGEST_POLL = timedelta(seconds=2), timedelta(minutes=10)
_FIRST_RETRY = timedelta(seconds=5)
# Beyond the request's timeout, for the provider to show a new batch in its list.
_LISTING_LAG = timedelta(minutes=1)
_AT_PROVIDER = (JobState.SUBMITTING, JobState.RUNNING)
_LINES_AT_ONCE = 500


def attend(pool: WorkerPool, lease: Lease) -> None:
    project = pool.project
    try:
        _Job(pool, lease).attend()
    except BatchFault as fault:
        attempts = lease.row.attempts + 1
        due_at = fault.retry_after or project.now() + back_off(attempts, _FIRST_RETRY, _LONGEST_POLL)
        with project.database.write() as connection:
            lease.finish(connection, due_at=due_at, attempts=attempts, last_error=project.safe_message(fault))
        pool.count(BATCHES, outages=1)


class _Job:
    def __init__(self, pool: WorkerPool, lease: Lease) -> None:
        from vedette.evaluators.judge.model import ModelJudge
        from vedette.evaluators.llm.batch_api import BatchApi

        self._pool, self._project, self._lease, self._job = pool, pool.project, lease, lease.row
        with self._project.database.read() as connection:
            self._backfill = find_backfill(connection, self._job.backfill_id)
        model = model_named(self._project.config, self._backfill.watch, self._backfill.model)
        assert model, "only the jobs of watches with a model are claimed"
        self._judge = ModelJudge(model, thaw(self._backfill.brief).extract)
        self._api = BatchApi(self._judge, self._project.clock)
        self._settling_time = max(model.timeout, self._project.config.lease) + _LISTING_LAG

    def attend(self) -> None:
        if self._job.state not in _AT_PROVIDER:
            self._submit()
            return
        try:
            if self._job.server_digest != server_digest(self._judge):
                raise BatchFault(
                    "The batch is at another server than `base_url:` names now. Put the old one back.", 404
                )
            remote = self._api.get(self._job.remote_id) if self._job.remote_id else self._api.find(self._job.key)
        except BatchFault as fault:
            if not (self._backfill.cancelled_at and fault.status == 404):
                raise
            self._abandon("The backfill was cancelled, and its batch could not be found.", may_be_billed=True)
            return
        if remote:
            self._follow(remote)
        elif self._project.now() < (certain_at := self._job.submitted_at + self._settling_time):
            self._finish(due_at=certain_at)  # the request that creates it may still be on its way
        else:
            self._submit()

    def _submit(self) -> None:
        job = self._job
        if job.state == JobState.FILLING:
            with self._project.write() as connection:
                advisory_lock(connection, provider_jobs.name)
                self._lease.update(connection, state=JobState.PREPARED)
        if self._backfill.cancelled_at:
            self._abandon("The backfill was cancelled.")
        elif job.judge_digest != digest(self._judge.identity):
            changed = Answer(CallStatus.OUTAGE, error="The model's settings changed before the batch was sent.")
            end_job(self._project, self._lease, changed)
        elif self._backfill.batch_size and self._has_one_ahead():
            self._finish(due_at=self._project.now() + _LISTING_LAG)
        elif not withdraw_erased(self._project, self._lease):
            end_job(self._project, self._lease, Answer(CallStatus.OUTAGE, error="Nothing was left to send."))
        else:
            try:
                self._create()
            except BatchFault as fault:
                if fault.status not in (400, 404, 405, 413, 422, 501):
                    raise
                self._abandon(f"{fault} If this server has no Batch API, run the backfill without --batch.")

    def _create(self) -> None:
        file_id = self._api.upload(self._requests())
        # Creation is not idempotent, so from here on the list of batches is searched before another try.
        self._note(state=JobState.SUBMITTING, input_file_id=file_id, submitted_at=self._project.now())
        try:
            remote = self._api.create(file_id, self._job.key)
        except BatchFault as fault:
            if fault.status in (401, 403, 429):
                self._note(state=JobState.PREPARED)
            raise
        self._pool.count(BATCHES, submitted=1)
        self._wait_for(remote, _SHORTEST_POLL)

    def _follow(self, remote: RemoteBatch) -> None:
        if remote.is_final:
            self._note(state=JobState.RUNNING, remote_id=remote.id, remote_status=remote.status)
            self._pool.count(BATCHES, collected=1, **collect(self._project, self._lease, self._api, remote))
            return
        if self._backfill.cancelled_at and remote.status in ("validating", "in_progress"):
            remote = self._api.cancel(remote.id)
        self._pool.count(BATCHES, polls=1)
        self._wait_for(remote, poll_interval(remote, self._project.now() - self._job.submitted_at, self._job.requests))

    def _wait_for(self, remote: RemoteBatch, interval: timedelta) -> None:
        known = {"remote_id": remote.id, "remote_status": remote.status, "finished_requests": remote.finished}
        self._finish(
            **known, state=JobState.RUNNING, due_at=self._project.now() + interval, attempts=0, last_error=None
        )

    def _requests(self) -> Iterator[tuple[int, Messages]]:
        own = sa.select(llm_calls.c.id, llm_calls.c.messages).where(llm_calls.c.provider_job_id == self._job.id)
        with self._project.database.read() as connection:
            for call in connection.execute(own.order_by(llm_calls.c.id).execution_options(yield_per=_LINES_AT_ONCE)):
                yield call.id, call.messages

    def _has_one_ahead(self) -> bool:
        """Once the provider's queue has been full, a backfill's batches go one by one."""
        jobs = provider_jobs.c
        ahead = sa.exists().where(
            jobs.backfill_id == self._backfill.id, jobs.id < self._job.id, jobs.ended_at.is_(None)
        )
        with self._project.database.read() as connection:
            return bool(connection.scalar(sa.select(ahead)))

    def _abandon(self, reason: str, *, may_be_billed: bool = False) -> None:
        answer = Answer(CallStatus.OUTAGE, error=reason, timed_out=may_be_billed)
        end_job(self._project, self._lease, answer, JobState.ABANDONED)

    def _note(self, **values: Any) -> None:
        with self._project.database.write() as connection:
            self._lease.update(connection, **values)

    def _finish(self, **values: Any) -> None:
        with self._project.database.write() as connection:
            self._lease.finish(connection, **values)


def poll_interval(remote: RemoteBatch, age: timedelta, requests: int) -> timedelta:
    """A quarter of its age, or half of the time that it needs at its pace so far, whichever is less."""
    interval = age / 4
    if 0 < remote.finished < requests:
        interval = min(interval, age * (requests - remote.finished) / remote.finished / 2)
    elif remote.finished or remote.status in ("finalizing", "cancelling"):
        interval = min(interval, timedelta(seconds=30))
    return min(max(interval, _SHORTEST_POLL), _LONGEST_POLL)
