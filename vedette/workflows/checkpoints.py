"""A run's position with the least state that it needs, and its values, stored by hash where every worker finds them."""

import hashlib
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import orjson
import sqlalchemy as sa

from vedette.core.secrets import Secrets, within_data
from vedette.db.database import upsert
from vedette.db.tables import checkpoints, workflow_values
from vedette.workflows.signals import Damaged, StepFailed

LARGEST_CHECKPOINT = 128_000
_LARGEST_INLINE = 512


@dataclass
class Position:
    finished: dict[str, dict[str, Any]] = field(default_factory=dict)  # by step: when, and whether it was skipped
    results: dict[str, Any] = field(default_factory=dict)
    states: dict[str, dict[str, Any]] = field(default_factory=dict)  # of the step in hand and its parts, by path
    tries: dict[str, list[int]] = field(default_factory=dict)  # by path: failures, and those that used an attempt
    _stored_results: dict[str, Any] = field(default_factory=dict)

    def save(
        self, connection: sa.Connection, run_id: int, step: str | None, reason: str, now: datetime, secrets: Secrets
    ) -> None:
        def stored(value: Any) -> dict[str, Any]:
            value = redacted(value, secrets)
            is_small = len(orjson.dumps(value)) <= _LARGEST_INLINE
            return {"value": value} if is_small else {"hash": put_aside(connection, run_id, value)}

        results = {name: self._stored_results.get(name) or stored(value) for name, value in self.results.items()}
        states = {path: {key: stored(each) for key, each in own.items()} for path, own in self.states.items() if own}
        state = {"finished": self.finished, "results": results, "states": states, "tries": self.tries}
        if (size := len(orjson.dumps(state))) > LARGEST_CHECKPOINT:
            self.states.clear()  # so that the failure itself can be stored
            raise StepFailed(f"Its checkpoint takes {size:,} bytes, and the limit is {LARGEST_CHECKPOINT:,}.")
        forget_position(connection, run_id)
        row = {"run_id": run_id, "step": step, "reason": reason, "state": state, "size": size, "created_at": now}
        connection.execute(checkpoints.insert().values(row))


def load_position(connection: sa.Connection, run_id: int) -> Position:
    def value(stored: dict[str, Any]) -> Any:
        return take_back(connection, run_id, stored["hash"]) if "hash" in stored else stored["value"]

    state = connection.scalar(sa.select(checkpoints.c.state).where(_latest(run_id)))
    if state is None:
        return Position()
    results = {name: value(stored) for name, stored in state["results"].items()}
    states = {path: {key: value(each) for key, each in own.items()} for path, own in state["states"].items()}
    return Position(state["finished"], results, states, state["tries"], state["results"])


def forget_position(connection: sa.Connection, run_id: int) -> None:
    connection.execute(checkpoints.update().where(_latest(run_id)).values(state=None))


def _latest(run_id: int) -> sa.ColumnElement[bool]:
    return (checkpoints.c.run_id == run_id) & checkpoints.c.state.is_not(None)


def hash_of(value: Any) -> str:
    return hashlib.sha256(orjson.dumps(value)).hexdigest()


def put_aside(connection: sa.Connection, run_id: int, value: Any) -> str:
    row = {"run_id": run_id, "hash": hash_of(value), "content": orjson.dumps(value).decode()}
    storing = upsert(connection, workflow_values).values(row)
    # A restart that comes to the same value again mends a damaged copy.
    mended, is_damaged = {"content": storing.excluded.content}, workflow_values.c.content != storing.excluded.content
    connection.execute(storing.on_conflict_do_update(index_elements=["run_id", "hash"], set_=mended, where=is_damaged))
    return str(row["hash"])


def take_back(connection: sa.Connection, run_id: int, wanted: str) -> Any:
    stored = sa.select(workflow_values.c.content).filter_by(run_id=run_id, hash=wanted)
    content = connection.scalar(stored)
    if content is None or hashlib.sha256(content.encode()).hexdigest() != wanted:
        raise Damaged(f"The stored value {wanted[:12]} is missing or damaged.")
    return orjson.loads(content)


def redacted(value: Any, secrets: Secrets) -> Any:
    return within_data(value, secrets.redact, keys=True)
