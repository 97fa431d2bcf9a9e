"""Dagster's three processes and Celery's worker, set up for one project."""

import json
import os
import socket
import subprocess
import sys
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from vedette.config.load import CONFIG_VARIABLE, ConfigFile
from vedette.core.errors import UsageError
from vedette.db.database import database_url
from vedette.supervisor import broker
from vedette.supervisor.carrier import CARRIER_VARIABLE
from vedette.supervisor.webserver import URL_VARIABLE

LOOPBACK = "127.0.0.1"
_DEFAULT_PORT = 3000
_DATABASE_VARIABLE = "VEDETTE_DAGSTER_DATABASE"
_WEBSERVER = EntryPoint("dagster-webserver", "vedette.supervisor.webserver:main", "console_scripts")
_COLLECT_RARELY = "import gc; gc.set_threshold(50_000)"  # at the usual rate, it takes a fifth of a start
_LARGEST_LOG = 10_000_000
_LONGEST_RUN_SECONDS = 180


class Service:
    def __init__(self, name: str, command: list[str], file: ConfigFile, *, is_worker: bool = False) -> None:
        self.name = name
        self.log_path = dagster_home(file) / f"{name}.log"
        self._command = command
        self._file = file
        self._is_worker = is_worker
        self._guard: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        script, *arguments = self._command
        entry = _WEBSERVER if script == _WEBSERVER.name else entry_points(group="console_scripts")[script]
        python = [sys.executable, "-P"]
        program = f"{_COLLECT_RARELY}; from {entry.module} import {entry.attr} as main; main()"
        command = [*python, "-c", program, *arguments]
        patience = _LONGEST_RUN_SECONDS if self._is_worker else 0
        with self.log_path.open("ab") as log:
            self._guard = subprocess.Popen(
                [*python, "-m", "vedette.supervisor.guard", str(patience), *command],
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
                cwd=self.log_path.parent,
                env=dagster_environment(self._file, broker.WORKER if self._is_worker else broker.LAUNCHER),
                start_new_session=True,  # Ctrl-C reaches the supervisor alone, which stops things in order
            )

    def has_died(self) -> bool:
        return self._guard is not None and self._guard.poll() is not None

    def ask_to_stop(self) -> None:
        if self._guard and self._guard.stdin:
            self._guard.stdin.close()

    def stop(self) -> None:
        self.ask_to_stop()
        if self._guard:
            self._guard.wait()
        self._guard = None

    def limit_log(self) -> None:
        if self.log_path.exists() and self.log_path.stat().st_size > _LARGEST_LOG:
            os.truncate(self.log_path, 0)

    def last_words(self) -> str:
        return self._file.secrets.redact(self.log_path.read_text(errors="replace"))[-1500:]


def dagster_home(file: ConfigFile) -> Path:
    return file.state_folder / "dagster"


def dagster_services(file: ConfigFile, code_socket: Path, host: str, port: int) -> tuple[Service, Service, Service]:
    """Writes Dagster's settings, and gives the code server, the daemon and the webserver."""
    home = _prepare_home(file)
    location = {"grpc_server": {"socket": str(code_socket), "location_name": "vedette"}}
    (home / "workspace.yaml").write_text(json.dumps({"load_from": [location]}, indent=2))

    quiet = ["--log-level", "warning"]
    code = ["dagster", "api", "grpc", "--socket", str(code_socket), "-m", "vedette.pipelines.definitions"]
    return (
        Service("code", [*code, "--empty-working-directory", "--use-python-environment-entry-point", *quiet], file),
        Service("daemon", ["dagster-daemon", "run", "-w", "workspace.yaml", *quiet], file),
        Service("webserver", [_WEBSERVER.name, "-w", "workspace.yaml", "-h", host, "-p", str(port)], file),
    )


def celery_service(file: ConfigFile, runs: int) -> Service:
    _prepare_home(file)
    command = ["celery", "--app", "vedette.pipelines.celery_app", "worker", "--concurrency", str(runs)]
    # These three need broadcasts, which an SQL broker does not have.
    command += ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel", "info"]
    return Service(f"celery-{socket.gethostname()}", command, file, is_worker=True)


def choose_port(host: str, wanted: int | None) -> int:
    for port in [wanted] if wanted else [_DEFAULT_PORT, 0]:
        try:
            with socket.create_server((host, port)) as listener:
                return int(listener.getsockname()[1])
        except OSError as error:
            cause = os.strerror(error.errno or 0)
    raise UsageError(f"Cannot listen on port {wanted or _DEFAULT_PORT} of {host}: {cause}. Check --port and --host.")


def _prepare_home(file: ConfigFile) -> Path:
    home = dagster_home(file)
    home.mkdir(exist_ok=True)
    path, settings = home / "dagster.yaml", json.dumps(_instance_settings(file), indent=2)
    if not path.exists() or path.read_text() != settings:  # a worker that shares the folder may be reading it
        path.write_text(settings)
    return home


def _instance_settings(file: ConfigFile) -> dict[str, Any]:
    settings: dict[str, Any] = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},
        # Runs start at once, since leases and not a run queue keep them apart.
        "run_coordinator": {"module": "dagster._core.run_coordinator", "class": "DefaultRunCoordinator"},
        # Capturing output takes four more processes for each run, and Vedette's own log goes to the run anyway.
        "compute_logs": {"module": "dagster._core.storage.noop_compute_log_manager", "class": "NoOpComputeLogManager"},
        "python_logs": {"managed_python_loggers": ["vedette"], "python_log_level": "INFO"},
        "retention": {
            kind: {"purge_after_days": {"skipped": 1, "success": 7, "failure": 7}} for kind in ("sensor", "schedule")
        },
    }
    if database_url(file).get_backend_name() == "postgresql":
        settings["storage"] = {"postgres": {"postgres_url": {"env": _DATABASE_VARIABLE}}}
    else:
        folder = {"base_dir": str(dagster_home(file) / "history" / "runs")}  # where Dagster's own class has it
        settings["event_log_storage"] = {"module": "vedette.pipelines.event_log", "class": "EventLog", "config": folder}
    if file.config.runs_on == "celery":
        settings["run_launcher"] = {
            "module": "vedette.pipelines.launcher",
            "class": "ClusterLauncher",
            "config": {
                "broker": {"env": broker.BROKER_VARIABLE},
                "backend": None,
                "config_source": broker.CELERY_SETTINGS,
            },
        }
    return settings


def dagster_environment(file: ConfigFile, role: str = broker.LAUNCHER) -> dict[str, str]:
    cluster = {broker.BROKER_VARIABLE: broker.broker_url(file), broker.ROLE_VARIABLE: role}
    return {
        **os.environ,
        **(cluster if file.config.runs_on == "celery" else {CARRIER_VARIABLE: "1"}),
        "DAGSTER_HOME": str(dagster_home(file)),
        "DAGSTER_DISABLE_TELEMETRY": "1",
        URL_VARIABLE: file.config.inbox.dagster_url or "",
        CONFIG_VARIABLE: str(file.path),
        _DATABASE_VARIABLE: database_url(file).render_as_string(hide_password=False),
    }
