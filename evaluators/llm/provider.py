"""A model that answers in free text, or with calls of tools."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta

import orjson

from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages
from vedette.evaluators.llm.client import Server
from vedette.evaluators.llm.completions import Completion, priced
from vedette.evaluators.llm.exchange import Exchange
from vedette.evaluators.llm.settings import ModelConfig

_CUT_OFF = "The model's answer was cut off. Raise the token limit in `parameters:`."


@dataclass(frozen=True)
class Provider:
    """An answer's `output` is JSON: its `text`, its `tool_calls`, and with calls the `whole` message."""

    model: ModelConfig
    timeout: timedelta
    now: datetime

    def complete(self, messages: Messages, tools: Sequence[Json]) -> Answer:
        exchange, request = Exchange(self.model, has_tools=bool(tools)), {"messages": messages}
        with closing(Server(self.model, self.timeout)) as server:
            said = exchange.send(server, request | ({"tools": list(tools)} if tools else {}), self.now)
        if isinstance(said, Answer):
            return said
        return priced(free_answer(said, exchange.speaker), said.usage, self.model, self.now)


def free_answer(completion: Completion, speaker: str | None = None) -> Answer:
    text, calls = completion.text.strip(), completion.tool_calls
    whole = {"whole": completion.whole | {"by": speaker}} if calls else {}
    output = orjson.dumps({"text": text, "tool_calls": calls, **whole}).decode()
    if completion.refusal is not None:
        return Answer(CallStatus.REFUSED, error=f"The model refused ({completion.refusal}).", output=output)
    if completion.is_cut_off or not (text or calls):
        error = _CUT_OFF if completion.is_cut_off else "The model's answer is empty."
        return Answer(CallStatus.UNUSABLE, error=error, output=output)
    return Answer(CallStatus.OK, output=output)
