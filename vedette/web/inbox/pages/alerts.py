"""Alerts, their read state, and feedback."""

from starlette.responses import Response

from vedette.feedback.targets import Marked, require_fit
from vedette.operations import read_receipts
from vedette.operations.browse import AlertFilter, browse_alerts
from vedette.operations.feedback import Mark, Remark, add_mark, undo_mark
from vedette.web.inbox.request import PageRequest, action, page

_MARKS: dict[str, Mark] = {"wrong": "wrong", "right": "right", "missed": "missed"}


def alerts(visit: PageRequest) -> Response:
    wanted = AlertFilter(
        watch=visit.text("watch"),
        urgency=visit.choice("urgency", "", "low", "medium", "high"),
        words=visit.search(),
        is_unread=bool(visit.text("unread")),
        before=visit.number("before"),
    )
    return visit.show("alerts", wanted=wanted, page=browse_alerts(visit.project, visit.reader, wanted))


def mark_read(visit: PageRequest) -> Response:
    if newest := visit.number("newest"):
        read_receipts.mark_all_read(visit.project, visit.reader, newest, visit.text("watch"))
    read_receipts.mark_read(visit.project, visit.reader, visit.numbers("read"))
    read_receipts.mark_unread(visit.project, visit.reader, visit.numbers("unread"))
    return visit.go_back()


def give_feedback(visit: PageRequest) -> Response:
    project, mark = visit.project, visit.choice("mark", *_MARKS, "undo")
    marked = Marked(visit.choice("watch", *project.config.watches), visit.number("object"), visit.number("version"))
    require_fit(project, marked, mark)
    with visit.inbox.editing:  # a mark may take an example out of the config
        if mark == "undo":
            undo_mark(project, marked, visit.reader)
        else:
            add_mark(project, marked, Remark(_MARKS[mark], visit.reader))
    read_receipts.mark_read(project, visit.reader, visit.numbers("alert"))
    return visit.go_back()


ROUTES = [page("/", alerts), action("/read", mark_read), action("/feedback", give_feedback)]
