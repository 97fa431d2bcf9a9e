"""What the model reads of a conversation, kept within its context."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import orjson

from vedette.evaluators.llm.base import without_whole
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.workflows.agent.conversation import Message
from vedette.workflows.signals import StepFailed
from vedette.workflows.templates import FENCE_NOTICE, in_prompt

Json = dict[str, Any]

# Shares of the model's context.
_TASK, _NOTES, _SUMMARY, _RESULTS, _FULL = 0.5, 0.1, 0.1, 0.25, 0.7
_UNTOLD = ("path", "whole")
_THINKING = ("reasoning_content", "reasoning")
_ROLE = "Work towards the goal with the tools. Once you have reached it, or cannot, answer without calling a tool."
_LAST_TURN = "This is your last turn. Call no tool, and give your answer now."
_SUM_UP = (
    "Sum up an agent's work so far, in at most {words} words, so that it can go on without the record. Keep the "
    "facts that it found, their addresses and ids, what it has done, what was refused, and what is still open."
)


@dataclass(frozen=True)
class Prompter:
    goal: str
    instructions: str
    tools: list[Json]
    context_tokens: int

    def require_room(self) -> None:
        if (size := size_of([self._opening([]), self.tools])) > self._share(_TASK):
            raise StepFailed(
                f"Its goal and tools take about {size // BYTES_PER_TOKEN:,} tokens, over half of the model's context. "
                "Raise the model's `context_tokens:`, or shorten the goal with `| truncate(2000)`."
            )

    @property
    def notes_room(self) -> int:
        return self._share(_NOTES)

    @property
    def summary_room(self) -> int:
        return self._share(_SUMMARY)

    @property
    def results_room(self) -> int:
        """In bytes, for the results of one turn together."""
        return self._share(_RESULTS)

    def question(self, messages: list[Message], *, is_last: bool = False) -> list[Json]:
        last = [{"role": "user", "content": _LAST_TURN}] * is_last
        return [*self._opening(messages), *_exchanges(_unsummed(messages)), *last]

    def summary_question(self, messages: list[Message]) -> list[Json] | None:
        """None while the conversation fits. The latest turn is left out, since the model has yet to read it."""
        older = [message for message in _unsummed(messages) if message["turn"] < messages[-1]["turn"]]
        if not older or size_of([list(map(_as_read, self.question(messages))), self.tools]) <= self._share(_FULL):
            return None
        record = "\n".join(in_prompt({key: each[key] for key in each if key not in _UNTOLD}) for each in older)
        return [
            {"role": "system", "content": f"{_SUM_UP.format(words=min(self.summary_room // 8, 500))} {FENCE_NOTICE}"},
            {"role": "user", "content": f"{self._opening(messages)[1]['content']}\n\nThe record:\n{record}"},
        ]

    def _opening(self, messages: list[Message]) -> list[Json]:
        # Notes and summaries are made from outside text, so they are fenced as it is.
        latest, parts = {message["kind"]: message for message in messages}, [self.goal]
        if notes := latest.get("notes", {}).get("text"):
            parts.append(f"Your notes from earlier runs: {in_prompt(notes)}")
        if summary := latest.get("summary"):
            done = Counter(m["tool"] for m in messages if m.get("outcome") == "done" and m["turn"] < summary["turn"])
            parts.append(f"Your work so far: {in_prompt(summary['text'])}\nIts successful calls: {dict(done)}")
        system = "\n\n".join(filter(None, [self.instructions, _ROLE, FENCE_NOTICE]))
        return [{"role": "system", "content": system}, {"role": "user", "content": "\n\n".join(parts)}]

    def _share(self, share: float) -> int:
        return int(self.context_tokens * BYTES_PER_TOKEN * share)


def size_of(value: Any) -> int:
    return len(orjson.dumps(value))


def start_of(text: str, room: int) -> str:
    return text.encode()[:room].decode(errors="ignore")


def cut(text: str, room: int) -> str:
    kept = start_of(text, room)
    return text if kept == text else f"{kept}… [{len(text) - len(kept):,} more characters are left out]"


def _as_read(message: Json) -> Json:
    """Thinking in words takes room in the context. The length of a signature says nothing about that."""
    original = message.get("whole", {}).get("message", {})
    return without_whole(message) | {key: original[key] for key in _THINKING if key in original}


def _unsummed(messages: list[Message]) -> list[Message]:
    first = max((message["turn"] for message in messages if message["kind"] == "summary"), default=0)
    return [message for message in messages if message["kind"] in ("answer", "result") and message["turn"] >= first]


def _exchanges(messages: list[Message]) -> Iterator[Json]:
    ids: list[str] = []
    for message in messages:
        if message["kind"] == "answer":
            ids = [call["id"] for call in message["calls"]]
            said = {"role": "assistant", "content": message["text"], "tool_calls": list(map(_call, message["calls"]))}
            yield said | ({"whole": message["whole"]} if "whole" in message else {})
        else:
            content = f"{message['outcome']}: {in_prompt(message['text'])}"
            yield {"role": "tool", "tool_call_id": ids.pop(0), "content": content}


def _call(call: Json) -> Json:
    # A server that parses earlier calls would refuse the whole conversation over a broken one.
    arguments = orjson.dumps(call["arguments"] if isinstance(call["arguments"], dict) else {}).decode()
    return {"id": call["id"], "type": "function", "function": {"name": call["name"], "arguments": arguments}}
