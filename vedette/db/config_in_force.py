"""Which config is in force. Only a process that holds that one may commit."""

import sqlalchemy as sa

from vedette.config.load import ConfigFile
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
