"""Keeps a Celery worker running for a project, while this machine's config is the one in force."""

import logging
import signal
import threading
from pathlib import Path

from vedette.config.last_good import load_last_good
from vedette.config.load import ConfigFile, load_config
from vedette.core.errors import ConfigSuperseded, UsageError, VedetteError
from vedette.db.database import DatabaseUnavailable
from vedette.engine.startup import open_project
from vedette.supervisor.broker import create_queue, require_celery
from vedette.supervisor.news import Complaints
from vedette.supervisor.services import Service, celery_service

log = logging.getLogger(__name__)
_LOOKS_EVERY_SECONDS = 3
_NOT_IN_FORCE = (
    "This config is not the one in force, so this worker takes no runs yet. "
    "Give it the same config and variables as `vedette up`, and see that `up` is running."
)


class CeleryWorker:
    def __init__(self, config_path: Path, runs: int) -> None:
        self._path = config_path
        self._runs = runs
        self._service: Service | None = None
        self._serves: tuple[str, str | None] | None = None
        self._complaints = Complaints()

    def run(self) -> None:
        _require_cluster(load_config(self._path))
        require_celery()
        stop = threading.Event()
        for signal_number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(signal_number, lambda *_: stop.set())
        try:
            while not stop.is_set():
                self._look()
                stop.wait(_LOOKS_EVERY_SECONDS)
        finally:
            self._rest()
            log.info("Stopped")

    def _look(self) -> None:
        try:
            self._serve(load_last_good(self._path))
        except DatabaseUnavailable as error:
            self._complaints.tell(str(error))
            self._rest()  # so that Celery returns with new connections
        except VedetteError as error:
            self._complaints.tell(_NOT_IN_FORCE if isinstance(error, ConfigSuperseded) else str(error))
            self._rest()
        else:
            self._complaints.clear()

    def _serve(self, file: ConfigFile) -> None:
        _require_cluster(file)
        if self._service and self._service.has_died():
            log.warning("Celery stopped, and is started again. Its last words:\n%s", self._service.last_words())
            self._service = None
        if self._serves != (file.digest, file.config.database):
            self._rest()
        with open_project(file, may_replace=False) as project:
            if self._service is None:
                create_queue(file, project.database)
                self._service, self._serves = celery_service(file, self._runs), (file.digest, file.config.database)
                self._service.start()
                log.info("Taking runs, %d at once. Celery's log: %s", self._runs, self._service.log_path)
        self._service.limit_log()

    def _rest(self) -> None:
        if self._service:
            log.info("Finishing the runs in hand")
            self._service.stop()
        self._service = None


def _require_cluster(file: ConfigFile) -> None:
    if file.config.runs_on != "celery":
        raise UsageError(f"{file.path.name} sends no runs to Celery. Add `runs_on: celery`, or use `vedette worker`.")
