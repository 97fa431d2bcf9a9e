"""Every change, one item's story and its text, and one call to a model."""

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from vedette.operations.alert_cursor import ITEM
from vedette.operations.browse import browse_changes, version_behind
from vedette.operations.charts import object_history
from vedette.operations.explain import call_in_full, story_of
from vedette.operations.screenshots import screenshot, screenshot_sides
from vedette.operations.sent import alert_sent_as
from vedette.operations.show import show_object
from vedette.web.inbox.forms import AnyVersion, ItemId, RowId, Search, Text, Version
from vedette.web.inbox.request import PageRequest, page


def changes(request: PageRequest, q: Search, before: RowId) -> Response:
    return request.show("items", page=browse_changes(request.project, q, before))


def story(request: PageRequest, id: ItemId, version: AnyVersion) -> Response:
    if (told := story_of(request.project, id, version)) is None:
        raise HTTPException(404)
    pictured = screenshot_sides(request.project, id, [each["version"] for each in told["versions"]])
    history = object_history(request.project, id)
    return request.show("story", story=told, object_id=id, history=history, pictured=pictured)


def text(request: PageRequest, id: ItemId, at: Text, against: Text) -> Response:
    if (shown := show_object(request.project, id, at.strip() or None, against.strip() or None)) is None:
        raise HTTPException(404)
    return request.show("text", shown=shown, object_id=id)


def picture(request: PageRequest, id: ItemId, version: Version) -> Response:
    if (found := screenshot(request.project, id, version)) is None:
        raise HTTPException(404)
    return Response(found, media_type="image/webp")


def story_of_alert(request: PageRequest, id: RowId) -> Response:
    if (found := version_behind(request.project, id)) is None:
        raise HTTPException(404)
    item = request.project.public(ITEM, found.object_id)
    return RedirectResponse(f"/items/{item}?version={found.version}#version-{found.version}", 303)


def story_of_send(request: PageRequest, key: Text) -> Response:
    """Where a message in chat or mail links to."""
    if (alert := alert_sent_as(request.project, key)) is None:
        raise HTTPException(404)
    return story_of_alert(request, alert)


def call(request: PageRequest, id: RowId) -> Response:
    if (found := call_in_full(request.project, id)) is None:
        raise HTTPException(404)
    return request.show("call", call=found)


ROUTES = [
    page("/items", changes),
    page("/items/{id}", story),
    page("/items/{id}/text", text),
    page("/items/{id}/screenshots/{version}", picture),
    page("/alerts/{id}", story_of_alert),
    page("/sent/{key}", story_of_send),
    page("/calls/{id}", call),
]
