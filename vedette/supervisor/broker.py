"""Celery's queue, which is two tables in the project's PostgreSQL database."""

import os
import time
from importlib.util import find_spec

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.errors import UsageError
from vedette.db.database import Database, DatabaseUnavailable, advisory_lock, database_url
from vedette.supervisor.news import Complaints

# Celery obeys this variable over any setting. Dagster stores its name and never its value, which holds a password.
BROKER_VARIABLE = "CELERY_BROKER_URL"
# What a process is to the cluster. The config cannot tell, since `dagster dev` reads the same file.
ROLE_VARIABLE, LAUNCHER, WORKER = "VEDETTE_CELERY_ROLE", "launcher", "worker"
TAKEN_WITHIN_SECONDS = 60
CELERY_SETTINGS = {
    "broker_transport_options": {"max_retries": 3, "pool_pre_ping": True},
    "task_ignore_result": True,
    # A worker that returns after a long absence drops the stale runs unread. The margin is for clocks that differ.
    "task_annotations": {"*": {"expires": 10 * TAKEN_WITHIN_SECONDS}},
    # Together these keep a busy worker from reserving a run that an idle one could take.
    "task_acks_late": True,
    "worker_prefetch_multiplier": 1,
    # A new process for each run loads the definitions of the config as it is then.
    "worker_max_tasks_per_child": 1,
}


def role() -> str | None:
    return os.environ.get(ROLE_VARIABLE)


def broker_url(file: ConfigFile) -> str:
    return f"sqla+{database_url(file).render_as_string(hide_password=False)}"


def require_celery() -> None:
    if find_spec("dagster_celery") is None:
        raise UsageError(
            "`runs_on: celery` needs the extra `celery`. Install it with `pip install '.[celery]'` in a clone."
        )


def create_queue(file: ConfigFile, database: Database) -> None:
    """Celery would do this by itself, but fails when two processes do so at once."""
    require_celery()
    from kombu import Connection

    with database.write() as connection, Connection(broker_url(file)) as broker:
        advisory_lock(connection, "celery")
        broker.default_channel.queue_declare("dagster")


class QueueKeeper:
    """Deletes the messages that were taken, which Celery keeps for ever, and tells when none are taken."""

    def __init__(self) -> None:
        self._oldest: int | None = None
        self._since = 0.0
        self._complaints = Complaints()

    def look(self, database: Database) -> None:
        try:
            with database.write() as connection:
                connection.execute(sa.text("SET LOCAL search_path TO DEFAULT"))  # as Celery has it
                connection.execute(sa.text("DELETE FROM kombu_message WHERE NOT visible"))
                oldest = connection.scalar(sa.text("SELECT min(id) FROM kombu_message"))
        except DatabaseUnavailable:
            return  # the news says so
        if oldest is None or oldest != self._oldest:
            self._oldest, self._since = oldest, time.monotonic()
            self._complaints.clear()
        elif time.monotonic() - self._since > TAKEN_WITHIN_SECONDS:
            self._complaints.tell("No Celery worker has taken a run for a minute. Start one: vedette celery-worker")
