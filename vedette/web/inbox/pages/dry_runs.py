"""Tries a condition on recent history: the cost first, then the scores and differences, then saving it."""

from typing import Literal, get_args

from starlette.responses import RedirectResponse, Response

from vedette.backfills.comparison import compare
from vedette.backfills.summary import summarise, watch_trials
from vedette.core.domain import Role
from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.evaluators.judge.estimates import total_cost
from vedette.operations.backfills import cancel_backfill
from vedette.operations.compare import TrialPlan, candidates_of, plan_trial, start_trial
from vedette.operations.edit_condition import require_condition, save_condition
from vedette.operations.names import require_known
from vedette.trials.report import trial_report
from vedette.users.views import ROW
from vedette.web.inbox.forms import RowId, Text
from vedette.web.inbox.request import PageRequest, action, page

Size = Literal["50", "200", "1000"]
_SHOWN_DIFFERENCES = 50
_SHOWN_TO_LABEL = 20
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
    backfill_ids = start_trial(request.project, request.actor, _plan(request.project, watch, condition, latest))
    request.inbox.start_trial(request.project, backfill_ids)
    return request.show_receipt(_address(request, backfill_ids[-1]))


def result(request: PageRequest, id: RowId) -> Response:
    project = request.project
    is_running = request.inbox.is_trying(id)  # first, or it might end after the counts were taken
    ids = candidates_of(project, id)
    runs = [summarise(project, each) for each in ids]
    is_scored = len(ids) > 1 and all(each["state"] == "finished" for each in runs)
    return request.show(
        "dry_run",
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


def save(request: PageRequest, watch: Text, condition: Text, replaces: Text) -> Response:
    save_condition(request.project, request.actor, watch, condition, replaces)
    return request.show_receipt("/watches")


def _plan(project: Project, watch: str, condition: str, latest: Size) -> TrialPlan:
    return plan_trial(project, watch, [require_condition(condition)], [], int(latest))


def _address(request: PageRequest, backfill_id: int) -> str:
    return f"/trials/{request.project.public(ROW, backfill_id)}"


ROUTES = [
    page("/watches/{watch}", ask, role=Role.MEMBER),
    action("/watches/{watch}/try", begin),
    action("/watches/{watch}/save", save),
    page("/trials/{id}", result),
    action("/trials/{id}", steer),
]
