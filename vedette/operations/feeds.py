"""The keys of private feeds. A key reads its maker's alerts, and only for as long as the token that made it holds."""

import sqlalchemy as sa

from vedette.db.database import upsert
from vedette.db.project import Project
from vedette.db.tables import feed_keys
from vedette.operations.access import acting, seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.tokens import authenticate, holder_of
from vedette.users.tokens import digest_of, new_secret


def create_feed(project: Project, actor: Actor) -> str:
    """Gives the key, which cannot be had again."""
    whole, key = acting(project, actor).whole, new_secret()
    with whole.write() as connection:
        adding = upsert(connection, feed_keys).values(token=actor.token or "", digest=digest_of(key))
        connection.execute(adding.on_conflict_do_update(index_elements=["token"], set_={"digest": digest_of(key)}))
        actor.record(connection, whole, "Made a new address for their feed of alerts.")
    return key


def revoke_feed(project: Project, actor: Actor) -> None:
    whole = acting(project, actor).whole
    with whole.write() as connection:
        if connection.execute(feed_keys.delete().filter_by(token=actor.token or "")).rowcount:
            actor.record(connection, whole, "Revoked the address of their feed of alerts.")


def reader_of(project: Project, key: str, *, is_exposed: bool) -> Actor | None:
    with project.database.read() as connection:
        token = connection.scalar(sa.select(feed_keys.c.token).filter_by(digest=digest_of(key)))
    if token is None:
        return None
    return holder_of(project, token) if token else authenticate(project, None, is_exposed=is_exposed)


def has_feed(project: Project, actor: Actor) -> bool:
    with seen_by(project, actor).whole.database.read() as connection:
        return bool(connection.scalar(sa.select(feed_keys.c.digest).filter_by(token=actor.token or "")))
