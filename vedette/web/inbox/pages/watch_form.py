"""One form previews, adds and edits a watch. Each button sends all of it, so what is saved is what the boxes hold."""

from dataclasses import asdict
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from starlette.datastructures import FormData
from starlette.responses import Response

from vedette.core.domain import Role
from vedette.core.errors import BadField, UsageError
from vedette.operations.manage.cards import get_watch
from vedette.operations.manage.inputs import Address, NewWatch, WatchChange
from vedette.operations.manage.preview import preview
from vedette.operations.manage.results import Preview, WatchCard
from vedette.operations.manage.watches import change_watch, create_watch
from vedette.web.inbox.filled import Filled
from vedette.web.inbox.forms import Text
from vedette.web.inbox.pages.watches import HERE
from vedette.web.inbox.request import PageRequest, action, page

_READING = ("url", "select", "key", "condition", "where")
_OF_NEW_ADDRESS = ("type", "records")
_WATCHING = ("title", "every", "alert")
_ENDINGS = ("after_matches", "at", "when")


def ask(request: PageRequest, watch: Text) -> Response:
    return _show(request, watch)


def submit(request: PageRequest, watch: Text, offer: Text | None = None) -> Response:
    """A button that previews sends an `offer`: the fields that it fills in, as a query."""
    request.fields = FormData([*parse_qsl(offer or "", keep_blank_values=True), *request.fields.multi_items()])
    form = Filled(request, _saved(get_watch(request.project, request.actor, watch)) if watch else {})
    try:
        if offer is None:
            return _save(form, watch)
        asked = Address.of(form.given(*_READING, *_OF_NEW_ADDRESS))
        return _show(request, watch, previewed=preview(request.project, request.actor, asked))
    except UsageError as error:
        return _show(request, watch, error)


def _save(form: Filled, watch: str) -> Response:
    request = form.request
    given = form.given(*_READING, *_WATCHING) | form.ticked("notify")
    if webhook := _webhook(request):
        if "://" not in webhook:  # it would be taken for a destination's name, and repeated in the error
            raise BadField("notify", "Give the webhook's address in full, such as https://example.com/hook.")
        given["notify"] = [*form.values("notify"), webhook]
    elif request.text("pasted"):
        raise BadField("notify", "The webhook's address is no longer at hand. Paste it again.")
    if endings := {name: value for name in _ENDINGS for value in form.given(f"stop.{name}").values()}:
        given["stop"] = endings if any(endings.values()) else None
    if watch:
        saved = change_watch(request.project, request.actor, watch, WatchChange.of(given | form.given("revision")))
    else:
        new = NewWatch.of(given | form.given(*_OF_NEW_ADDRESS, "name", "file"))
        saved = create_watch(request.project, request.actor, new)
    return request.show_saved(HERE, saved)


def _show(
    request: PageRequest, watch: str, error: UsageError | None = None, previewed: Preview | None = None
) -> Response:
    card = get_watch(request.project.whole, request.actor, watch) if watch else None
    parts = list(request.project.file.parts.texts) if request.is_admin and not card else [""]
    own = next((part for part in parts if Path(part).stem.casefold() == request.reader.casefold()), parts[0])
    form, webhook = Filled(request, _saved(card) if card else {"file": own}), _webhook(request)
    if error or (error := BadField("where", previewed.rule_error) if previewed and previewed.rule_error else None):
        form.refuse(error)
    if form.is_stale and not (form.differing or webhook):  # as after a second click
        return request.show_receipt(HERE, ["It is saved as you typed it."])
    # The address is a secret, so the page has only a key to it.
    pasted = webhook and form.wrong_field != "notify" and request.inbox.pasted.keep(request.reader, webhook)
    return form.show("watch_form", card=card, preview=previewed, files={each: each for each in parts}, pasted=pasted)


def _webhook(request: PageRequest) -> str | None:
    return request.text("webhook") or request.inbox.pasted.find(request.reader, request.text("pasted"))


def _saved(card: WatchCard) -> dict[str, Any]:
    fields = asdict(card)
    endings = {f"stop.{name}": (fields["stop"] or {}).get(name) for name in _ENDINGS}
    return {name: fields[name] for name in (*_READING, *_WATCHING, "notify", "revision")} | endings


ROUTES = [
    page("/add", lambda request: _show(request, ""), role=Role.MEMBER),
    action("/add", submit),
    page("/watches/{watch}/edit", ask, role=Role.MEMBER),
    action("/watches/{watch}/edit", submit),
]
