"""The charts."""

from typing import Literal

from starlette.responses import Response

from vedette.operations import charts as series
from vedette.operations.names import require_known
from vedette.web.inbox.forms import Text
from vedette.web.inbox.request import PageRequest, page

MOST_CHANGES = 20_000
_MOST_OBJECTS = 6


def charts(request: PageRequest, watch: Text, days: Literal["", "7", "30", "90"]) -> Response:
    require_known("watch", watch or None, request.project.config.watches)
    period = int(days or 30)
    drawn = series.charts(request.project, watch or None, period, MOST_CHANGES, _MOST_OBJECTS)
    return request.show("charts", charts=drawn, watch=watch, days=period)


ROUTES = [page("/charts", charts)]
