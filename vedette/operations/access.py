"""What each role may see and ask for.

A read takes the project that `seen_by` gives, and so needs no check of its own. A change or a paid call starts with
`acting` or `require_admin`, finds what it is about through the view, and writes through `working_for`.
"""

from vedette.core.domain import Role
from vedette.core.errors import Forbidden
from vedette.core.names import owner_of
from vedette.db.project import Project
from vedette.operations.audit_log import VIEWERS_READ, Actor
from vedette.users.views import View, view_of


def seen_by(project: Project, actor: Actor) -> View:
    """A view that is this actor's already is given back. After an edit of their entries, pass its `whole`."""
    if not isinstance(project, View):
        return view_of(project, actor.role, actor.member)
    return project if (project.role, project.member) == (actor.role, actor.member) else seen_by(project.whole, actor)


def acting(project: Project, actor: Actor) -> View:
    actor.require_may_act()
    return seen_by(project, actor)


def working_for(project: Project, name: str | None = None) -> Project:
    """Where the engine does what was asked through this view. An admin's `name` may be a member's, as `USER/NAME`."""
    if isinstance(project, View) and project.role == Role.VIEWER:
        raise Forbidden(VIEWERS_READ)
    own = project.own if isinstance(project, View) else project
    return own if own.config.member else own.of_member(owner_of(name))


def require_admin(actor: Actor, to_do: str) -> None:
    if actor.role != Role.ADMIN:
        raise Forbidden(f"Only an admin can {to_do}, and you are a {actor.role}. Ask whoever runs this Vedette.")
