"""Tries another condition on a watch's recent history: the cost first, then the scores and differences."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import Field

from vedette.backfills.summary import summarise
from vedette.db.public_ids import PublicIds
from vedette.operations.access import acting
from vedette.operations.alert_cursor import ITEM
from vedette.operations.backfills import cancel_backfill
from vedette.operations.compare import TrialPlan, candidates_of, plan_trial, start_trial
from vedette.operations.edit_condition import require_condition
from vedette.operations.manage.inputs import Input
from vedette.operations.names import require_known
from vedette.trials.report import trial_report
from vedette.users.views import ROW
from vedette.web.api.routing import PREFIX, REPEATABLE, Asker
from vedette.web.callers import Caller

router = APIRouter(tags=["trials"])
_SHOWN = 50


class NewTrial(Input):
    condition: Annotated[str, Field(max_length=4000)]
    """To set beside the watch's own."""
    latest: Annotated[int, Field(ge=1, le=1000)] = 50
    """So many of the latest changes are judged, and every older one that has a label."""


@dataclass(frozen=True)
class Estimate:
    versions: int
    calls: int
    cost_usd: float | None
    budgets_exceeded: list[str]


@dataclass(frozen=True)
class Candidate:
    name: str
    condition: str | None
    matches: int
    unsure: int
    precision: float | None
    recall: float | None
    f1: float
    cost_usd: float | None
    error: str | None


@dataclass(frozen=True)
class Said:
    status: str
    reason: str | None


@dataclass(frozen=True)
class Disagreement:
    item: str
    version: int
    label: str
    text: str
    match: bool | None
    verdicts: dict[str, Said]


@dataclass(frozen=True)
class Trial:
    id: str
    watch: str
    state: Literal["running", "interrupted", "finished", "cancelled"]
    items: int
    labelled: int
    unjudged: int
    candidates: list[Candidate]
    winner: str | None
    why: str
    disagreements: list[Disagreement]


@router.post("/watches/{id}/trials/estimate", response_model=Estimate, dependencies=REPEATABLE)
def estimate_trial(caller: Asker, id: str, new: NewTrial) -> object:
    """What a trial would cost. It asks no model."""
    return _plan(caller, id, new).describe()


@router.post("/watches/{id}/trials", status_code=202, response_model=Trial, dependencies=REPEATABLE)
def create_trial(caller: Asker, id: str, new: NewTrial, response: Response) -> object:
    """Starts it, at the cost of its estimate. It alerts nobody. The same request resumes an interrupted one."""
    backfill_ids = start_trial(caller.project, caller.actor, _plan(caller, id, new))
    caller.inbox.start_trial(caller.project, backfill_ids)
    response.headers["Location"] = f"{PREFIX}/trials/{caller.project.public(ROW, backfill_ids[-1])}"
    return _described(caller, backfill_ids)


@router.get("/trials/{id}", response_model=Trial)
def get_trial(caller: Asker, id: str) -> object:
    """The watch's own condition comes first. `precision` and `recall` are on the labelled items."""
    return _described(caller, _candidates(caller, id))


@router.delete("/trials/{id}", status_code=204)
def cancel_trial(caller: Asker, id: str) -> None:
    for backfill_id in _candidates(caller, id):
        cancel_backfill(caller.project, caller.actor, backfill_id)


def _plan(caller: Caller, watch: str, new: NewTrial) -> TrialPlan:
    view = acting(caller.project, caller.actor)
    require_known("watch", watch, view.config.watches)
    return plan_trial(view, watch, [require_condition(new.condition)], [], new.latest)


def _candidates(caller: Caller, public_id: str) -> list[int]:
    return candidates_of(caller.project, caller.project.row_id(ROW, public_id) or 0)


def _described(caller: Caller, backfill_ids: list[int]) -> object:
    view = caller.project
    is_running = caller.inbox.is_trying(backfill_ids[-1])  # first, or it might end after the counts were taken
    states = {summarise(view, each)["state"] for each in backfill_ids}
    unfinished = "running" if is_running else "interrupted"
    state = "cancelled" if "cancelled" in states else unfinished if "unfinished" in states else "finished"
    report = trial_report(view, backfill_ids, _SHOWN)
    with view.database.read() as connection:
        ids = PublicIds(connection, ITEM)
    cases = [{**each, "item": ids.of(each["object_id"])} for each in report["disagreements"]]
    return {**report, "id": view.public(ROW, backfill_ids[-1]), "state": state, "disagreements": cases}
