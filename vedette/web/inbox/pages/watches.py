"""The watches, their charts, and adding one."""

from pathlib import Path
from typing import Literal

from starlette.responses import Response

from vedette.core.domain import Role
from vedette.core.errors import UsageError
from vedette.evaluators.gate.report import describe_gate
from vedette.health.backlog import backlogs
from vedette.health.problems import concerns
from vedette.operations import charts as series
from vedette.operations.manage.inputs import NewWatch
from vedette.operations.manage.watches import create_watch
from vedette.operations.names import require_known
from vedette.polling.report import Stops, idle_sources
from vedette.web.inbox.forms import Text
from vedette.web.inbox.request import PageRequest, action, page

_OPTIONS = ("condition", "name", "where", "every", "key", "select", "file")
MOST_CHANGES = 20_000
_MOST_OBJECTS = 6


def watches(request: PageRequest) -> Response:
    config = request.project.config
    with request.project.database.read() as connection:
        stops, gates = Stops(connection), {name: describe_gate(connection, config, name) for name in config.watches}
        idle, waiting = idle_sources(connection, stops), backlogs(connection, request.project)
    return request.show("watches", stops=stops, gates=gates, idle=idle, backlogs=waiting, concerns=concerns)


def _form(request: PageRequest, status: int = 200, **values: str) -> Response:
    parts = list(request.project.file.parts.texts) if request.is_admin else [""]
    own = next((part for part in parts if Path(part).stem.casefold() == request.reader.casefold()), parts[0])
    return request.show("add", status, files=parts, own_file=request.text("file") or own, **values)


def add(request: PageRequest, address: Text, notify: list[Text]) -> Response:
    try:
        new = NewWatch.of({"url": address, "notify": notify, **{name: request.text(name) for name in _OPTIONS}})
        create_watch(request.project, request.actor, new)
    except UsageError as error:
        return _form(request, 400, refusal=request.project.safe_message(error))
    return request.show_receipt("/watches")


def charts(request: PageRequest, watch: Text, days: Literal["", "7", "30", "90", "365"]) -> Response:
    require_known("watch", watch or None, request.project.config.watches)
    period = int(days or 30)
    drawn = series.charts(request.project, watch or None, period, MOST_CHANGES, _MOST_OBJECTS)
    return request.show("charts", charts=drawn, watch=watch, days=period)


ROUTES = [
    page("/watches", watches),
    page("/add", lambda request: _form(request), role=Role.MEMBER),
    action("/add", add),
    page("/charts", charts),
]
