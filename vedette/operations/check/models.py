"""Tries each model of the config: whether it answers, when it is shut down, and what limits its cost."""

from collections.abc import Iterator
from datetime import date

from vedette.config.schema import Config
from vedette.config.watches import Examples
from vedette.core.domain import Change, Item
from vedette.db import activity
from vedette.db.project import Project
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, brief_of, open_judge
from vedette.evaluators.judge.stage import judge_groups
from vedette.evaluators.llm.base import Answer, Brief, CallStatus, CannotJudge, Judge
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import answer_afresh
from vedette.evaluators.llm.default_budget import DEFAULT_BUDGET, HOW_TO_CHANGE, price_note
from vedette.evaluators.llm.settings import ModelConfig
from vedette.operations.check.sources import Trial

_TEST_ITEM = Item("test", "A test", "This text only tests that the model answers.")
_TEST_BRIEF = Brief("The text is a test.", Examples())


def try_models(project: Project) -> Iterator[Trial]:
    config = project.config
    groups = judge_groups(config, [name for name, watch in config.watches.items() if watch.condition])
    for judge_group in groups:
        yield (
            _try_model(project, judge_group.model, judge_group.watches)
            if judge_group.model
            else _try_judge(project, None, judge_group.watches[0])
        )
    for model in config.models():
        if all(model != judge_group.model for judge_group in groups):
            yield _try_model(project, model, [])


def _try_model(project: Project, model: ModelConfig, watches: list[str]) -> Trial:
    from vedette.evaluators.llm.client import look_up, shutdown_date  # its client takes a second to import

    if watches or model == project.config.model:
        trial, described = _try_judge(project, model, next(iter(watches), None)), look_up(model)
    elif described := look_up(model):
        trial = Trial("model", model.name, True, "Its server offers it.")
    else:
        trial = _try_judge(project, model, None, needs_verdict=False)
    trial = _with_shutdown(trial, shutdown_date(described), project.now().date())
    trial.notes += _budget_notes(project.config, model, watches)
    return trial


def _try_judge(project: Project, model: ModelConfig | None, watch: str | None, *, needs_verdict: bool = True) -> Trial:
    """A model that only writes need not be able to give a verdict."""
    brief = (watch and brief_of(project.config, watch)) or _TEST_BRIEF
    judge = open_judge(model, brief)
    notes = [] if model else [LOCAL_JUDGE_NOTICE]
    try:
        answer = _ask(project, judge, brief, watch)
    except CannotJudge as error:
        return Trial("model", judge.name, False, str(error), notes)
    except OverBudget as over:
        return Trial("model", judge.name, False, f"Not tried. {over}", notes)
    if not needs_verdict and answer.status != CallStatus.OUTAGE:
        return Trial("model", judge.name, True, "Its server answers.")
    if answer.verdict is None:
        return Trial("model", judge.name, False, answer.error or "", notes)
    cost = "an unknown cost; set `price:` to count it" if answer.cost_usd is None else f"${answer.cost_usd:.6f}"
    verdict = f"{'match' if answer.verdict.should_notify else 'no match'} ({answer.verdict.reason})"
    return Trial("model", judge.name, True, f"It judged a test item for {cost}.", [f"Verdict: {verdict}", *notes])


def _ask(project: Project, judge: Judge, brief: Brief, watch: str | None) -> Answer:
    messages = judge.questions(brief, Change("created", _TEST_ITEM)).parts[0]
    answer = answer_afresh(project, judge, messages, watch).answer
    with project.write() as connection:
        activity.mark_marts_stale(connection, project.now())
    return answer


def _with_shutdown(trial: Trial, day: date | None, today: date) -> Trial:
    if day and day <= today:
        message = f"It was shut down on {day}. Put a current model in `name:`."
        return Trial(trial.kind, trial.name, False, message, [trial.message])
    if day:
        trial.notes.append(f"It will be shut down on {day}. Put another model in `name:` before then.")
    return trial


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
