"""Reads a server's reply: what the model said, why it stopped, and what that cost."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple

from vedette.core.text import one_line
from vedette.evaluators.llm.base import Answer, CallStatus, Json
from vedette.evaluators.llm.prices import cost_usd
from vedette.evaluators.llm.settings import ModelConfig

MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)  # what reading JSON of another shape raises
NO_COMPLETION = Answer(CallStatus.OUTAGE, error="The server's reply is not a chat completion. Check `base_url:`.")


class Usage(NamedTuple):
    input_tokens: int
    cached_tokens: int
    output_tokens: int


@dataclass(frozen=True)
class Completion:
    text: Any  # a string or None, unless the server breaks the protocol
    tool_calls: list[Json]  # each has `id`, `name` and `arguments`, as the model wrote them
    refusal: str | None
    is_cut_off: bool
    usage: Usage | None


def read_completion(reply: Any) -> Completion | None:
    """None if this JSON is no chat completion. Compatible servers leave out fields, so few are required."""
    try:
        choice = reply["choices"][0]
        message, why = choice["message"], choice.get("finish_reason")
        calls = [{"id": call.get("id"), **call["function"]} for call in message.get("tool_calls") or []]
        refusal, usage = refusal_of(message.get("refusal"), why), usage_of(reply, "prompt", "completion")
        return Completion(message.get("content"), calls, refusal, why == "length", usage)
    except MISSHAPEN:
        return None


def refusal_of(said: str | None, why_it_stopped: str | None) -> str | None:
    return one_line(said or "content filter", 300) if said or why_it_stopped == "content_filter" else None


def usage_of(reply: Json, read: str, written: str) -> Usage | None:
    """`read` and `written` are the endpoint's words for the two kinds of token."""
    usage = reply.get("usage") or {}
    tokens_in, tokens_out = usage.get(f"{read}_tokens"), usage.get(f"{written}_tokens")
    if tokens_in is None or tokens_out is None:
        return None
    details = usage.get(f"{read}_tokens_details")
    cached = details.get("cached_tokens") if isinstance(details, dict) else None
    return Usage(int(tokens_in), int(cached or 0), int(tokens_out))


def priced(answer: Answer, usage: Usage | None, model: ModelConfig, now: datetime) -> Answer:
    if usage is None:
        return answer
    cost = cost_usd(model, usage.input_tokens, usage.cached_tokens, usage.output_tokens, now)
    return replace(answer, input_tokens=usage.input_tokens, output_tokens=usage.output_tokens, cost_usd=cost)
