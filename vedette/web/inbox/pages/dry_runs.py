"""Tries a condition on recent history: the cost first, then the differences, then saving it."""

from starlette.responses import RedirectResponse, Response

from vedette.backfills import runner
from vedette.backfills.comparison import compare
from vedette.backfills.plan import plan, start
from vedette.backfills.request import Request
from vedette.backfills.summary import summarise, watch_trials
from vedette.core.errors import UsageError
from vedette.operations.edit_condition import save_condition
from vedette.web.inbox.request import PageRequest, action, page

_SIZES = ("50", "200", "1000")
_SHOWN_DIFFERENCES = 50
_EARLIER_TRIALS = 5


def ask(visit: PageRequest) -> Response:
    name = visit.choice("watch", *visit.project.config.watches)
    shown = {"name": name, "sizes": _SIZES, "earlier": watch_trials(visit.project, name, _EARLIER_TRIALS)}
    try:
        estimate = plan(visit.project, _request(visit)).describe() if visit.all("condition") else None
    except UsageError as error:
        return visit.show("condition", 400, refusal=visit.project.safe_message(error), **shown)
    return visit.show("condition", 200, estimate=estimate, **shown)


def begin(visit: PageRequest) -> Response:
    request = _request(visit)
    trial = start(visit.project, plan(visit.project, request), is_confirmed=True)
    _carry_on(visit, trial)
    return visit.done(f"Started trial {trial}, of a condition for `{request.watch}`.", f"/trials/{trial}")


def result(visit: PageRequest) -> Response:
    trial = visit.number("id")
    is_running = visit.inbox.is_busy_with(_task(trial))  # first, or it might end after the counts were taken
    summary = summarise(visit.project, trial)
    comparison = compare(visit.project, trial, limit=_SHOWN_DIFFERENCES)
    return visit.show("trial", trial=summary, comparison=comparison, is_running=is_running)


def steer(visit: PageRequest) -> Response:
    trial = summarise(visit.project, visit.number("id"))["id"]
    if visit.choice("choice", "continue", "cancel") == "cancel":
        runner.cancel(visit.project, trial)
        return visit.done(f"Cancelled trial {trial}.", f"/trials/{trial}")
    _carry_on(visit, trial)
    return RedirectResponse(f"/trials/{trial}", 303)


def save(visit: PageRequest) -> Response:
    name = visit.choice("watch", *visit.project.config.watches)
    with visit.inbox.editing:
        save_condition(visit.project, name, visit.setting("condition"), visit.text("replaces"))
    return visit.done(f"Saved a new condition for `{name}`. It alerts nobody about old items.", "/watches")


def _request(visit: PageRequest) -> Request:
    if not (condition := visit.setting("condition")):
        raise UsageError("The condition is empty. Say in plain words what matters.")
    return Request(visit.text("watch"), condition=condition, latest=int(visit.choice("latest", *_SIZES)))


def _carry_on(visit: PageRequest, trial: int) -> None:
    project = visit.project
    visit.inbox.start_task(_task(trial), lambda: runner.run(project, trial, report=lambda line: None))


def _task(trial: int) -> str:
    return f"trial {trial}"


ROUTES = [
    page("/watches/{watch}", ask),
    action("/watches/{watch}/try", begin),
    action("/watches/{watch}/save", save),
    page("/trials/{id}", result),
    action("/trials/{id}", steer),
]
