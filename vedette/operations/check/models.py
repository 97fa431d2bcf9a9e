"""Tries each model of the config: whether it answers, when it is shut down, and what limits its cost."""

from collections.abc import Iterator
from datetime import date

from vedette.config.schema import Config
from vedette.config.watches import Examples
from vedette.core.domain import Change, Item
from vedette.db import activity
from vedette.db.project import Project
from vedette.evaluators.judge.base import Brief, CannotJudge, Judge
from vedette.evaluators.judge.groups import judge_groups
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, brief_of, open_judge
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import answer_afresh
from vedette.evaluators.llm.default_budget import DEFAULT_BUDGET, HOW_TO_CHANGE, price_note
from vedette.evaluators.llm.settings import ModelConfig
from vedette.operations.check.result import CheckResult

_TEST_ITEM = Item("test", "A test", "This text only tests that the model answers.")
_TEST_BRIEF = Brief("The text is a test.", Examples())


def check_models(project: Project) -> Iterator[CheckResult]:
    config = project.config
    groups = judge_groups(config, [name for name, watch in config.watches.items() if watch.condition])
    for judge_group in groups:
        yield (
            _check_model(project, judge_group.model, judge_group.watches)
            if judge_group.model
            else _check_judge(project, None, judge_group.watches[0])
        )
    for model in config.models():
        if all(model != judge_group.model for judge_group in groups):
            yield _check_model(project, model, [])


def _check_model(project: Project, model: ModelConfig, watches: list[str]) -> CheckResult:
    from vedette.evaluators.llm.client import look_up, shutdown_date  # its client takes a second to import

    if watches or model == project.config.model:
        result, described = _check_judge(project, model, next(iter(watches), None)), look_up(model)
    elif described := look_up(model):
        result = CheckResult("model", model.name, True, "Its server offers it.")
    else:
        result = _check_judge(project, model, None, needs_verdict=False)
    result = _with_shutdown(result, shutdown_date(described), project.now().date())
    result.notes += _budget_notes(project.config, model, watches)
    return result


def _check_judge(
    project: Project, model: ModelConfig | None, watch: str | None, *, needs_verdict: bool = True
) -> CheckResult:
    """A model that only writes need not be able to give a verdict."""
    brief = (watch and brief_of(project.config, watch)) or _TEST_BRIEF
    judge = open_judge(model, brief)
    notes = [] if model else [LOCAL_JUDGE_NOTICE]
    try:
        answer = _ask(project, judge, brief, watch)
    except CannotJudge as error:
        return CheckResult("model", judge.name, False, str(error), notes)
    except OverBudget as over:
        return CheckResult("model", judge.name, False, f"Not tried. {over}", notes)
    if not needs_verdict and answer.status != CallStatus.OUTAGE:
        return CheckResult("model", judge.name, True, "Its server answers.")
    if answer.verdict is None:
        return CheckResult("model", judge.name, False, answer.error or "", notes)
    cost = "an unknown cost; set `price:` to count it" if answer.cost_usd is None else f"${answer.cost_usd:.6f}"
    said = {True: "match", False: "no match", None: "unsure"}[answer.verdict.should_notify]
    verdict = f"{said} ({answer.verdict.reason})"
    return CheckResult("model", judge.name, True, f"It judged a test item for {cost}.", [f"Verdict: {verdict}", *notes])


def _ask(project: Project, judge: Judge, brief: Brief, watch: str | None) -> Answer:
    messages = judge.questions(brief, Change("created", _TEST_ITEM)).parts[0]
    answer = answer_afresh(project, judge, messages, watch).answer
    with project.write() as connection:
        activity.mark_marts_stale(connection, project.now())
    return answer


def _with_shutdown(result: CheckResult, day: date | None, today: date) -> CheckResult:
    if day and day <= today:
        message = f"It was shut down on {day}. Put a current model in `name:`."
        return CheckResult(result.kind, result.name, False, message, [result.message])
    if day:
        result.notes.append(f"It will be shut down on {day}. Put another model in `name:` before then.")
    return result


def _budget_notes(config: Config, model: ModelConfig, watches: list[str]) -> Iterator[str]:
    if config.budget is not None:
        return
    limit = DEFAULT_BUDGET.usd_per_day or 0
    yield f"The project has the default budget of ${limit:g} a day. {HOW_TO_CHANGE}"
    if note := price_note(model):
        yield note
    for name in watches:
        if (own := config.watches[name].budget) and (own.usd_per_day or 0) > limit:
            yield f"The budget of {name} is higher, but the default holds it too."
