"""Tries what briefings and workflows will ask of a model, with requests of the same form and no effect."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import chain

import orjson

from vedette.briefings.summary import PROMPT_VERSION, summary_question
from vedette.briefings.writer import Writer
from vedette.db.project import Project
from vedette.evaluators.llm.background import Jobs
from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages
from vedette.evaluators.llm.calls import answer_afresh
from vedette.evaluators.llm.provider import Provider
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.agent.prompt import Prompter
from vedette.workflows.agent.settings import AgentConfig
from vedette.workflows.agent.tool_calls import answer_of, schema_of
from vedette.workflows.model_calls import Said
from vedette.workflows.steps.base_settings import StepConfig
from vedette.workflows.steps.settings import LlmConfig

_QUESTION = [{"role": "system", "content": "This is a test."}, {"role": "user", "content": "Answer with one word."}]
_GOAL = "This only tests your tools. Call vedette_test once, and then say what it gave you."
_TEST_TOOL = {
    "type": "function",
    "function": {
        "name": "vedette_test",
        "description": "Gives the word that ends the test.",
        "parameters": {"type": "object", "properties": {"reason": {"type": "string"}}, "required": ["reason"]},
    },
}


@dataclass(frozen=True)
class Trial:
    ok: bool
    message: str


def trials_of(project: Project, model: ModelConfig, *, has_judged: bool) -> Iterator[Trial]:
    """Each kind of use once, and each agent's own tools. Raises `OverBudget`."""
    config = project.config
    trials: dict[object, Callable[[], Trial]] = {}
    for name, briefing in config.briefings.items():
        if (briefing.model or config.model) == model and not has_judged:  # a verdict is a form too
            trials["briefing"] = partial(_try_summary, project, model, name)
    for workflow in config.workflows.values():
        for step in chain.from_iterable(map(_with_tools, workflow.steps)):
            if not isinstance(step, AgentConfig | LlmConfig) or (step.model or workflow.model or config.model) != model:
                continue
            if isinstance(step, AgentConfig):
                tools = [schema_of(tool) for tool in step.tools]
                trials[orjson.dumps(tools)] = partial(_try_tools, project, model, step.name, tools)
            elif step.background:
                trials["job"] = partial(_try_job, project, model)
            elif not has_judged or model.mode == "tools":  # else a verdict was the same request, with a format added
                trials["text"] = partial(_try_text, project, model)
    return (trial() for trial in trials.values())


def _with_tools(step: StepConfig) -> list[StepConfig]:
    return [step, *step.tools] if isinstance(step, AgentConfig) else [step]


def _try_summary(project: Project, model: ModelConfig, briefing: str) -> Trial:
    messages = summary_question(project, briefing, ["This text only tests that the model answers."])
    answer = answer_afresh(project, Writer(model, PROMPT_VERSION), messages, None).answer
    if answer.status == CallStatus.UNUSABLE and answer.output:  # the request is right, and editions still go out
        return Trial(True, f"Its test summary was of no use, so briefings may be plain lists. {answer.error}")
    return _trial(answer, "It wrote a test summary.", "It cannot write briefings.")


def _try_text(project: Project, model: ModelConfig) -> Trial:
    return _trial(_ask(project, model, _QUESTION, []), "It answered a test prompt.", "It cannot answer an `llm` step.")


def _try_job(project: Project, model: ModelConfig) -> Trial:
    def start_and_cancel(messages: Messages, now: datetime) -> Answer:
        jobs = Jobs(model, model.timeout, now)
        if isinstance(started := jobs.start(messages), Answer):
            return started
        ended = jobs.cancel(started)
        return replace(ended, status=CallStatus.UNUSABLE if ended.status == CallStatus.STARTED else CallStatus.OK)

    answer = answer_afresh(project, _Probe(model, start_and_cancel), _QUESTION, None).answer
    return _trial(answer, "It started a background job, which was cancelled.", "It cannot run a step's `background:`.")


def _try_tools(project: Project, model: ModelConfig, agent: str, tools: list[Json]) -> Trial:
    """Some servers take a first turn, and refuse only the second. No tool is carried out."""
    prompter, cannot = Prompter(_GOAL, "", [_TEST_TOOL, *tools], model.context_tokens), f"It cannot drive {agent}."
    first = _ask(project, model, prompter.question([]), prompter.tools)
    if first.status != CallStatus.OK:
        return Trial(False, f"{cannot} {first.error}")
    said = Said(**orjson.loads(str(first.output)), cost_usd=None)
    if not said.tool_calls:
        return Trial(False, f"{cannot} It was told to call a tool, and called none. Choose a model that has tools.")
    result = {"kind": "result", "turn": 1, "text": "The word is ready.", "outcome": "done"}
    turn = [{"kind": "answer", "turn": 1, "text": said.text, **answer_of(said, 1)}, *[result] * len(said.tool_calls)]
    second = _ask(project, model, prompter.question(turn), prompter.tools)
    return _trial(second, f"It called a tool for {agent}, and read the result.", f"{cannot} Its second turn failed.")


def _ask(project: Project, model: ModelConfig, messages: Messages, tools: list[Json]) -> Answer:
    probe = _Probe(model, lambda messages, now: Provider(model, model.timeout, now).complete(messages, tools))
    return answer_afresh(project, probe, messages, None).answer


def _trial(answer: Answer, success: str, failure: str) -> Trial:
    return Trial(True, success) if answer.status == CallStatus.OK else Trial(False, f"{failure} {answer.error}")


class _Probe:
    """A respondent whose answers nobody reuses."""

    def __init__(self, model: ModelConfig, ask: Callable[[Messages, datetime], Answer]) -> None:
        self.model, self.name, self.prompt_version, self._ask = model, model.name, "check", ask
        self.identity: object = "check"

    def ask(self, messages: Messages, now: datetime) -> Answer:
        return self._ask(messages, now)
