"""Vedette's runs and events in Dagster's storage."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
import sqlalchemy as sa
from dagster._core.storage.event_log import SqlEventLogStorage, SqliteEventLogStorage
from dagster._core.storage.event_log.schema import AssetCheckExecutionsTable as check_results
from dagster._core.storage.event_log.schema import SqlEventLogStorageTable as events

from vedette.assets.keys import DEFAULT_NAMES, Names

_RUNS_KEPT = 500
_PRUNED_AT_ONCE = 10  # more than a tick starts
_OUTSIDE_EVENTS_KEPT = 5000
_NO_RUN = ""


def latest_run(instance: dg.DagsterInstance, job: str, older_than: timedelta | None = None) -> dg.RunRecord | None:
    before = datetime.now(UTC) - older_than if older_than else None
    return next(iter(instance.get_run_records(dg.RunsFilter(job_name=job, created_before=before), limit=1)), None)


def prune_runs(instance: dg.DagsterInstance, names: Names = DEFAULT_NAMES, kept: int = _RUNS_KEPT) -> None:
    """Each run takes about 150 KB, and what it did stays in Vedette's own tables."""
    for job in (names.watch_job, names.marts_job):
        of_job = dg.RunsFilter(job_name=job)
        if (excess := instance.get_runs_count(of_job) - kept) > 0:
            for run in instance.get_runs(of_job, limit=min(excess, _PRUNED_AT_ONCE), ascending=True):
                delete_run(instance, run.run_id)


def delete_run(instance: dg.DagsterInstance, run_id: str) -> None:
    """Dagster itself leaves behind the results of the run's checks and, on SQLite, the run's file."""
    instance.delete_run(run_id)
    storage = instance.event_log_storage
    if isinstance(storage, SqlEventLogStorage):
        with storage.index_connection() as connection:
            connection.execute(check_results.delete().where(check_results.c.run_id == run_id))
    if isinstance(storage, SqliteEventLogStorage):
        for ending in ("", "-wal", "-shm"):
            Path(storage.path_for_shard(run_id) + ending).unlink(missing_ok=True)


def prune_events(instance: dg.DagsterInstance, names: Names = DEFAULT_NAMES, kept: int = _OUTSIDE_EVENTS_KEPT) -> None:
    """Those about work done outside Dagster. They belong to no run, and Dagster has no call that deletes them."""
    storage = instance.event_log_storage
    if not isinstance(storage, SqlEventLogStorage):
        return
    # An asset with nothing but failed checks is among no other events.
    outside = sa.union(*(sa.select(table.c.asset_key).filter_by(run_id=_NO_RUN) for table in (events, check_results)))
    with storage.index_connection() as connection:
        found: list[str] = list(connection.scalars(outside))
    keys = [each for each in found if (key := dg.AssetKey.from_db_string(each)) and names.owns(key)]
    ours = (events.c.run_id == _NO_RUN) & events.c.asset_key.in_(keys)
    surplus = sa.select(events.c.id).where(ours).order_by(events.c.id.desc()).offset(kept).limit(1).correlate(None)
    for connect in (storage.index_connection, lambda: storage.run_connection(_NO_RUN)):
        with connect() as connection:
            connection.execute(events.delete().where(ours, events.c.id <= surplus.scalar_subquery()))
    is_outside = (check_results.c.run_id == _NO_RUN) & check_results.c.asset_key.in_(keys)
    latest = sa.select(sa.func.max(check_results.c.id)).where(is_outside).correlate(None)
    old = check_results.delete().where(is_outside, check_results.c.id <= latest.scalar_subquery() - kept)
    with storage.index_connection() as connection:
        connection.execute(old.where(check_results.c.id.not_in(latest.group_by(check_results.c.asset_key))))
