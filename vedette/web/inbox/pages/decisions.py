"""Decisions that wait for a person."""

from datetime import datetime

from starlette.responses import Response

from vedette.core.domain import SHORT_ID, Decision
from vedette.core.errors import UsageError
from vedette.core.text import plural
from vedette.operations import holds, runs
from vedette.operations import resolve as resolutions
from vedette.operations.decisions import run_since, waiting_decisions
from vedette.web.inbox.request import PageRequest, action, page
from vedette.workflows.edits import editable

_HERE = "/decisions"
_RESOLVED: dict[resolutions.Resolution, str] = {"sent": "Confirmed", "resend": "Queued again", "drop": "Dropped"}
_RELEASED: dict[holds.Choice, str] = {"judge": "To be judged", "skip": "Skipped"}
_STEERED = {"continue": "Continued", "restart": "Restarted", "cancel": "Cancelled"}


def waiting(visit: PageRequest) -> Response:
    return visit.show("decisions", editable=editable, waiting=waiting_decisions(visit.project))


def resolve(visit: PageRequest) -> Response:
    resolution, by = visit.choice("resolution", *_RESOLVED), resolutions.Decider(visit.reader, _shown_at(visit))
    if visit.text("all"):
        destination = next(iter(visit.all("destination")), None)
        resolved = resolutions.resolve_all(visit.project, destination, resolution, by, only_unknown=True)
    else:
        resolved = resolutions.resolve(visit.project, visit.all("id"), resolution, by)
    if not resolved.ids:
        none = "Those sends have been decided meanwhile." if visit.text("all") else "Tick a send first."
        raise UsageError(" ".join(resolved.refused) or none)
    what = f"the send `{resolved.ids[0][:SHORT_ID]}`" if len(resolved.ids) == 1 else plural(len(resolved.ids), "send")
    return visit.done(" ".join([f"{_RESOLVED[resolution]}: {what}.", *resolved.refused]), _HERE)


def _shown_at(visit: PageRequest) -> datetime | None:
    try:
        return datetime.fromisoformat(text) if (text := visit.text("shown_at")) else None
    except ValueError:
        raise UsageError("`shown_at` must be a time. Load the page again.") from None


def decide_held(visit: PageRequest) -> Response:
    choice = visit.choice("choice", *_RELEASED)
    decided = holds.decide_holds(visit.project, [visit.text("id")], choice, by=visit.reader)
    if decided.refused:
        raise UsageError(decided.refused[0])
    return visit.done(f"{_RELEASED[choice]}: {plural(decided.changes, 'held change')}.", _HERE)


def decide(visit: PageRequest) -> Response:
    key, decision = visit.text("id"), visit.choice("decision", Decision.APPROVED, Decision.REJECTED)
    value = dict(visit.fields).get("value") if decision == Decision.APPROVED else None  # as typed, not cleaned
    made = runs.decide(visit.project, key, decision, by=visit.reader, comment=visit.text("comment"), value=value)
    said = decision.capitalize() + ", with an edit" * (made["edited_value"] is not None)
    return visit.done(f"{said}: `{made['step']}` of `{made['workflow']}`, run `{made['run'][:SHORT_ID]}`.", _HERE)


def steer_run(visit: PageRequest) -> Response:
    key, choice = visit.text("id"), visit.choice("choice", *_STEERED)
    if visit.text("revision") and (run := run_since(visit.project, key, visit.number("revision"))):
        raise UsageError(
            f"The run {key[:SHORT_ID]} has moved on since this page was shown, and is {run.status} now. "
            f"{run.reason or ''} Nothing was changed. Load the page again to decide about it."
        )
    if choice == "cancel":
        runs.cancel_run(visit.project, key, by=visit.reader)
    else:
        runs.continue_run(visit.project, key, from_start=choice == "restart")
    return visit.done(f"{_STEERED[choice]} the run `{key[:SHORT_ID]}`.", _HERE)


ROUTES = [
    page(_HERE, waiting),
    action("/resolve", resolve),
    action("/held", decide_held),
    action("/approvals", decide),
    action("/runs", steer_run),
]
