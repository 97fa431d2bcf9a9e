"""A claimed run, and one step's place in it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from threading import Event
from typing import Any, NoReturn

import sqlalchemy as sa

from vedette.core.domain import RunStatus
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.checkpoints import Position, redacted
from vedette.workflows.settings import WorkflowConfig
from vedette.workflows.signals import Paused
from vedette.workflows.steps.base_settings import StepConfig

Scope = Mapping[str, Any]


class Run:
    def __init__(
        self, project: Project, lease: Lease, given: Scope, position: Position, count: Callable[..., None], stop: Event
    ) -> None:
        self.project = project
        self.lease = lease
        self.row = lease.row  # as it was when claimed
        self.workflow: WorkflowConfig = project.config.workflows[lease.row.workflow]
        self.position = position
        self.count = count
        self.step: str | None = None
        self.saved_at = project.now()
        self.unsaved_steps = 0
        self._given = given
        self._stop = stop

    def scope(self) -> Scope:
        own = {"id": self.row.key, "workflow": self.row.workflow}
        return {**self._given, "run": own, "steps": dict(self.position.results)}

    def shown(self, value: Any) -> Any:
        """The value without secrets, as it may be stored."""
        return redacted(value, self.project.file.secrets)

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that commits only while the run is ours. It locks the run's row before any other."""
        with self.project.write() as connection:
            self.lease.update(connection, lease_expires_at=self.project.now() + self.project.config.lease)
            yield connection

    def checkpoint(self, connection: sa.Connection, reason: str) -> None:
        self.saved_at, self.unsaved_steps = self.project.now(), 0
        self.position.save(connection, self.row.id, self.step, reason, self.saved_at, self.project.file.secrets)
        self.lease.update(connection, step=self.step)

    def save(self, reason: str) -> None:
        with self.write() as connection:
            self.checkpoint(connection, reason)

    def put_down(self, connection: sa.Connection, reason: str, due_at: datetime | None, **columns: Any) -> None:
        """Stores the run as paused. The caller raises `Paused` after the commit."""
        self.checkpoint(connection, "paused")
        usual = {"status": RunStatus.WAITING, "last_error": None, "attempts": 0}
        self.lease.finish(connection, reason=reason, due_at=due_at, **(usual | columns))

    def pause(self, reason: str, until: datetime, **columns: Any) -> NoReturn:
        with self.write() as connection:
            self.put_down(connection, reason, until, **columns)
        self.count(**{str(columns.get("status", RunStatus.WAITING)): 1})
        raise Paused

    def heed_stop(self, reason: str) -> None:
        if self._stop.is_set():
            self.pause(reason, self.row.due_at, status=RunStatus.QUEUED)

    def pause_for(self, action_id: int, reason: str) -> NoReturn:
        """The run stays due, so that whoever settles the action need not wake it."""
        self.pause(reason, self.row.due_at, waits_for=action_id)


@dataclass
class Context:
    run: Run
    config: StepConfig
    path: str  # names the step's records, so it is the same at each resume
    scope: Scope
    has_record: bool = False  # its result is stored, so another try would give the same one
    missed_result: bool = False  # its effect happened, and the reply was lost
    # Hears the estimate of each new model call of the step or its parts, and may refuse it.
    before_paying: Callable[[sa.Connection, float | None], None] | None = None

    @property
    def project(self) -> Project:
        return self.run.project

    @property
    def state(self) -> dict[str, Any]:
        """The step's own JSON data. Each checkpoint stores it, a large value aside, until the step ends."""
        return self.run.position.states.setdefault(self.path, {})

    def part(self, name: str, config: StepConfig | None = None, **names: Any) -> "Context":
        """A part of this step with records of its own. It may be a step in itself, whose templates see `names`."""
        path, scope = f"{self.path}/{name}", {**self.scope, **names}
        return Context(self.run, config or self.config, path, scope, before_paying=self.before_paying)

    def model(self, own: ModelConfig | None = None) -> ModelConfig:
        model = own or self.run.workflow.model or self.project.config.model
        assert model, "the config's own check requires one"
        return model
