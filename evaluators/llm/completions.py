"""A model's reply, whichever API brought it: what it said, why it stopped, and what that cost."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, NamedTuple

import orjson

from vedette.core.text import one_line
from vedette.evaluators.llm.base import Answer, Json
from vedette.evaluators.llm.prices import cost_usd
from vedette.evaluators.llm.settings import ModelConfig

MISSHAPEN = (AttributeError, LookupError, TypeError, ValueError)  # what reading JSON of another shape raises


class Usage(NamedTuple):
    input_tokens: int
    cached_tokens: int  # a part of the input
    cache_write_tokens: int  # another part
    output_tokens: int  # with the thinking


@dataclass(frozen=True)
class Completion:
    text: str = ""
    tool_calls: list[Json] = field(default_factory=list)  # each has `id`, `name` and `arguments`, as they were written
    refusal: str | None = None
    is_cut_off: bool = False
    usage: Usage | None = None
    whole: Json = field(default_factory=dict)  # as it came: a chat's `message`, or a response's `items`


def refusal_of(said: str | None, why_it_stopped: str | None) -> str | None:
    return one_line(said or "content filter", 300) if said or why_it_stopped == "content_filter" else None


def usage_of(reply: Any) -> Usage | None:
    try:
        usage = reply["usage"]
        read, written = ("prompt", "completion") if "prompt_tokens" in usage else ("input", "output")
        tokens_in, total = int(usage[f"{read}_tokens"]), usage.get("total_tokens")
        # Gemini counts thinking in the total alone, and leaves out a count of zero.
        tokens_out = max(int(usage.get(f"{written}_tokens") or 0), int(total or 0) - tokens_in)
        if total is None and usage[f"{written}_tokens"] is None:
            return None
        details = usage.get(f"{read}_tokens_details")
        parts = details if isinstance(details, dict) else {}
        cached = min(int(parts.get("cached_tokens") or 0), tokens_in)
        return Usage(tokens_in, cached, min(int(parts.get("cache_write_tokens") or 0), tokens_in - cached), tokens_out)
    except MISSHAPEN:
        return None


def priced(answer: Answer, usage: Usage | None, model: ModelConfig, now: datetime) -> Answer:
    if usage is None:
        return answer
    cost = cost_usd(model, usage.input_tokens, usage.cached_tokens, usage.output_tokens, now, usage.cache_write_tokens)
    return replace(answer, input_tokens=usage.input_tokens, output_tokens=usage.output_tokens, cost_usd=cost)


def arguments_to_send(written: object, mended: str) -> str:
    """A call's arguments go back to the letter, unless they are broken: a server would refuse the conversation."""
    try:
        return written if isinstance(written, str) and isinstance(orjson.loads(written), dict) else mended
    except orjson.JSONDecodeError:
        return mended
