"""Who is signed in. A row gives away neither the cookie nor the token, and ends with either."""

import hmac
import secrets
from datetime import timedelta

import sqlalchemy as sa

from vedette.db.project import Project
from vedette.db.tables import tokens
from vedette.db.tables.inbox import sessions
from vedette.operations.audit_log import Actor
from vedette.operations.tokens import holder_of
from vedette.users.tokens import digest_of

LIFETIME = timedelta(days=30)
COOKIE_PREFIX = "vedette_"


def start_session(connection: sa.Connection, project: Project, token: str) -> str:
    """Gives the cookie's value."""
    cookie, now = secrets.token_hex(32), project.now()
    connection.execute(sessions.delete().where(sessions.c.expires_at <= now))
    token_id = connection.scalar(sa.select(tokens.c.id).filter_by(digest=digest_of(token)))
    digest = _digest("" if token_id else token, cookie)
    connection.execute(sessions.insert().values(digest=digest, token_id=token_id, expires_at=now + LIFETIME))
    return cookie


def signed_in(project: Project, cookie: str | None) -> Actor | None:
    if not cookie:
        return None
    keys = _keys(project, cookie)
    current = sa.select(sessions.c.digest, tokens.c.digest.label("token"))
    current = current.outerjoin(tokens, tokens.c.id == sessions.c.token_id)
    with project.database.read() as connection:
        row = connection.execute(
            current.where(sessions.c.digest.in_(keys), sessions.c.expires_at > project.now())
        ).first()
    return holder_of(project, row.token or digest_of(keys[row.digest])) if row else None


def end_session(connection: sa.Connection, project: Project, cookie: str) -> None:
    connection.execute(sessions.delete().where(sessions.c.digest.in_(_keys(project, cookie))))


def _keys(project: Project, cookie: str) -> dict[str, str]:
    """By the digest that each gives. A token of the config is the key of its own sessions, since it has no row."""
    return {_digest(key, cookie): key for key in ("", *project.config.inbox.tokens.values())}


def _digest(key: str, cookie: str) -> str:
    return hmac.new(key.encode(), cookie.encode(), "sha256").hexdigest()
