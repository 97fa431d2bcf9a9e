"""What a model wants done differently. The best known cases go by name, and a server's refusal teaches the rest."""

import re
from enum import Enum, auto
from urllib.parse import urlsplit

from vedette.evaluators.llm.base import Json, Messages
from vedette.evaluators.llm.settings import ModelConfig


class Quirk(Enum):
    RESPONSES_ONLY = auto()
    TOOLS_BY_RESPONSES = auto()
    NO_FORCED_TOOL = auto()
    WHOLE_CALLS_ONLY = auto()  # it refuses an earlier call that lacks its signature or its thinking


_REASONS_BY_DEFAULT = re.compile(r"gpt-(?:5\.[6-9]|[6-9])")
_CANNOT_BE_FORCED = re.compile(r"claude-(?:sonnet|opus)-(?:5[-.][5-9]|[6-9])\b")
_NAMES_RESPONSES = re.compile(r"v1/responses|responses (?:api|endpoint)", re.IGNORECASE)
_WANTS_WHOLE = re.compile(r"thought.?signature|reasoning_(?:content|details)", re.IGNORECASE)
_learnt: dict[tuple[str, str], set[Quirk]] = {}  # for as long as the process lives


def quirks_of(model: ModelConfig) -> frozenset[Quirk]:
    quirks = set(_learnt.get((model.base_url, model.name), ()))
    if _CANNOT_BE_FORCED.search(model.name):
        quirks.add(Quirk.NO_FORCED_TOOL)
    # A gateway may offer the same names and no Responses API.
    is_at_openai = (urlsplit(model.base_url).hostname or "").endswith(".openai.com")
    if is_at_openai and _REASONS_BY_DEFAULT.match(model.name):
        quirks.add(Quirk.TOOLS_BY_RESPONSES)
    return frozenset(quirks)


def needs_responses(model: ModelConfig, quirks: frozenset[Quirk], *, has_tools: bool) -> bool:
    if model.api != "auto":
        return model.api == "responses"
    return Quirk.RESPONSES_ONLY in quirks or (has_tools and Quirk.TOOLS_BY_RESPONSES in quirks)


def learn(model: ModelConfig, sent: Json, complaint: str) -> Quirk | None:
    """The quirk that explains why the server refused this body, if one does."""
    if quirk := _explanation(model, sent, complaint):
        _learnt.setdefault((model.base_url, model.name), set()).add(quirk)
    return quirk


def _explanation(model: ModelConfig, sent: Json, complaint: str) -> Quirk | None:
    has_tools, messages = "tools" in sent, sent.get("messages", [])
    if messages and model.api == "auto":
        if _NAMES_RESPONSES.search(complaint):
            return Quirk.TOOLS_BY_RESPONSES if has_tools else Quirk.RESPONSES_ONLY
        if has_tools and _REASONS_BY_DEFAULT.match(model.name) and re.search("(?i)tools|reasoning_effort", complaint):
            return Quirk.TOOLS_BY_RESPONSES
    if isinstance(sent.get("tool_choice"), dict) and re.search("(?i)tool.choice", complaint):
        return Quirk.NO_FORCED_TOOL
    if any("tool_calls" in message for message in messages) and _WANTS_WHOLE.search(complaint):
        return Quirk.WHOLE_CALLS_ONLY
    return None


def adapted(request: Json, quirks: frozenset[Quirk]) -> Json:
    if Quirk.NO_FORCED_TOOL in quirks and "tool_choice" in request:
        (system, *rest), tool = request["messages"], request["tool_choice"]["function"]["name"]
        system = system | {"content": f"{system['content']}\n\nAnswer by calling the tool {tool}, once."}
        request = request | {"messages": [system, *rest], "tool_choice": "auto"}
    if Quirk.WHOLE_CALLS_ONLY in quirks:
        request = request | {"messages": _retold(request["messages"])}
    return request


def _retold(messages: Messages) -> Messages:
    """Calls that an earlier release stored, or another model made, have no signature. They are told in words."""
    told: Messages = []
    unsigned: dict[str, Json] = {}
    for message in messages:
        if "tool_calls" in message:
            unsigned = {} if "whole" in message else {call["id"]: call["function"] for call in message["tool_calls"]}
        if not unsigned or message["role"] == "user":
            told.append(message)
            continue
        if call := unsigned.get(message.get("tool_call_id", "")):
            words = f"You called {call['name']} with {call['arguments']}. The result: {message['content']}"
        else:
            words = message["content"] and f"You said: {message['content']}"
        before = told.pop()["content"] if told[-1]["role"] == "user" else ""
        told.append({"role": "user", "content": f"{before}\n\n{words}".strip()})
    return told
