"""Every change, one item's story, and one call to a model."""

from starlette.exceptions import HTTPException
from starlette.responses import RedirectResponse, Response

from vedette.operations.browse import browse_changes, version_behind
from vedette.operations.charts import object_history
from vedette.operations.explain import call_in_full, story_of
from vedette.web.inbox.request import PageRequest, page


def changes(visit: PageRequest) -> Response:
    return visit.show("items", page=browse_changes(visit.project, visit.search(), visit.number("before")))


def story(visit: PageRequest) -> Response:
    object_id = visit.number("id")
    if (told := story_of(visit.project, object_id)) is None:
        raise HTTPException(404)
    return visit.show("story", story=told, object_id=object_id, history=object_history(visit.project, object_id))


def story_of_alert(visit: PageRequest) -> Response:
    if (found := version_behind(visit.project, visit.number("id"))) is None:
        raise HTTPException(404)
    return RedirectResponse(f"/items/{found.object_id}#version-{found.version}", 303)


def call(visit: PageRequest) -> Response:
    if (found := call_in_full(visit.project, visit.number("id"))) is None:
        raise HTTPException(404)
    return visit.show("call", call=found)


ROUTES = [
    page("/items", changes),
    page("/items/{id}", story),
    page("/alerts/{id}", story_of_alert),
    page("/calls/{id}", call),
]
