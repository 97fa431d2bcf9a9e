"""Tries each model of the config: what it will be asked, when it is shut down, and what limits its cost."""

from collections.abc import Iterator
from dataclasses import replace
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
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.evaluators.llm.self_hosted import is_self_hosted
from vedette.evaluators.llm.settings import ModelConfig
from vedette.operations.check.result import CheckResult

_TEST_ITEM = Item("test", "A test", "This text only tests that the model answers.")
_FILLER = "This is one more line of the test, and it says no more than the last one.\n"
_USUAL_LOCAL_CONTEXT = 4096  # the least that Ollama gives by default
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
    if groups or config.models():
        with project.write() as connection:
            activity.mark_marts_stale(connection, project.now())


def _check_model(project: Project, model: ModelConfig, watches: list[str]) -> CheckResult:
    from vedette.evaluators.llm.client import look_up, shutdown_date  # a project without a model needs no client
    from vedette.operations.check.model_uses import trials_of

    results: list[CheckResult] = []
    try:
        # The values that a watch extracts are a part of the schema that the server has to take.
        for watch in {str(project.config.watches[name].extract): name for name in reversed(watches)}.values():
            results.append(_check_judge(project, model, watch))
        for trial in trials_of(project, model, has_judged=bool(watches)):
            results.append(CheckResult("model", model.name, trial.ok, trial.message))
        results = results or [_check_judge(project, model, None)]
        if watches and all(each.ok for each in results):
            results += _check_context(project, model, watches[0])
    except OverBudget as over:
        results.append(CheckResult("model", model.name, False, f"Not tried. {over}"))
    result, *others = sorted(results, key=lambda each: each.ok)
    result.notes += dict.fromkeys(line for each in others for line in (each.message, *each.notes))
    result = _with_shutdown(result, shutdown_date(look_up(model, project.now())), project.now().date())
    result.notes += _budget_notes(project.config, model, watches)
    return result


def _check_judge(project: Project, model: ModelConfig | None, watch: str | None) -> CheckResult:
    brief = (watch and brief_of(project.config, watch)) or _TEST_BRIEF
    judge = open_judge(model, brief)
    notes = [] if model else [LOCAL_JUDGE_NOTICE]
    try:
        answer = _ask(project, judge, brief, watch, _TEST_ITEM)
    except CannotJudge as error:
        return CheckResult("model", judge.name, False, str(error), notes)
    if answer.verdict is None:
        return CheckResult("model", judge.name, False, answer.error or "", notes)
    cost = "an unknown cost; set `price:` to count it" if answer.cost_usd is None else f"${answer.cost_usd:.6f}"
    said = {True: "match", False: "no match", None: "unsure"}[answer.verdict.should_notify]
    verdict = f"{said} ({answer.verdict.reason})"
    return CheckResult("model", judge.name, True, f"It judged a test item for {cost}.", [f"Verdict: {verdict}", *notes])


def _check_context(project: Project, model: ModelConfig, watch: str) -> Iterator[CheckResult]:
    """A server of one's own often has less context than `context_tokens` says, and a long question to it is free."""
    brief = brief_of(project.config, watch)
    is_free = is_self_hosted(model) or (model.price and not model.price.input)
    if not (brief and is_free and model.context_tokens > _USUAL_LOCAL_CONTEXT):
        return
    long_item = replace(_TEST_ITEM, body=_FILLER * (model.context_tokens * BYTES_PER_TOKEN // len(_FILLER)))
    try:
        answer = _ask(project, open_judge(model, brief), brief, watch, long_item)
    except CannotJudge as error:
        answer = Answer(CallStatus.UNUSABLE, error=str(error))
    if answer.verdict is None:
        was_taken = answer.timed_out or answer.output is not None
        message = f"It judges a short item, but not one that fills `context_tokens:`. {answer.error}"
        yield CheckResult("model", model.name, was_taken, message)


def _ask(project: Project, judge: Judge, brief: Brief, watch: str | None, item: Item) -> Answer:
    messages = judge.questions(brief, Change("created", item)).parts[0]
    return answer_afresh(project, judge, messages, watch).answer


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
