"""Which config is in force. Only a process that holds that one may commit."""

from datetime import datetime

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.core.domain import RANKS, EvaluationStatus, Stage
from vedette.core.errors import ConfigSuperseded
from vedette.db.tables import installation

MOVED = "moved"  # starts what stands in place of the digest once the state has left a database
_HOLDING_DIGEST = sa.select(installation.c.config_digest).with_for_update(read=True)


def digest_in_force(connection: sa.Connection) -> str | None:
    return connection.scalar(sa.select(installation.c.config_digest))


def require_in_force(connection: sa.Connection, file: ConfigFile) -> None:
    """The shared lock makes a new config wait for this transaction."""
    if connection.scalar(_HOLDING_DIGEST) != file.digest:
        raise ConfigSuperseded


def new_evaluation(watch: WatchConfig, now: datetime) -> dict[str, object]:
    queued = {"created_at": now, "due_at": now, "rank": RANKS[watch.priority]}
    return {"status": EvaluationStatus.PENDING, "stage": Stage.RULES, **queued}
