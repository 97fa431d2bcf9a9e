"""Where alerts go. A secret is read from the form, and written into no page."""

import re
from dataclasses import asdict
from typing import Any

from starlette.responses import Response

from vedette.core.domain import Role
from vedette.core.errors import UsageError
from vedette.operations.manage.cards import get_destination, list_destinations
from vedette.operations.manage.destinations import change_destination, create_destination, remove_destination, send_test
from vedette.operations.manage.inputs import DestinationChange, DestinationType, NewDestination
from vedette.web.inbox.filled import Filled
from vedette.web.inbox.forms import Text
from vedette.web.inbox.request import PageRequest, action, page

_HERE = "/destinations"
_SHOWN = ("title", "sender", "host", "port", "tls", "username")
_RECIPIENT = re.compile(r'(?:"[^"]*"|[^,;\n])+')


def destinations(request: PageRequest) -> Response:
    return request.show("destinations", cards=list_destinations(request.project, request.actor))


def ask_for_new(request: PageRequest, type: DestinationType = "webhook") -> Response:
    return Filled(request).show("destination_form", card=None, kind=type)


def add(request: PageRequest, type: DestinationType = "webhook") -> Response:
    form = Filled(request)
    # Slack's or Discord's address is known as theirs, since they would refuse a plain webhook's message.
    kind = None if type == "webhook" and request.text("url").lower().startswith("https://") else type
    try:
        new = NewDestination.of(_given(form) | form.given("name") | {"type": kind})
        return request.show_saved(_HERE, create_destination(request.project, request.actor, new))
    except UsageError as error:
        form.refuse(error)
        return form.show("destination_form", card=None, kind=type)


def ask(request: PageRequest, destination: Text) -> Response:
    return _show(request, destination)


def change(request: PageRequest, destination: Text) -> Response:
    form = Filled(request)
    try:
        wanted = DestinationChange.of(_given(form) | form.given("revision"))
        return request.show_saved(_HERE, change_destination(request.project, request.actor, destination, wanted))
    except UsageError as error:
        return _show(request, destination, error)


def test(request: PageRequest, destination: Text) -> Response:
    result = send_test(request.project, request.actor, destination)
    return request.show_notes(_HERE, [f"`{destination}`: {result.message}"], "good" if result.ok else "bad")


def remove(request: PageRequest, destination: Text, revision: Text) -> Response:
    notes = remove_destination(request.project, request.actor, destination, revision or None)
    return request.show_receipt(_HERE, notes)


def _show(request: PageRequest, name: str, error: UsageError | None = None) -> Response:
    card = get_destination(request.project.whole, request.actor, name)
    form = Filled(request, {key: asdict(card)[key] for key in (*_SHOWN, "revision")} | {"to": ", ".join(card.to)})
    if error:
        form.refuse(error)
    return form.show("destination_form", card=card, kind=card.type)


def _given(form: Filled) -> dict[str, Any]:
    given, typed = form.given(*_SHOWN, "url", "token"), form.request.fields
    if "to" in typed:
        given["to"] = _RECIPIENT.findall(form.value("to"))
    return given | {"password": typed.get("password") or None}  # as typed, not cleaned


ROUTES = [
    page(_HERE, destinations),
    page("/destinations/new", ask_for_new, role=Role.MEMBER),
    action("/destinations/new", add),
    page("/destinations/{destination}/edit", ask, role=Role.MEMBER),
    action("/destinations/{destination}/edit", change),
    action("/destinations/{destination}/test", test),
    action("/destinations/{destination}/remove", remove),
]
