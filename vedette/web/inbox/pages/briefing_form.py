"""Makes, changes and removes a briefing."""

from dataclasses import asdict
from typing import Any

from starlette.responses import Response

from vedette.core.domain import Role
from vedette.core.errors import UsageError
from vedette.operations.manage.briefings import change_briefing, create_briefing, remove_briefing
from vedette.operations.manage.cards import get_briefing
from vedette.operations.manage.inputs import BriefingChange, NewBriefing
from vedette.operations.manage.results import BriefingCard
from vedette.web.inbox import schedules
from vedette.web.inbox.filled import Filled
from vedette.web.inbox.forms import Text
from vedette.web.inbox.request import PageRequest, action, page

_HERE = "/briefings"
_TEXTS, _GROUPS = ("title", "instructions", "when_empty"), ("watches", "notify")


def ask(request: PageRequest, briefing: Text) -> Response:
    return _show(request, briefing)


def submit(request: PageRequest, briefing: Text) -> Response:
    project, actor = request.project, request.actor
    form = Filled(request, _saved(get_briefing(project, actor, briefing) if briefing else None))
    given: dict[str, Any] = form.given(*_TEXTS) | form.ticked(*_GROUPS)
    try:
        given["cron"] = form.value("cron") or schedules.as_cron(form.value("days"), form.value("time"))
        if briefing:
            saved = change_briefing(project, actor, briefing, BriefingChange.of(given | form.given("revision")))
        else:
            saved = create_briefing(project, actor, NewBriefing.of(given | form.given("name")))
    except UsageError as error:
        return _show(request, briefing, error)
    return request.show_saved(_HERE, saved)


def remove(request: PageRequest, briefing: Text, revision: Text) -> Response:
    return request.show_receipt(_HERE, remove_briefing(request.project, request.actor, briefing, revision or None))


def _show(request: PageRequest, name: str, error: UsageError | None = None) -> Response:
    card = get_briefing(request.project.whole, request.actor, name) if name else None
    form = Filled(request, _saved(card))
    if error:
        form.refuse(error)
    return form.show("briefing_form", card=card)


def _saved(card: BriefingCard | None) -> dict[str, Any]:
    if card is None:
        return schedules.as_fields("0 8 * * *")
    return {name: asdict(card)[name] for name in (*_TEXTS, *_GROUPS, "revision")} | schedules.as_fields(card.cron)


ROUTES = [
    page("/briefings/new", lambda request: _show(request, ""), role=Role.MEMBER),
    action("/briefings/new", submit),
    page("/briefings/{briefing}/edit", ask, role=Role.MEMBER),
    action("/briefings/{briefing}/edit", submit),
    action("/briefings/{briefing}/remove", remove),
]
