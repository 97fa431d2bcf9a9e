"""`improve`: a model rewords a condition from half of the labels, and the other half says whether that helped."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict

from vedette.backfills.plan import plan
from vedette.backfills.request import Request
from vedette.backfills.rows import find_backfill
from vedette.backfills.summary import summarise
from vedette.config.watches import Examples
from vedette.core.errors import UsageError, VedetteError
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.evaluators.judge.base import Brief
from vedette.evaluators.judge.estimates import total_cost
from vedette.evaluators.judge.judges import brief_of
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.settings import ModelConfig
from vedette.feedback.examples import LONGEST_EXAMPLE
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.operations.compare import TrialPlan, run_trial, start_trial
from vedette.operations.names import require_known
from vedette.trials import proposals
from vedette.trials.cases import Case, cases_of
from vedette.trials.proposals import Proposal
from vedette.trials.ranking import confusion, lead_by_chance
from vedette.trials.report import TrialReport, trial_report
from vedette.trials.split import Split, lessons_in, split_labels

log = logging.getLogger(__name__)
_BY_CHANCE = 0.05  # one proposal is tested, and only a lead counts


@dataclass(frozen=True)
class ImprovementPlan:
    watch: str
    condition_version: str
    model: ModelConfig
    brief: Brief
    split: Split
    latest: int
    calls: int  # if the model makes as many proposals as it may, and one is better
    cost_usd: float | None


class ImprovementReport(TypedDict):
    better: bool
    why: str
    condition: str | None
    examples: dict[str, list[str]] | None  # those that it adds
    comparison: TrialReport | None


@dataclass(frozen=True)
class Improvement:
    is_better: bool
    why: str
    proposal: Proposal | None = None  # the one that did best on the studied labels
    trial: TrialReport | None = None  # of the watch and that proposal, without the items that it could have seen

    def describe(self) -> ImprovementReport:
        return {
            "better": self.is_better,
            "why": self.why,
            "condition": self.proposal.condition if self.proposal else None,
            "examples": self.proposal.examples_with(Examples()).model_dump() if self.proposal else None,
            "comparison": self.trial,
        }


def plan_improvement(project: Project, watch: str, latest: int) -> ImprovementPlan:
    config = project.config
    require_known("watch", watch, config.watches)
    if (brief := brief_of(config, watch)) is None:
        raise UsageError(f"`{watch}` has no `condition:` to improve. Its rule decides alone.")
    if (model := config.model_of(watch)) is None:
        raise UsageError(
            f"`{watch}` has the local judge, which cannot write. Set `model:`, or try your own wording with "
            f"`vedette compare {watch} --condition TEXT`."
        )
    with project.database.read() as connection:
        split = split_labels(connection, watch)
        all_wrong = {(label.object_id, label.version): not label.should_notify for label in split.studied}
        question = proposals.question_about(model, brief, lessons_in(connection, split, all_wrong))
    own = Request(watch, latest=latest, is_trial=True)
    longest = replace(
        own,
        condition=f"{brief.condition} {'x' * proposals.LONGEST_CONDITION}",
        examples=Examples(
            match=[*brief.examples.match, "x" * LONGEST_EXAMPLE * proposals.MOST_EXAMPLES], ignore=brief.examples.ignore
        ),
    )
    loser = plan(project, replace(longest, latest=0, without=split.held_out))
    plans = [plan(project, own), plan(project, longest), *[loser] * (proposals.MOST_PROPOSALS - 1)]
    calls = sum(each.calls for each in plans) + 1
    cost = total_cost([*(each.cost_usd for each in plans), reserve_usd(model, question, project.now())])
    return ImprovementPlan(watch, config.watches[watch].condition_version, model, brief, split, latest, calls, cost)


def improve(project: Project, actor: Actor, planned: ImprovementPlan, sleep: Callable[[float], object]) -> Improvement:
    """Does a plan whose cost the actor has agreed to. It saves nothing."""
    require_admin(actor, "have a model propose a condition")
    split, own = planned.split, Request(planned.watch, latest=0, is_trial=True)

    def judge(requests: Sequence[Request], without: Collection[int]) -> tuple[list[int], list[Case]]:
        ids = start_trial(project, actor, TrialPlan([plan(project, request) for request in requests]))
        run_trial(project, ids, sleep)
        return ids, _judged(project, ids, without)

    def reworded(proposal: Proposal) -> Request:
        examples = proposal.examples_with(planned.brief.examples)
        return replace(own, condition=proposal.condition, examples=examples, proposal_id=proposal.call_id)

    _, studied = judge([replace(own, without=split.held_out)], ())
    with project.database.read() as connection:
        lessons = lessons_in(connection, split, {case.version: case.alerts[0] for case in studied})
    if not (mistakes := sum(lesson.is_mistake for lesson in lessons)):
        return Improvement(False, f"The judge makes no mistake on the {plural(len(lessons), 'label')} to learn from.")
    log.info("Asking %s for proposals, from %s", planned.model.name, plural(mistakes, "mistake"))
    proposed = proposals.propose(project, planned.watch, planned.model, planned.brief, lessons)
    if not proposed:
        return Improvement(False, "The model proposed nothing new.")

    # The held-out labels score one proposal alone: the best of several would owe some of its lead to luck.
    best = proposed[0]
    if len(proposed) > 1:
        shown = {lesson.object_id for each in proposed for lesson in each.examples}
        _, studied = judge([replace(reworded(each), without=split.held_out | shown) for each in proposed], ())
        best = proposed[max(range(len(proposed)), key=lambda each: confusion(studied, each).f1)]
    ids, held_out = judge([own, reworded(best)], split.seen)
    before, after = (confusion(held_out, each).f1 for each in (0, 1))
    is_better = after > before and lead_by_chance(held_out, 1, 0) <= _BY_CHANCE
    why = f"On {plural(len(held_out), 'label')} that it never saw, F1 goes from {before:.2f} to {after:.2f}"
    why += ", which could be chance." if after > before and not is_better else "."
    if is_better and planned.latest:  # labels cannot show what it does to the items that nobody looked at
        ids, _ = judge([replace(each, latest=planned.latest) for each in (own, reworded(best))], split.seen)
    return Improvement(is_better, why, best, trial_report(project, ids, without=split.seen))


def _judged(project: Project, backfill_ids: Sequence[int], without: Collection[int]) -> list[Case]:
    with project.database.read() as connection:
        cases = cases_of(connection, [find_backfill(connection, each) for each in backfill_ids], without)
    if not cases.is_complete:
        error = next(filter(None, (summarise(project, each)["error"] for each in backfill_ids)), "")
        raise VedetteError(
            f"{plural(cases.unjudged, 'item')} stayed unjudged, so nothing can be scored. {error} "
            "The same command goes on from here, and pays for no answer twice."
        )
    return cases.judged
