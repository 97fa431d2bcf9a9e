"""Keeps Dagster running for a project, and follows the edits of its config."""

import fcntl
import logging
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from ipaddress import IPv4Address
from pathlib import Path

from vedette.config.load import ConfigFile, load_config
from vedette.core.clock import system_clock
from vedette.core.errors import ConfigSuperseded, UsageError, VedetteError
from vedette.db.config_in_force import digest_in_force
from vedette.db.database import Database, DatabaseUnavailable, database_url
from vedette.db.project import Project
from vedette.engine.startup import open_project
from vedette.engine.timers import watch_clock
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, start_download, uses_local_judge
from vedette.health.heartbeat import beat
from vedette.retention.sweeper import sweep
from vedette.supervisor.broker import QueueKeeper, create_queue
from vedette.supervisor.carrier import Carrier
from vedette.supervisor.edits import Edits
from vedette.supervisor.news import Complaints, News
from vedette.supervisor.services import LOOPBACK, Service, choose_port, dagster_services
from vedette.users.presence import has_members, is_anyone_a_member
from vedette.web.inbox.server import serving_inbox
from vedette.web.server import Follower
from vedette.web.webhooks.server import HookServer

log = logging.getLogger(__name__)
_NEWS_EVERY_SECONDS = 3
_START_WITHIN_SECONDS = 180
_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_NEXT_STEPS = """
Vedette is up. Lineage and runs: http://{host}:{port}/locations/vedette/asset-groups/vedette
The inbox, for alerts, decisions and charts: {inbox}
Matches appear below. What to do next, in another terminal:
  - Change a watched file, or edit {config}. Both are picked up.
  - vedette add URL "what matters"   watches a page, a feed, a GitHub repository or a Notion database
  - vedette alerts, vedette status and vedette explain ID   say what happened and why
Ctrl-C stops everything.
"""
_OPEN_UI = (
    "Warning: Dagster's UI has no login until `vedette token create` has made a token. Until then, whoever can "
    "reach it on {host} can read the matches and start runs. Make one, or keep it behind a firewall."
)
_SUPERSEDED = (
    "Another process put a different config in force, so nothing is judged or sent here. "
    "If the edit needs a new variable, export that and start `vedette up` again."
)
_CLUSTER = "Runs go to Celery. On each machine that is to take them: vedette celery-worker"
_LOCAL_FILES = "Any worker may read or write the files of {names}, so all of them need the same folders mounted."


_Wanted = tuple[str | None, int | None]  # a host and a port that overrule the config


class _Stopping(Exception):
    pass


def supervise(config_path: Path, host: IPv4Address, port: int | None, inbox: _Wanted, webhooks: _Wanted) -> None:
    file = load_config(config_path)
    _put_in_force(file)  # a database that cannot be used is reported here, and not by three processes
    if not host.is_loopback:
        log.warning(_OPEN_UI.format(host=host))
    # A socket's path is limited to about 100 bytes, so it cannot be in the state folder.
    with (file.state_folder / "up.lock").open("w") as lock, tempfile.TemporaryDirectory(prefix="vedette-") as sockets:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise UsageError("`vedette up` is running for this project already. Stop it first.") from None
        port = choose_port(str(host), port)
        dagster_url = f"http://{LOOPBACK if host.is_unspecified else host}:{port}"
        with HookServer(file, *webhooks) as hooks, serving_inbox(file, *inbox, dagster_url) as inbox_url:
            _Supervisor(file, Path(sockets) / "code", str(host), port, hooks).run(inbox_url)


def _put_in_force(file: ConfigFile) -> None:
    config = file.config
    if config.runs_on == "celery":
        with closing(Database(database_url(file))) as database:
            create_queue(file, database)
        log.info(_CLUSTER)
        names = [name for name, source in config.sources.items() if source.type == "files"]
        names += [name for name, destination in config.destinations.items() if destination.type == "file"]
        if names:
            log.warning(_LOCAL_FILES.format(names=", ".join(names)))
    with open_project(file):
        pass


