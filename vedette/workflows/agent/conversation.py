"""An agent's conversation."""

from typing import Any

import sqlalchemy as sa

from vedette.db.tables import agent_messages
from vedette.workflows.checkpoints import put_aside, take_back
from vedette.workflows.context import Context
from vedette.workflows.signals import Damaged

# Each has a `kind` (notes, answer, result or summary), a `turn` and a `text`.
# An answer also has its `calls` and perhaps the `whole` message, and a result its `tool`, `path` and `outcome`.
Message = dict[str, Any]


class Conversation:
    def __init__(self) -> None:
        self.messages: list[Message] = []

    @property
    def turn(self) -> int:
        """How many answers the model has given."""
        return len(self.of_kind("answer"))

    @property
    def calls_made(self) -> int:
        """Of those that the latest answer asks for."""
        turn = self.turn
        return sum(result["turn"] == turn for result in self.of_kind("result"))

    def of_kind(self, kind: str) -> list[Message]:
        return [message for message in self.messages if message["kind"] == kind]

    def add(self, kind: str, text: str, **more: Any) -> None:
        self.messages.append(self._kept({"kind": kind, "turn": self.turn + (kind == "answer"), "text": text, **more}))

    def _kept(self, message: Message) -> Message:
        return message


class StoredConversation(Conversation):
    """Each message is stored by hash, in the commit that moves the run's position past it."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._own = {"run_id": context.run.row.id, "step": context.path}
        with context.run.write() as connection:
            if not context.state:  # a restarted run begins anew
                connection.execute(agent_messages.delete().filter_by(**self._own))
            self.messages = stored_messages(connection, context.run.row.id, context.path)
        if len(self.messages) != context.state.get("messages", 0):
            raise Damaged(f"A message of the agent {context.path} is missing.")

    def _kept(self, message: Message) -> Message:
        run = self._context.run
        message = run.shown(message)
        with run.write() as connection:
            stored = {"number": len(self.messages), "hash": put_aside(connection, run.row.id, message)}
            connection.execute(agent_messages.insert().values(**self._own, **stored))
            self._context.state.update(messages=len(self.messages) + 1)
            run.checkpoint(connection, f"with an agent's {message['kind']}")
        return message


def stored_messages(connection: sa.Connection, run_id: int, step: str) -> list[Message]:
    hashes = sa.select(agent_messages.c.hash).filter_by(run_id=run_id, step=step).order_by(agent_messages.c.number)
    return [take_back(connection, run_id, row.hash) for row in connection.execute(hashes).all()]
