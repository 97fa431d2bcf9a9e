"""What is stuck, the remedies, and what Prometheus scrapes."""

from collections.abc import Callable

from starlette.responses import Response

from vedette.core.domain import Role
from vedette.db.project import Project
from vedette.engine.runner import run_pass
from vedette.health.metrics import CONTENT_TYPE, metrics
from vedette.operations.acknowledge import acknowledge
from vedette.operations.audit_log import Actor
from vedette.operations.overview import operations
from vedette.operations.pause import pause, resume
from vedette.operations.retry import poll_now, retry
from vedette.web.inbox.forms import Number, Text
from vedette.web.inbox.guard import METRICS
from vedette.web.inbox.request import PageRequest, action, page

_HERE = "/operations"
_PASS = "a pass"


def overview(request: PageRequest, after: Number) -> Response:
    report = operations(request.project, after)
    return request.show("operations", report=report, is_passing=request.inbox.is_busy_with(_PASS))


def _button(operation: Callable[[Project, Actor, str], object]) -> Callable[..., Response]:
    """For an operation that takes only a name."""

    def press(request: PageRequest, name: Text) -> Response:
        operation(request.project, request.actor, name)
        return request.show_receipt(_HERE)

    return press


def work_now(request: PageRequest) -> Response:
    project = request.project
    with project.write() as connection:
        request.actor.record(connection, project, "Started a pass over all that is due.")
    request.inbox.start_task(_PASS, lambda: run_pass(project))
    return request.show_receipt(_HERE)


def scrape(request: PageRequest) -> Response:
    return Response(metrics(request.project), media_type=CONTENT_TYPE)


ROUTES = [
    page(_HERE, overview),
    action("/retry", _button(lambda project, actor, name: retry(project, actor, name or None))),
    action("/acknowledge", _button(acknowledge)),
    action("/poll", _button(lambda project, actor, name: poll_now(project, actor, [name]))),
    action("/pause", _button(lambda project, actor, name: pause(project, actor, name, f"{actor.name}, in the inbox."))),
    action("/resume", _button(resume)),
    action("/run", work_now, Role.ADMIN),
    page(METRICS, scrape, role=Role.ADMIN),
]
