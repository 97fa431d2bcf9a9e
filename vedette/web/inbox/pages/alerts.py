"""Alerts, their read state, and feedback."""

from contextlib import nullcontext
from typing import Literal

from starlette.responses import Response

from vedette.config.edit import locked
from vedette.feedback.targets import Mark, Target, require_fit
from vedette.operations import read_receipts
from vedette.operations.browse import AlertFilter, browse_alerts
from vedette.operations.feedback import add_label, undo_label
from vedette.operations.names import require_known
from vedette.web.inbox.forms import ItemId, RowId, Search, Text, Version
from vedette.web.inbox.request import PageRequest, action, page

Urgency = Literal["", "low", "medium", "high"]


def alerts(request: PageRequest, watch: Text, urgency: Urgency, q: Search, unread: Text, before: RowId) -> Response:
    wanted = AlertFilter(watch=watch, urgency=urgency, words=q, is_unread=bool(unread), before=before)
    return request.show("alerts", wanted=wanted, page=browse_alerts(request.project, request.reader, wanted))


def mark_read(request: PageRequest, newest: RowId, watch: Text, read: list[RowId], unread: list[RowId]) -> Response:
    if newest:
        read_receipts.mark_all_read(request.project, request.actor, newest, watch)
    read_receipts.mark_read(request.project, request.actor, read)
    read_receipts.mark_unread(request.project, request.actor, unread)
    return request.go_back()


def give_feedback(
    request: PageRequest,
    mark: Literal[Mark, "undo"],
    watch: Text,
    object: ItemId,
    version: Version,
    alert: list[RowId],
    quiet: Text,
) -> Response:
    project, target = request.project, Target(watch, object, version)
    require_known("watch", watch, project.config.watches)
    require_fit(project, target, mark)
    # An admin's label may take an example out of the config.
    with nullcontext() if request.actor.member else locked(request.project.file):
        if mark == "undo":
            undo_label(project, request.actor, target)
        else:
            add_label(project, request.actor, target, mark, may_alert=not quiet)
    read_receipts.mark_read(project, request.actor, alert)
    return request.go_back()


ROUTES = [page("/", alerts), action("/read", mark_read), action("/feedback", give_feedback)]
