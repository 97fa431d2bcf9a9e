"""The watches' cards, their buttons and their charts."""

from typing import Literal

from starlette.responses import Response

from vedette.evaluators.gate.report import describe_gate
from vedette.health.backlog import backlogs
from vedette.health.problems import concerns
from vedette.operations import charts as series
from vedette.operations.manage.cards import list_watches
from vedette.operations.manage.inputs import WatchChange
from vedette.operations.manage.watches import change_watch, remove_watch
from vedette.operations.names import require_known
from vedette.polling.report import Stops, idle_sources
from vedette.web.inbox.forms import Text
from vedette.web.inbox.request import PageRequest, action, page

HERE = "/watches"
MOST_CHANGES = 20_000
_MOST_OBJECTS = 6


def watches(request: PageRequest) -> Response:
    config, cards = request.project.config, list_watches(request.project, request.actor)
    with request.project.database.read() as connection:
        stops, gates = Stops(connection), {name: describe_gate(connection, config, name) for name in config.watches}
        idle, waiting = idle_sources(connection, stops), backlogs(connection, request.project)
    return request.show(
        "watches", cards=cards, stops=stops, gates=gates, idle=idle, backlogs=waiting, concerns=concerns
    )


def pause(request: PageRequest, watch: Text, choice: Literal["pause", "resume"]) -> Response:
    change_watch(request.project, request.actor, watch, WatchChange(paused=choice == "pause"))
    return request.show_receipt(HERE)


def remove(request: PageRequest, watch: Text, revision: Text) -> Response:
    return request.show_receipt(HERE, remove_watch(request.project, request.actor, watch, revision or None))


def charts(request: PageRequest, watch: Text, days: Literal["", "7", "30", "90", "365"]) -> Response:
    require_known("watch", watch or None, request.project.config.watches)
    period = int(days or 30)
    drawn = series.charts(request.project, watch or None, period, MOST_CHANGES, _MOST_OBJECTS)
    return request.show("charts", charts=drawn, watch=watch, days=period)


ROUTES = [
    page(HERE, watches),
    action("/watches/{watch}/pause", pause),
    action("/watches/{watch}/remove", remove),
    page("/charts", charts),
]
