"""Who is signed in to the inbox. A row gives away neither the cookie nor the token, and ends with either."""

import hmac
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.db.tables.inbox import sessions

LIFETIME = timedelta(days=30)


def start_session(connection: sa.Connection, token: str, now: datetime) -> str:
    """Gives the cookie's value."""
    cookie = secrets.token_hex(32)
    connection.execute(sessions.delete().where(sessions.c.expires_at <= now))
    connection.execute(sessions.insert().values(digest=_digest(token, cookie), expires_at=now + LIFETIME))
    return cookie


def holder_of(connection: sa.Connection, cookie: str, tokens: Mapping[str, str], now: datetime) -> str | None:
    """The name of the token that this cookie was given for."""
    names = {_digest(token, cookie): name for name, token in tokens.items()}
    current = sa.select(sessions.c.digest).where(sessions.c.digest.in_(names), sessions.c.expires_at > now)
    return names.get(connection.scalar(current) or "")


def end_session(connection: sa.Connection, cookie: str, tokens: Mapping[str, str]) -> None:
    digests = [_digest(token, cookie) for token in tokens.values()]
    connection.execute(sessions.delete().where(sessions.c.digest.in_(digests)))


def _digest(token: str, cookie: str) -> str:
    return hmac.new(token.encode(), cookie.encode(), "sha256").hexdigest()
