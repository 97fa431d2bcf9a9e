"""Which config is in force. Only a process that holds that one may commit."""

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.errors import ConfigSuperseded
from vedette.db.tables import installation

MOVED = "moved"  # starts what stands in place of the digest once the state has left a database
_READING = f"SELECT config_digest, members_revision FROM {installation.name}"
# A lock on the table stays in the server's memory. One on the row would be a write that all workers contend for.
_HOLDING = {"sqlite": _READING, "postgresql": f"LOCK TABLE {installation.name} IN ROW SHARE MODE; {_READING}"}


def digest_in_force(connection: sa.Connection) -> str | None:
    return connection.scalar(sa.select(installation.c.config_digest))


def require_in_force(connection: sa.Connection, file: ConfigFile) -> int | None:
    """The shared lock makes a new config wait for this transaction. Gives the revision of members' entries."""
    in_force = connection.exec_driver_sql(_HOLDING[connection.dialect.name]).one()
    if in_force.config_digest != file.digest:
        raise ConfigSuperseded
    revision: int | None = in_force.members_revision
    return revision
