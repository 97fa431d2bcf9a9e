"""What is stuck, and the remedies."""

from starlette.responses import Response

from vedette.core.text import plural
from vedette.engine.runner import run_pass
from vedette.operations import acknowledge as acknowledging
from vedette.operations import pause as pausing
from vedette.operations import retry as decisions
from vedette.operations.overview import operations
from vedette.web.inbox.request import PageRequest, action, page

_HERE = "/operations"
_PASS = "a pass"


def overview(visit: PageRequest) -> Response:
    report = operations(visit.project, visit.number("after"))
    return visit.show("operations", report=report, is_passing=visit.inbox.is_busy_with(_PASS))


def retry(visit: PageRequest) -> Response:
    name = visit.text("name")
    queued = decisions.retry(visit.project, name or None)
    counts = ", ".join(plural(count, what.removesuffix("s")) for what, count in queued.items() if count)
    return visit.done(f"Retried {f'`{name}`' if name else 'everything'}: {counts or 'nothing'} queued again.", _HERE)


def acknowledge(visit: PageRequest) -> Response:
    ended = acknowledging.acknowledge(visit.project, visit.text("name"))
    return visit.done(f"Acknowledged {plural(len(ended), 'problem')} of `{visit.text('name')}`.", _HERE)


def poll_now(visit: PageRequest) -> Response:
    name = visit.choice("name", *visit.project.config.sources)
    decisions.poll_now(visit.project, [name])
    return visit.done(f"Made `{name}` due now.", _HERE)


def pause(visit: PageRequest) -> Response:
    pausing.pause(visit.project, visit.text("name"), f"{visit.reader}, in the inbox.")
    return visit.done(f"Paused `{visit.text('name')}`.", _HERE)


def resume(visit: PageRequest) -> Response:
    resumed = pausing.resume(visit.project, visit.text("name"), skips_waiting=False)
    held = " It is not polled while its source, or every watch of it, has stopped." * bool(resumed.still_paused)
    return visit.done(f"Resumed `{visit.text('name')}`.{held}", _HERE)


def work_now(visit: PageRequest) -> Response:
    project = visit.project
    visit.inbox.start_task(_PASS, lambda: run_pass(project))
    return visit.done("Started a pass over all that is due.", _HERE)


ROUTES = [
    page(_HERE, overview),
    action("/retry", retry),
    action("/acknowledge", acknowledge),
    action("/poll", poll_now),
    action("/pause", pause),
    action("/resume", resume),
    action("/run", work_now),
]
