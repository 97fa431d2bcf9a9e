"""The stored tokens. Each is too random to be guessed from its digest, so a plain hash will do."""

import hashlib
import secrets
from collections.abc import Collection

import sqlalchemy as sa

from vedette.core.errors import Conflict
from vedette.db.tables import tokens

IS_VALID = tokens.c.revoked_at.is_(None)


def new_secret() -> str:
    """The prefix lets a person, or a scanner of repositories, tell what it is."""
    return f"vedette_{secrets.token_hex(24)}"


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def any_was_made(connection: sa.Connection) -> bool:
    """A revoked one counts, or revoking the last would let everybody in."""
    return connection.scalar(sa.select(tokens.c.id).limit(1)) is not None


def spelt_like(connection: sa.Connection, names: Collection[str]) -> str | None:
    """A user who has one of these names, in any case."""
    alike = sa.func.lower(tokens.c.holder).in_([name.lower() for name in names])
    return connection.scalar(sa.select(tokens.c.holder).where(alike).limit(1))


def refuse_taken_names(connection: sa.Connection, of_config: Collection[str]) -> None:
    """Two people would share one name in the audit log, and their read marks."""
    if of_config and (user := spelt_like(connection, of_config)):
        raise Conflict(f"inbox.tokens: `vedette token` has made a user `{user}` already. Choose another name.")
