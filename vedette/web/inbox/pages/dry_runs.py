"""Tries a condition on recent history: the cost first, then the differences, then saving it."""

from typing import Literal, get_args

from starlette.responses import RedirectResponse, Response

from vedette.backfills import runner
from vedette.backfills.comparison import compare
from vedette.backfills.plan import Plan, plan
from vedette.backfills.request import Request
from vedette.backfills.summary import summarise, watch_trials
from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.operations.backfills import cancel_backfill, start_backfill
from vedette.operations.edit_condition import require_condition, save_condition
from vedette.operations.names import require_known
from vedette.web.inbox.forms import Number, Setting, Text, as_setting
from vedette.web.inbox.request import PageRequest, action, page

Size = Literal["50", "200", "1000"]
_SHOWN_DIFFERENCES = 50
_SHOWN_EARLIER = 5


def ask(request: PageRequest, watch: Text, condition: Text | None = None, latest: Size = "50") -> Response:
    project = request.project
    require_known("watch", watch, project.config.watches)
    shown = {"name": watch, "sizes": get_args(Size), "earlier": watch_trials(project, watch, _SHOWN_EARLIER)}
    try:
        estimate = None if condition is None else _plan(project, watch, condition, latest).describe()
    except UsageError as error:
        return request.show("condition", 400, refusal=project.safe_message(error), **shown)
    return request.show("condition", 200, estimate=estimate, **shown)


def begin(request: PageRequest, watch: Text, condition: Text, latest: Size) -> Response:
    backfill_id = start_backfill(request.project, request.actor, _plan(request.project, watch, condition, latest))
    _carry_on(request, backfill_id)
    return request.show_receipt(f"/trials/{backfill_id}")


def result(request: PageRequest, id: Number) -> Response:
    is_running = request.inbox.is_busy_with(_task(id))  # first, or it might end after the counts were taken
    summary = summarise(request.project, id)
    comparison = compare(request.project, id, limit=_SHOWN_DIFFERENCES)
    return request.show("dry_run", dry_run=summary, comparison=comparison, is_running=is_running)


def steer(request: PageRequest, id: Number, choice: Literal["continue", "cancel"]) -> Response:
    if choice == "cancel":
        cancel_backfill(request.project, request.actor, id)
        return request.show_receipt(f"/trials/{id}")
    _carry_on(request, summarise(request.project, id)["id"])
    return RedirectResponse(f"/trials/{id}", 303)


def save(request: PageRequest, watch: Text, condition: Setting, replaces: Text) -> Response:
    with request.inbox.editing:
        save_condition(request.project, request.actor, watch, condition, replaces)
    return request.show_receipt("/watches")


def _plan(project: Project, watch: str, condition: str, latest: Size) -> Plan:
    return plan(project, Request(watch, condition=require_condition(as_setting(condition)), latest=int(latest)))


def _carry_on(request: PageRequest, backfill_id: int) -> None:
    project = request.project
    request.inbox.start_task(_task(backfill_id), lambda: runner.run(project, backfill_id, report=lambda line: None))


def _task(backfill_id: int) -> str:
    return f"trial {backfill_id}"


ROUTES = [
    page("/watches/{watch}", ask),
    action("/watches/{watch}/try", begin),
    action("/watches/{watch}/save", save),
    page("/trials/{id}", result),
    action("/trials/{id}", steer),
]
