"""Past briefings."""

from collections.abc import Iterator

from starlette.exceptions import HTTPException
from starlette.responses import Response

from vedette.briefings.report import EditionReport, edition_report
from vedette.destinations.message import trend_lines
from vedette.operations.browse import browse_editions
from vedette.operations.manage.cards import list_briefings
from vedette.web.inbox.forms import RowId
from vedette.web.inbox.request import PageRequest, page


def editions(request: PageRequest, before: RowId) -> Response:
    cards = list_briefings(request.project, request.actor)
    return request.show("briefings", cards=cards, page=browse_editions(request.project, before))


def edition(request: PageRequest, id: RowId) -> Response:
    if (report := edition_report(request.project, id)) is None:
        raise HTTPException(404)
    matches = {item["id"]: item for item in report["items"]}
    trend = trend_lines(dict(report))
    return request.show("briefing", edition=report, matches=matches, trend=trend, lines=list(_lines(report)))


def _lines(report: EditionReport) -> Iterator[tuple[str, list[int]]]:
    """Each statement with the matches that it cites. A match that is in none gives its own reason."""
    statement_of = {cited: statement for statement in report["statements"] for cited in statement["items"]}
    for item in report["items"]:
        statement = statement_of.get(item["id"], {"text": item["verdict"]["reason"], "items": [item["id"]]})
        if statement["items"][0] == item["id"]:
            yield statement["text"], statement["items"]


ROUTES = [page("/briefings", editions), page("/briefings/{id}", edition)]
