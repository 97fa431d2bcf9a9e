"""An agent's turns, and the notes that agents keep."""

from datetime import datetime
from typing import Any, TypedDict

import sqlalchemy as sa

from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import agent_notes
from vedette.workflows.agent.conversation import stored_messages
from vedette.workflows.signals import Damaged


class ToolCallReport(TypedDict):
    tool: str
    arguments: Any
    outcome: str | None  # None until it has ended
    result: str | None


class TurnReport(TypedDict):
    turn: int
    text: str
    calls: list[ToolCallReport]
    summary: str | None  # stands for the turns before this one


class NoteReport(TypedDict):
    watch: str
    workflow: str
    name: str
    text: str
    run: str
    written_at: datetime


def turns_of(connection: sa.Connection, run_id: int, step: str) -> list[TurnReport]:
    try:
        messages = stored_messages(connection, run_id, step)
    except Damaged:  # the run's own reason says so
        return []
    turns: list[TurnReport] = []
    for message in messages:
        if message["kind"] == "answer":
            calls = [
                ToolCallReport(tool=call["name"], arguments=call["arguments"], outcome=None, result=None)
                for call in message["calls"]
            ]
            turns.append({"turn": message["turn"], "text": message["text"], "calls": calls, "summary": None})
        elif message["kind"] == "result":
            call = next(call for call in turns[-1]["calls"] if call["outcome"] is None)
            call |= {"outcome": message["outcome"], "result": message["text"]}
        elif message["kind"] == "summary":
            turns[-1]["summary"] = message["text"]
    return turns


def notes_of(project: Project, owner: str | None) -> list[NoteReport]:
    """Newest first."""
    newest = agent_notes.select().where(is_note_of(owner) if owner else sa.true()).order_by(agent_notes.c.id.desc())
    with project.database.read() as connection:
        return [from_row(NoteReport, row) for row in connection.execute(newest)]


def is_note_of(owner: str) -> sa.ColumnElement[bool]:
    return agent_notes.c.watch + agent_notes.c.workflow == owner
