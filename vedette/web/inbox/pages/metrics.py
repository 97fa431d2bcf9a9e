"""What Prometheus scrapes."""

from starlette.responses import Response

from vedette.health.metrics import CONTENT_TYPE, metrics
from vedette.web.inbox.guard import METRICS
from vedette.web.inbox.request import PageRequest, page


def scrape(request: PageRequest) -> Response:
    return Response(metrics(request.project), media_type=CONTENT_TYPE)


ROUTES = [page(METRICS, scrape)]
