"""Tries a condition on recent history: the cost first, then the scores and differences, then saving it."""

from typing import Literal, get_args

from starlette.responses import RedirectResponse, Response

from vedette.backfills.comparison import compare
from vedette.backfills.summary import summarise, watch_trials
from vedette.core.domain import Role
from vedette.core.errors import Conflict, UsageError
from vedette.core.text import digest
from vedette.db.project import Project
from vedette.evaluators.judge.estimates import total_cost
from vedette.operations.backfills import cancel_backfill
from vedette.operations.compare import TrialPlan, candidates_of, plan_trial, start_trial
from vedette.operations.edit_condition import require_condition
from vedette.operations.manage.cards import get_watch
from vedette.operations.names import require_known
from vedette.trials.report import trial_report
from vedette.users.views import ROW
from vedette.web.inbox.filled import Filled
from vedette.web.inbox.forms import RowId, Text
from vedette.web.inbox.request import PageRequest, action, page

Size = Literal["50", "200", "1000"]
_SHOWN_DIFFERENCES = 50
_SHOWN_TO_LABEL = 20
_SHOWN_EARLIER = 5
_ESTIMATED_AGAIN = "The trial has not started, since its estimate was out of date. Here is a new one."


def ask(request: PageRequest, watch: Text, condition: Text | None = None, latest: Size = "50") -> Response:
    try:
        return _show(request, watch, None if condition is None else _plan(request.project, watch, condition, latest))
    except UsageError as error:
        return _show(request, watch, None, error)


def begin(request: PageRequest, watch: Text, condition: Text, latest: Size, agreed: Text) -> Response:
    try:
        planned = _plan(request.project, watch, condition, latest)
        if agreed != _terms(planned):
            return _show(request, watch, planned, Conflict(_ESTIMATED_AGAIN))
        backfill_ids = start_trial(request.project, request.actor, planned)
    except UsageError as error:
        return _show(request, watch, None, error)
    request.inbox.start_trial(request.project, backfill_ids)
    return request.show_receipt(_address(request, backfill_ids[-1]))


def result(request: PageRequest, id: RowId) -> Response:
    project = request.project
    is_running = request.inbox.is_trying(id)  # first, or it might end after the counts were taken
    ids = candidates_of(project, id)
    runs = [summarise(project, each) for each in ids]
    is_scored = len(ids) > 1 and all(each["state"] == "finished" for each in runs)
    is_there = runs[-1]["watch"] in list(project.config.watches)
    return request.show(
        "dry_run",
        card=get_watch(project, request.actor, runs[-1]["watch"]) if is_there else None,
        dry_run=runs[-1],
        runs=runs,
        cost_usd=total_cost([each["cost_usd"] for each in runs]),
        comparison=compare(project, id, runs[-1]["baseline"], _SHOWN_DIFFERENCES),
        trial=trial_report(project, ids, _SHOWN_TO_LABEL) if is_scored else None,
        is_running=is_running,
    )


def steer(request: PageRequest, id: RowId, choice: Literal["continue", "cancel"]) -> Response:
    if choice == "cancel":
        for backfill_id in candidates_of(request.project, id):
            cancel_backfill(request.project, request.actor, backfill_id)
        return request.show_receipt(_address(request, id))
    request.inbox.start_trial(request.project, candidates_of(request.project, id))
    return RedirectResponse(_address(request, id), 303)


def _show(request: PageRequest, watch: str, planned: TrialPlan | None, error: UsageError | None = None) -> Response:
    card = get_watch(request.project, request.actor, watch)
    form = Filled(request, {"condition": card.condition, "revision": card.revision})
    if error:
        form.refuse(error)
    shown = {"sizes": get_args(Size), "earlier": watch_trials(request.project, watch, _SHOWN_EARLIER)}
    estimate = {"estimate": planned.describe(), "terms": _terms(planned)} if planned else {}
    return form.show("condition", card=card, **shown, **estimate)


def _terms(planned: TrialPlan) -> str:
    """What a person agrees to by running it: this text on so many changes, within the budgets or not."""
    asked = planned.candidates[-1].settings["request_digest"]
    return digest([asked, bool(planned.describe()["budgets_exceeded"])])[:16]


def _plan(project: Project, watch: str, condition: str, latest: Size) -> TrialPlan:
    require_known("watch", watch, project.config.watches)
    return plan_trial(project, watch, [require_condition(condition)], [], int(latest))


def _address(request: PageRequest, backfill_id: int) -> str:
    return f"/trials/{request.project.public(ROW, backfill_id)}"


ROUTES = [
    page("/watches/{watch}", ask, role=Role.MEMBER),
    action("/watches/{watch}", begin),
    page("/trials/{id}", result),
    action("/trials/{id}", steer),
]
