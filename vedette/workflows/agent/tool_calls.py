"""One call of a tool. The config alone decides what exists and what needs a yes: a model gives a name and values."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import orjson
import sqlalchemy as sa

from vedette.core.domain import ActionKind, ActionState, RunStatus
from vedette.core.text import digest, one_line
from vedette.db.tables import actions, workflow_effects
from vedette.workflows.agent.conversation import Message
from vedette.workflows.agent.tool_settings import ToolApproval, ToolConfig
from vedette.workflows.approvals import Request, ask_approval, rejection_of
from vedette.workflows.context import Context
from vedette.workflows.model_calls import Said
from vedette.workflows.signals import RunEnded, StepFailed
from vedette.workflows.steps.base import is_wanted, open_step, run_step
from vedette.workflows.templates import as_text

Json = dict[str, Any]


def schema_of(tool: ToolConfig) -> Json:
    """As Chat Completions takes it."""
    properties = {name: each.model_dump(exclude_none=True) for name, each in tool.inputs.items()}
    required = [name for name, each in tool.inputs.items() if each.default is None]
    parameters = {"type": "object", "properties": properties, "required": required, "additionalProperties": False}
    return {"type": "function", "function": {"name": tool.name, "description": tool.purpose, "parameters": parameters}}


def answer_of(said: Said, turn: int) -> Json:
    """What a conversation keeps of an answer, beside its text."""
    calls = [_tidy_call(call, f"call{turn:03}{index:02}") for index, call in enumerate(said.tool_calls)]
    return {"calls": calls} | ({"whole": said.whole} if said.whole else {})


def _tidy_call(call: Json, spare_id: str) -> Json:
    """Servers differ: an id may be missing, and arguments may come as an object, as JSON text or as nothing."""
    arguments = call.get("arguments") or {}
    with suppress(orjson.JSONDecodeError):
        arguments = orjson.loads(arguments) if isinstance(arguments, str) else arguments
    return {"id": str(call.get("id") or spare_id), "name": str(call.get("name")), "arguments": arguments}


def path_of(call: Json, earlier: list[Message]) -> str:
    """By content and not by turn, so that a restarted run finds its effects even if it reaches them another way."""
    stem = f"{call['name']}.{digest(call['arguments'])[:8]}"
    repeats = sum(result["path"].startswith(stem) for result in earlier)
    return f"{stem}.{repeats + 1}" if repeats else stem


def call_tool(agent: Context, tools: list[ToolConfig], call: Json, path: str, room: int) -> tuple[str, str]:
    """The outcome (done, refused, rejected or failed), and what the model is told. `room` is the bytes for that."""
    tool = next((tool for tool in tools if tool.name == call["name"]), None)
    if tool is None:
        return "refused", f"There is no such tool. The tools are: {', '.join(tool.name for tool in tools)}."

    def part_with(arguments: Any) -> Context:
        part = agent.part(path, tool, args=_checked(tool, arguments), room=room)
        if not is_wanted(part):
            raise StepFailed("The tool's `when:` does not allow this call.")
        open_step(tool).prepare(part.scope)
        return part

    preface = ""
    try:
        part = part_with(call["arguments"])
        if tool.approval:
            answer = _ask(agent, part, tool.approval, part_with)
            if not answer["approved"]:
                if tool.approval.on_reject == "stop":
                    raise RunEnded(RunStatus.REJECTED, rejection_of(answer))
                return "rejected", rejection_of(answer)
            if answer["value"] not in (None, part.scope["args"]):
                preface = f"A person changed the arguments to {as_text(answer['value'])}. "
                part = part_with(answer["value"])
    except StepFailed as fault:
        return "refused", f"{preface}{fault}"
    try:
        result = run_step(part)
    except StepFailed as failure:
        if _may_have_acted(part):  # told that it failed, the model would do it again
            raise StepFailed(f"The tool {tool.name} failed. {failure}") from None
        return "failed", f"{preface}{failure}"
    agent.run.position.states.pop(part.path, None)
    return "done", preface + ("It was carried out." if result is None else as_text(_once(result)))


def _checked(tool: ToolConfig, arguments: Any) -> Json:
    if not isinstance(arguments, dict):
        raise StepFailed("The arguments are not a JSON object.")
    inputs = tool.inputs
    if unknown := arguments.keys() - inputs.keys():
        raise StepFailed(f"There is no parameter `{one_line(min(unknown), 64)}`. It takes: {list(inputs)}.")
    values = {name: each.default if arguments.get(name) is None else arguments[name] for name, each in inputs.items()}
    for name, value in values.items():
        if fault := "is missing" if value is None else inputs[name].fault_in(value):
            raise StepFailed(f"The argument `{name}` {fault}.")
    return values


def _ask(agent: Context, part: Context, approval: ToolApproval, part_with: Callable[[Any], Context]) -> Json:
    tool = part.config

    def request_for(arguments: Any) -> Request:
        will_do = {"step": tool.name, "type": tool.type, "input": open_step(tool).prepare(part_with(arguments).scope)}
        return Request(f"May the agent {agent.path} use {tool.name}?", arguments or None, [will_do])

    # Beside the tool's own path, so that the request's messages are not taken for its effects.
    asking = Context(part.run, tool, f"{part.path}?", part.scope)
    return ask_approval(
        asking,
        part.scope["args"],
        request_for,
        timeout=approval.timeout,
        on_timeout=approval.on_timeout,
        notify=approval.notify,
    )


def _may_have_acted(part: Context) -> bool:
    """False only if the tool has no effect, or its one receiver turned the call down."""
    is_own = (workflow_effects.c.step + "/").startswith(f"{part.path}/", autoescape=True)
    was_refused = (actions.c.state == ActionState.DEAD) & (actions.c.kind == ActionKind.STEP)
    entries = sa.select(actions.c.id).join(workflow_effects).where(workflow_effects.c.run_id == part.run.row.id, is_own)
    with part.project.database.read() as connection:
        return connection.execute(entries.where(~was_refused)).first() is not None


def _once(result: Any) -> Any:
    """A reply that comes both as text and as JSON is read once."""
    if isinstance(result, dict) and result.keys() == {"status", "text", "json", "truncated"}:
        return {"status": result["status"], "reply": result["text"] if result["json"] is None else result["json"]}
    return result
