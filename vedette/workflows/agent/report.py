"""An agent's turns, and the notes that agents keep."""

from typing import Any

import sqlalchemy as sa

from vedette.db.project import Project
from vedette.db.tables import agent_notes
from vedette.workflows.agent.conversation import stored_messages
from vedette.workflows.signals import Damaged

Report = dict[str, Any]


def turns_of(connection: sa.Connection, run_id: int, step: str) -> list[Report]:
    """A call that has not ended has no `outcome`. A `summary` stands for the turns before its own."""
    try:
        messages = stored_messages(connection, run_id, step)
    except Damaged:  # the run's own reason says so
        return []
    turns: list[Report] = []
    for message in messages:
        if message["kind"] == "answer":
            unended = {"outcome": None, "result": None}
            calls = [{"tool": call["name"], "arguments": call["arguments"], **unended} for call in message["calls"]]
            turns.append({"turn": message["turn"], "text": message["text"], "calls": calls, "summary": None})
        elif message["kind"] == "result":
            call = next(call for call in turns[-1]["calls"] if call["outcome"] is None)
            call |= {"outcome": message["outcome"], "result": message["text"]}
        elif message["kind"] == "summary":
            turns[-1]["summary"] = message["text"]
    return turns


def notes_of(project: Project, owner: str | None) -> list[Report]:
    """Newest first."""
    newest = sa.select(*(column for column in agent_notes.c if column.name != "id")).order_by(agent_notes.c.id.desc())
    with project.database.read() as connection:
        return [row._asdict() for row in connection.execute(newest.where(is_note_of(owner)) if owner else newest)]


def is_note_of(owner: str) -> sa.ColumnElement[bool]:
    return agent_notes.c.watch + agent_notes.c.workflow == owner
