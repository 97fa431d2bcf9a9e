"""The charts."""

from starlette.responses import Response

from vedette.operations import charts as series
from vedette.web.inbox.request import PageRequest, page

MOST_CHANGES = 20_000
_MOST_OBJECTS = 6


def charts(visit: PageRequest) -> Response:
    watch = visit.choice("watch", "", *visit.project.config.watches)
    days = int(visit.choice("days", "", "7", "30", "90") or 30)
    drawn = series.charts(visit.project, watch or None, days, MOST_CHANGES, _MOST_OBJECTS)
    return visit.show("charts", charts=drawn, watch=watch, days=days)


ROUTES = [page("/charts", charts)]
