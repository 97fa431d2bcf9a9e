"""The part of `up` that works without waiting for Dagster: it takes pushed events, and carries each change on.

A tick and a run take seconds, and a run that waits for a model is one that does not poll.
"""

import logging
import os
import threading
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from typing import Any

from vedette.config.load import ConfigFile
from vedette.core.domain import MEMBER_STAGES, WATCH_STAGES, Stage
from vedette.core.errors import ConfigSuperseded
from vedette.core.names import MEMBERS
from vedette.db.database import DatabaseUnavailable
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.queues.worker_pool import DrainOptions
from vedette.supervisor.news import Complaints

log = logging.getLogger(__name__)
CARRIED_STAGES = (*WATCH_STAGES, Stage.WORKFLOWS)
CARRIER_VARIABLE = "VEDETTE_CARRIER"  # set for the Dagster processes of an `up` that has one
_PAUSE_SECONDS = 1


def has_carrier() -> bool:
    return bool(os.environ.get(CARRIER_VARIABLE))


class Carrier(threading.Thread):
    def __init__(self, file: ConfigFile) -> None:
        super().__init__(name="carrier")
        self._file = file
        self._options = DrainOptions()
        self._is_ending = threading.Event()
        self._faults = Complaints()

    def follow(self, file: ConfigFile) -> None:
        """It finishes the work in hand, and goes on under this config."""
        self._file = file
        self._options.stop.set()

    def ask_to_stop(self) -> None:
        self._is_ending.set()
        self._options.stop.set()

    def run(self) -> None:
        while True:
            # In this order, no request to stop or to follow is missed.
            options = self._options = DrainOptions(stays=True, only_pushed=True)
            if self._is_ending.is_set():
                return
            file = self._file
            try:
                _drain(file, options)
            except (ConfigSuperseded, DatabaseUnavailable):
                pass  # the supervisor follows an edit, and tells of an outage
            except BaseException as error:  # even a plugin's exit, since nothing else would judge or send
                cause = file.secrets.redact_error(f"{type(error).__name__}: {error}")
                self._faults.tell(f"Judging and sending stopped, and are started again. {cause}")
            if file is self._file:
                self._is_ending.wait(_PAUSE_SECONDS)


def _drain(file: ConfigFile, options: DrainOptions) -> None:
    if file.config.runs_on == "celery":  # its workers do everything
        options.stop.wait()
        return
    named = {stage: [*file.config.names_in(stage)] for stage in CARRIED_STAGES}
    named[Stage.MIRROR] = [name for name, source in file.config.sources.items() if source.webhook]
    for stage in MEMBER_STAGES:  # a member who adds a watch waits for its first poll
        named.setdefault(stage, []).append(MEMBERS)
    with open_project(file, may_replace=False) as project, ThreadPoolExecutor(len(named) + 2) as pool:
        running: list[Future[Any]] = [pool.submit(drain_stage, project, *each, options) for each in named.items()]
        running.append(pool.submit(project.database.listen, options.stop))
        running.append(pool.submit(options.stop.wait))  # a project may have nothing to drain
        wait(running, return_when=FIRST_EXCEPTION)
        options.stop.set()
    for each in running:
        each.result()
