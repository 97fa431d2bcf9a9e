"""`vedette worker`: every stage drains its queue side by side, until a signal."""

import logging
import signal
import threading
import time
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from vedette.analytics.marts import build_marts, marts_are_stale, marts_path
from vedette.config.load import ConfigFile, load_config
from vedette.core.clock import Clock
from vedette.core.domain import Stage
from vedette.core.errors import ConfigSuperseded, VedetteError
from vedette.core.text import rough_duration
from vedette.db.config_in_force import digest_in_force
from vedette.db.database import DatabaseUnavailable
from vedette.db.project import Project
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.engine.timers import record_clock, stop_when_due, watch_clock
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, uses_local_judge
from vedette.health.heartbeat import beat
from vedette.queues.worker_pool import DrainOptions
from vedette.retention.sweeper import sweep
from vedette.supervisor.edits import Edits
from vedette.supervisor.news import Complaints, News
from vedette.web.webhooks.server import HookServer

log = logging.getLogger(__name__)
_LOOK_ROUND_SECONDS = 2
_MARTS_LOOK_SECONDS, _MARTS_AT_MOST_EVERY_SECONDS = 30, 300
_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_OUTAGE = "{} The worker keeps trying."
_LONG_GAP = timedelta(minutes=10)
_SUPERSEDED = "Another process put a different config in force. This worker waits until its own file is edited."


class Worker:
    def __init__(self, config_path: Path, clock: Clock, *, builds_marts: bool) -> None:
        self._file = load_config(config_path)
        self._clock = clock
        self._builds_marts = builds_marts
        self._stop = threading.Event()
        self._options = DrainOptions()
        self._news = News()
        self._edits, self._setbacks = Edits(self._put_in_force), Complaints()
        self._has_worked = False
        self._looked_at = (clock(), time.monotonic())

    def run(self, webhook_host: str | None, webhook_port: int | None) -> None:
        for number in _SIGNALS:
            signal.signal(number, self._pool)
        self._put_in_force(self._file)  # a database that cannot be used at the start is more likely a mistake
        with HookServer(self._file, webhook_host, webhook_port) as hooks:
            while not self._stop.is_set():
                try:
                    self._work(hooks)
                except DatabaseUnavailable as error:
                    self._sit_out(_OUTAGE.format(error), hooks)
                except ConfigSuperseded:
                    self._sit_out(_SUPERSEDED, hooks)
        log.info("Stopped")

    def _pool(self, *_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        self._stop.set()
        self._options.stop.set()

    def _sit_out(self, setback: str, hooks: HookServer) -> None:
        if self._reload(hooks):
            return
        self._setbacks.tell(setback)
        if setback == _SUPERSEDED:
            hooks.stand_by()  # it could store no event
        self._stop.wait(_LOOK_ROUND_SECONDS)

    def _work(self, hooks: HookServer) -> None:
        """Drains every stage, until a signal, an edit of the config or a fault of the database."""
        # Two workers with different files would otherwise take the database from each other for ever.
        opening = open_project(self._file, self._clock, may_replace=False)
        with opening as project, ThreadPoolExecutor(len(Stage) + 2) as pool, ExitStack() as ending:
            with project.write() as connection:  # a database that is full or read-only opens all the same
                record_clock(connection, project)
            self._greet()
            options = self._options = DrainOptions(stays=True)
            ending.callback(options.stop.set)
            running: list[Future[Any]] = [
                pool.submit(drain_stage, project, stage, project.names_in(stage, stays=True), options)
                for stage in Stage
            ]
            running.append(pool.submit(project.database.listen, options.stop))
            if self._builds_marts:
                running.append(pool.submit(self._keep_marts, project, options))
            try:
                while not self._stop.is_set() and not self._reload(hooks):
                    self._look_round(project, hooks)
                    for ended in wait(running, _LOOK_ROUND_SECONDS, FIRST_EXCEPTION).done:
                        ended.result()
            except DatabaseUnavailable as error:
                self._setbacks.tell(_OUTAGE.format(error))  # at once, since each stage may wait for a lock in turn
                raise
            if self._stop.is_set():
                log.info("Finishing the work in hand")
        for stage in running:
            with suppress(ConfigSuperseded):  # by this worker's own reload
                stage.result()

    def _greet(self) -> None:
        log.info("Working again" if self._has_worked else "The worker is running. Ctrl-C stops it.")
        if not self._has_worked and uses_local_judge(self._file.config):
            log.info(LOCAL_JUDGE_NOTICE)
        self._has_worked = True
        self._setbacks.clear()

    def _look_round(self, project: Project, hooks: HookServer) -> None:
        with project.database.read() as connection:
            if digest_in_force(connection) != self._file.digest:
                raise ConfigSuperseded
        hooks.follow(self._file)
        self._notice_a_jump()
        watch_clock(project)
        beat(project)
        stop_when_due(project)
        sweep(project, seconds=0.5)
        self._news.tell(project)

    def _notice_a_jump(self) -> None:
        (then, ticks), self._looked_at = self._looked_at, (self._clock(), time.monotonic())
        gap = self._looked_at[0] - then - timedelta(seconds=self._looked_at[1] - ticks)
        if gap > _LONG_GAP:
            distance = rough_duration(gap.total_seconds())
            log.warning("The clock has gone forward by %s, or the machine slept. What fell due is done once.", distance)

    def _put_in_force(self, file: ConfigFile) -> None:
        with open_project(file, self._clock):
            pass

    def _reload(self, hooks: HookServer) -> bool:
        """Whether the file has been edited into another config, which is now in force."""
        edited = self._edits.latest(self._file)
        if is_edited := edited.digest != self._file.digest:
            log.info("The config changed; reloading")
            self._file = edited
            hooks.follow(edited)
        return is_edited

    def _keep_marts(self, project: Project, options: DrainOptions) -> None:
        """The file's age is the turn, so of several workers on a machine one builds."""
        path, failed_at = marts_path(project), 0.0
        while not options.stop.wait(_MARTS_LOOK_SECONDS):
            built_at = max(path.stat().st_mtime if path.exists() else 0, failed_at)
            try:
                if time.time() - built_at > _MARTS_AT_MOST_EVERY_SECONDS and marts_are_stale(project):
                    for fault in build_marts(project).faults:
                        log.warning("%s", fault)
            except VedetteError as error:
                failed_at = time.time()
                log.warning("The marts were not built. %s", error)
