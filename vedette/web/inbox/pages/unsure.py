"""What the judge is unsure of. `/feedback` decides one, and this has them all judged again."""

from starlette.responses import Response

from vedette.operations.alerts import chosen_watches
from vedette.operations.browse import browse_unsure
from vedette.operations.unsure import judge_now, plan_retry, queue_retry
from vedette.web.inbox.forms import RowId, Text
from vedette.web.inbox.request import PageRequest, action, page


def unsure(request: PageRequest, watch: Text, before: RowId, estimate: Text) -> Response:
    project = request.project
    planned = plan_retry(project, chosen_watches(project.config, watch or None, None)) if estimate else None
    return request.show("unsure", page=browse_unsure(project, request.reader, watch, before), watch=watch, plan=planned)


def judge_again(request: PageRequest, watch: Text, newest: RowId) -> Response:
    project = request.project
    watches = chosen_watches(project.config, watch or None, None)
    queue_retry(project, request.actor, watches, newest)
    whose = project.stored(watch or "every watch")
    request.inbox.start_task(f"the unsure changes of {whose}", lambda: judge_now(project, watches))
    return request.show_receipt("/unsure")


ROUTES = [page("/unsure", unsure), action("/unsure", judge_again)]
