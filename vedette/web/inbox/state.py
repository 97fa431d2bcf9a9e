"""What lasts from one request to the next."""

import logging
import threading
from collections.abc import Callable

import sqlalchemy as sa

from vedette.config.includes import included_names
from vedette.config.last_good import load_last_good
from vedette.config.load import ConfigFile, load_config
from vedette.core.clock import Clock
from vedette.core.errors import VedetteError
from vedette.core.problem import CONFIG, Problem
from vedette.db.config_in_force import digest_in_force
from vedette.db.project import Project
from vedette.engine.startup import open_project
from vedette.health.config import refused_edit
from vedette.health.problems import problems_in
from vedette.operations.compare import run_trial
from vedette.web.inbox.kept import Kept
from vedette.web.server import Follower

log = logging.getLogger(__name__)


class Inbox(Follower):
    """Safe to call from several threads."""

    def __init__(self, file: ConfigFile, clock: Clock, *, is_exposed: bool, dagster_url: str | None) -> None:
        super().__init__(file, clock)
        self.is_exposed = is_exposed  # it listens beyond loopback
        self.dagster_url = dagster_url
        self._looking = threading.Lock()
        self._seen = self._fingerprint()
        self.refusal: Problem | None = None  # of the latest edit
        self._refused: list[object] | None = None
        self._tasks: dict[str, threading.Thread] = {}
        self.notes = Kept[tuple[str, list[str]]]()  # their tone, and what the page after a change is to say
        self.pasted = Kept[str]()  # webhooks' addresses, while their form is shown again

    def current(self) -> Project:
        """The project under the latest good config."""
        with self._looking:
            fingerprint, path = self._fingerprint(), self.project.file.path
            if fingerprint != self._refused:
                self.refusal = None
            if fingerprint != self._seen:
                try:
                    edited = load_config(path)
                    self._seen = fingerprint  # not for an invalid one, whose mistake may be in a file that is new
                    with open_project(edited, self.project.clock):
                        self.follow(edited)
                    self.refusal = None
                except VedetteError as error:  # an edit that cannot be put in force leaves the last one running
                    self.refusal, self._refused = refused_edit(self.project, error), fingerprint
            self._follow_others()
            return self.project

    def problems(self, connection: sa.Connection, project: Project) -> list[Problem]:
        """An edit may be valid and yet refused, as when its database cannot be reached."""
        found, refusal = problems_in(connection, project), None if project.config.member else self.refusal
        return [refusal, *(each for each in found if each.stage != CONFIG)] if refusal else found

    def _follow_others(self) -> None:
        with self.project.database.read() as connection:
            is_superseded = digest_in_force(connection) != self.project.file.digest
        if is_superseded:
            self.follow(load_last_good(self.project.file.path))
            self.refusal = None

    def start_task(self, name: str, work: Callable[[], object]) -> None:
        """Work that outlasts a request. It is all under leases, so the process may end at any moment."""

        def attempt() -> None:
            try:
                work()
            except VedetteError as error:
                log.warning("The inbox could not finish %s: %s", name, error)

        with self._looking:
            if not self.is_busy_with(name):
                self._tasks[name] = threading.Thread(target=attempt, name=name, daemon=True)
                self._tasks[name].start()

    def is_busy_with(self, name: str) -> bool:
        return name in self._tasks and self._tasks[name].is_alive()

    def start_trial(self, project: Project, backfill_ids: list[int]) -> None:
        self.start_task(f"trial {backfill_ids[-1]}", lambda: run_trial(project, backfill_ids, report=lambda line: None))

    def is_trying(self, backfill_id: int) -> bool:
        return self.is_busy_with(f"trial {backfill_id}")

    def _fingerprint(self) -> list[object]:
        file = self.project.file
        try:
            found = [
                (file.folder / name).stat()
                for name in (file.path.name, *included_names(file.path, file.config.include))
            ]
        except OSError:
            return []
        return [(status.st_ino, status.st_mtime_ns, status.st_size) for status in found]
