"""Who is calling the API or a tool, and the project as they see it."""

from dataclasses import dataclass

from vedette.core.domain import Role
from vedette.core.errors import UsageError, VedetteError
from vedette.core.text import clean_text
from vedette.db.project import Project
from vedette.operations.access import seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.manage.limits import count_request
from vedette.users.views import View
from vedette.web.inbox.state import Inbox

_UNAVAILABLE = "Vedette cannot do that just now. Try again later, or ask whoever runs it."


class NotAdmitted(UsageError):
    """The token or the key is missing, wrong or revoked."""


@dataclass(frozen=True)
class Caller:
    inbox: Inbox
    project: View
    actor: Actor


def admit(inbox: Inbox, project: Project, actor: Actor | None, refusal: str) -> Caller:
    if actor is None:
        raise NotAdmitted(refusal)
    count_request(project, actor)
    return Caller(inbox, seen_by(project, actor), actor)


def message_for(caller: Caller | None, error: VedetteError) -> str:
    """The server's own trouble names its paths and hosts, which only an admin may see."""
    if caller is None:
        return clean_text(str(error)) if isinstance(error, UsageError) else _UNAVAILABLE
    may_see = isinstance(error, UsageError) or caller.actor.role == Role.ADMIN
    return caller.project.safe_message(error) if may_see else _UNAVAILABLE
