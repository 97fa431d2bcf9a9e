"""Gives an actor who may change things the store of their own."""

from vedette.core.domain import Role
from vedette.core.names import owner_of, short_name
from vedette.db.project import Project
from vedette.operations.access import acting, seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.manage.file_store import FileStore
from vedette.operations.manage.member_store import MemberStore
from vedette.operations.manage.store import Settings, Store


def store_of(project: Project, actor: Actor, given: Settings | None = None) -> Store:
    """`given` are the fields of the input that is to be saved or tried."""
    view = acting(project, actor)
    store = MemberStore(view, actor) if view.member else FileStore(view, actor)
    store.check_texts(given or {})
    return store


def store_of_owner(project: Project, actor: Actor, name: str) -> tuple[Store, str]:
    """With the name that the entry has there. To an admin, `USER/NAME` is that member's."""
    store = store_of(project, actor)
    if actor.member or not (user := owner_of(name)):
        return store, name
    return MemberStore(seen_by(store.view.whole, Actor(user, role=Role.MEMBER)), actor), short_name(name)
