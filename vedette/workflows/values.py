"""Values that are stored aside by hash, in the database, where every worker can reach them."""

import hashlib
from typing import Any

import orjson
import sqlalchemy as sa

from vedette.core.secrets import Secrets, within_data
from vedette.db.database import upsert
from vedette.db.tables import workflow_values
from vedette.workflows.signals import Damaged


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
