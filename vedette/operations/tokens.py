"""Makes, lists and revokes tokens, and says who holds one."""

import re
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

import sqlalchemy as sa

from vedette.config.values import is_loopback
from vedette.core.domain import SHORT_ID, Role
from vedette.core.errors import BadField, Conflict, NotFound
from vedette.core.text import plural
from vedette.db.database import advisory_lock
from vedette.db.project import Project
from vedette.db.rows import is_named
from vedette.db.tables import Row, tokens
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.users.tokens import IS_VALID, any_was_made, digest_of, new_secret, spelt_like
from vedette.web.inbox.settings import InboxConfig

LOCAL_USER = "local"  # who decides where there are no tokens
_RESERVED = (LOCAL_USER, "web")  # the second starts the names of members' sources
_USER = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.@-]{0,63}")


@dataclass(frozen=True)
class TokenReport:
    id: str | None  # None for one of the config
    user: str
    role: Role
    created_at: datetime | None
    revoked_at: datetime | None


def create_token(project: Project, actor: Actor, user: str, role: Role) -> tuple[str, TokenReport]:
    """Gives the secret, which cannot be had again. A user's further token reaches the same watches."""
    require_admin(actor, "make a token")
    if not _USER.fullmatch(user):
        raise BadField("user", "A name is up to 64 letters (a-z), digits and _ . @ -. Start with a letter or a digit.")
    if user.lower() in _RESERVED:
        raise BadField("user", f"Vedette uses the name `{user}` itself. Choose another.")
    if user.lower() in map(str.lower, project.config.inbox.tokens):
        raise Conflict(f"`{user}` has a token in the config's `inbox.tokens`. Choose another name, or remove that one.")
    secret = new_secret()
    with project.write() as connection:
        advisory_lock(connection, "tokens")
        if (known := spelt_like(connection, [user])) not in (None, user):
            raise Conflict(f"There is a user `{known}` already. Spell it so, or choose another name.")
        adding = tokens.insert().values(holder=user, role=role, digest=digest_of(secret), created_at=project.now())
        made = _described(connection.execute(adding.returning(tokens)).one())
        actor.record(connection, project, f"Made the token {made.id} for `{user}`, as {role}.")
    return secret, made


def list_tokens(project: Project, actor: Actor) -> list[TokenReport]:
    require_admin(actor, "list the tokens")
    with project.database.read() as connection:
        stored = [_described(row) for row in connection.execute(tokens.select().order_by(tokens.c.id))]
    return [TokenReport(None, name, Role.ADMIN, None, None) for name in project.config.inbox.tokens] + stored


def revoke_tokens(project: Project, actor: Actor, wanted: str) -> list[TokenReport]:
    """All of a user's, or one by its id or its secret. Their sessions end with them, and the user's watches go on."""
    require_admin(actor, "revoke a token")
    if wanted in project.config.inbox.tokens or wanted in project.config.inbox.tokens.values():
        raise Conflict("That token is in the config. Remove it from `inbox.tokens`, which ends it at once.")
    ways = (tokens.c.holder == wanted, is_named(tokens.c.digest, wanted), tokens.c.digest == digest_of(wanted))
    with project.write() as connection:
        for way in ways:
            if connection.scalar(sa.select(sa.exists().where(way))):
                revoking = tokens.update().where(way, IS_VALID).values(revoked_at=project.now()).returning(tokens)
                if revoked := [_described(row) for row in connection.execute(revoking)]:
                    actor.record(
                        connection, project, f"Revoked {plural(len(revoked), 'token')} of `{revoked[0].user}`."
                    )
                return revoked
    raise NotFound("No token has that user or id. `vedette token list` shows them.")


def authenticate(project: Project, secret: str | None, *, is_exposed: bool) -> Actor | None:
    """None if they may not come in. `is_exposed` says that the server listens beyond loopback."""
    if secret and (holder := holder_of(project, digest_of(secret))):
        return holder
    return None if has_tokens(project) or is_reachable(project.config.inbox, is_exposed) else Actor(LOCAL_USER)


def holder_of(project: Project, digest: str) -> Actor | None:
    """By an `Actor.token`. None once it is revoked."""
    for name, secret in project.config.inbox.tokens.items():
        if digest_of(secret) == digest:
            return Actor(name, token=digest)
    with project.database.read() as connection:
        row = connection.execute(tokens.select().filter_by(digest=digest).where(IS_VALID)).first()
    return Actor(row.holder, Role(row.role), digest) if row else None


def has_tokens(project: Project) -> bool:
    """If so, every visitor needs one."""
    if project.config.inbox.tokens:
        return True
    with project.database.read() as connection:
        return any_was_made(connection)


def is_reachable(config: InboxConfig, is_exposed: bool) -> bool:
    """From other machines, directly or through a proxy."""
    return is_exposed or (config.url is not None and not is_loopback(urlsplit(config.url).hostname or ""))


def _described(row: Row) -> TokenReport:
    return TokenReport(row.digest[:SHORT_ID], row.holder, Role(row.role), row.created_at, row.revoked_at)