class _Supervisor:
    def __init__(self, file: ConfigFile, code_socket: Path, host: str, port: int, hooks: HookServer) -> None:
        self._file = file
        self._hooks = hooks
        self._code_socket = code_socket
        self._host, self._port = host, port
        self._reached_at = LOOPBACK if IPv4Address(host).is_unspecified else host
        self._code, self._daemon, self._webserver = dagster_services(file, code_socket, host, port)
        self._shows_members = has_members(file)
        self._carrier = Carrier(file)
        self._stop = threading.Event()
        self._edits, self._setbacks = Edits(_put_in_force), Complaints()

    def run(self, inbox_url: str) -> None:
        for number in (*_SIGNALS, signal.SIGHUP):
            signal.signal(number, self._ask_to_stop)
        follower = Follower(self._file, system_clock)
        self._carrier.start()
        try:
            log.info("Starting Dagster")
            if uses_local_judge(self._file.config):
                start_download()
            self._start(self._code, self._webserver, self._daemon)
            log.info(
                _NEXT_STEPS.format(inbox=inbox_url, host=self._reached_at, port=self._port, config=self._file.path.name)
            )
            if uses_local_judge(self._file.config):
                log.info("%s\n", LOCAL_JUDGE_NOTICE)
            news, queue = News(), QueueKeeper()
            while not self._stop.wait(_NEWS_EVERY_SECONDS):
                held = self._file
                self._follow_config()
                self._revive()
                follower.follow(self._file)
                project = follower.project
                news.tell(project)
                with suppress(DatabaseUnavailable, ConfigSuperseded):  # a later turn goes on
                    if self._file is held:  # during a reload, the next edit may have come
                        self._tell_if_superseded(project)
                    self._show_members(project)
                    watch_clock(project)
                    beat(project)
                    sweep(project, seconds=0.5)
                if self._file.config.runs_on == "celery":
                    queue.look(project.database)
        except _Stopping:
            pass
        finally:
            self._carrier.ask_to_stop()
            _stop_all(self._daemon, self._webserver, self._code)
            if self._carrier.is_alive():
                log.info("Finishing the work in hand. Ctrl-C again ends it at once.")
            self._carrier.join()
            follower.close()
            log.info("Stopped")

    def _ask_to_stop(self, *_: object) -> None:
        for number in _SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        self._stop.set()

    def _start(self, *services: Service) -> None:
        """One after another, because the first to open Dagster's storage creates its tables."""
        for service in services:
            if service is self._code:
                self._code_socket.unlink(missing_ok=True)
            service.start()
            if service is self._code:
                self._wait_for(service, self._code_socket.exists)
            elif service is self._webserver:
                self._wait_for(service, self._is_serving)

    def _wait_for(self, service: Service, is_ready: Callable[[], bool]) -> None:
        deadline = time.monotonic() + _START_WITHIN_SECONDS
        while not is_ready():
            if self._stop.wait(0.1):
                raise _Stopping
            if service.has_died() or time.monotonic() > deadline:
                raise VedetteError(
                    f"Dagster's {service.name} did not start. From {service.log_path}:\n{service.last_words()}"
                )

    def _is_serving(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex((self._reached_at, self._port)) == 0

    def _follow_config(self) -> None:
        edited = self._edits.latest(self._file)
        self._hooks.follow(edited)
        if edited.digest == self._file.digest:
            return

        log.info("The config changed; reloading")
        self._carrier.follow(edited)
        is_moved = _webserver_settings(edited) != _webserver_settings(self._file)
        _stop_all(self._daemon, self._code, *([self._webserver] if is_moved else []))
        self._file = edited
        self._code, self._daemon, webserver = dagster_services(edited, self._code_socket, self._host, self._port)
        # The webserver notices a new code server by itself, so an open page stays alive.
        self._webserver = webserver if is_moved else self._webserver
        self._start(self._code, *([webserver] if is_moved else []), self._daemon)
        log.info("The new config is running")

    def _show_members(self, project: Project) -> None:
        """Once, for the first member's token. No watch of theirs changes the definitions after that."""
        if self._shows_members:
            return
        with project.database.read() as connection:
            self._shows_members = is_anyone_a_member(connection)
        if self._shows_members:
            log.info("Adding the members' assets to Dagster")
            _stop_all(self._daemon, self._code)
            self._start(self._code, self._daemon)

    def _tell_if_superseded(self, project: Project) -> None:
        """As when an edit names a variable that is set only in another terminal."""
        with project.database.read() as connection:
            if digest_in_force(connection) == self._file.digest:
                self._setbacks.clear()
            else:
                self._setbacks.tell(_SUPERSEDED)

    def _revive(self) -> None:
        for service in (self._code, self._webserver, self._daemon):
            service.limit_log()
            if service.has_died():
                log.warning("Dagster's %s stopped, and is started again. See %s", service.name, service.log_path)
                service.stop()
                service.start()


def _webserver_settings(file: ConfigFile) -> tuple[object, ...]:
    return database_url(file), file.config.runs_on, file.config.inbox.dagster_url


def _stop_all(*services: Service) -> None:
    for service in services:
        service.ask_to_stop()
    for service in services:
        service.stop()
