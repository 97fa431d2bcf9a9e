"""The loop: ask the model, carry out the calls that it asks for, and ask again until it answers without one."""

from collections.abc import Sequence
from typing import Protocol

from vedette.workflows.agent.conversation import Conversation
from vedette.workflows.agent.prompt import Json, Prompter, cut
from vedette.workflows.agent.tool_calls import answer_of, path_of
from vedette.workflows.model_calls import Said

_MOST_CALLS_IN_A_TURN = 10


class Host(Protocol):
    """Whatever runs an agent: a workflow's step, or a question."""

    def before_move(self) -> None: ...

    def ask(self, name: str, messages: list[Json], tools: Sequence[Json] = ()) -> Said: ...

    def call(self, call: Json, path: str, room: int) -> tuple[str, str]:
        """The outcome, and what the model is told. `room` is the bytes for that."""


def converse(host: Host, conversation: Conversation, prompter: Prompter, max_turns: int) -> str | None:
    """The model's last word. None if it still calls tools in its last turn."""
    while True:
        answers = conversation.of_kind("answer")
        if answers and not answers[-1]["calls"]:
            return str(answers[-1]["text"])
        host.before_move()
        if answers and conversation.calls_made < len(answers[-1]["calls"]):
            _call(host, conversation, answers[-1]["calls"], prompter.results_room)
            continue
        turn = conversation.turn + 1
        if question := prompter.summary_question(conversation.messages):
            conversation.add("summary", cut(host.ask(f"summary.{turn}", question).text, prompter.summary_room))
        is_last = turn >= max_turns
        said = host.ask(f"turn.{turn}", prompter.question(conversation.messages, is_last=is_last), prompter.tools)
        if is_last and said.tool_calls:
            return None
        conversation.add("answer", said.text, **answer_of(said, turn))


def _call(host: Host, conversation: Conversation, calls: list[Json], room: int) -> None:
    call, room = calls[conversation.calls_made], room // min(len(calls), _MOST_CALLS_IN_A_TURN)
    path = path_of(call, conversation.of_kind("result"))
    if conversation.calls_made < _MOST_CALLS_IN_A_TURN:
        outcome, text = host.call(call, path, room)
    else:
        outcome, text = "refused", f"A turn has at most {_MOST_CALLS_IN_A_TURN} calls."
    conversation.add("result", cut(text, room), tool=call["name"], path=path, outcome=outcome)
