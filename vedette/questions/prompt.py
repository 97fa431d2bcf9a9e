"""Tells the model of the tables, as far as they fit, and of how far back they reach."""

from collections.abc import Collection
from datetime import datetime
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.analytics.columns import recent_columns
from vedette.analytics.table_names import Table, words_of
from vedette.core.errors import UsageError
from vedette.core.text import field_name, one_line
from vedette.db.items import CURRENT, items_of
from vedette.db.project import Project
from vedette.db.tables import LIVE, evaluations, object_versions, objects
from vedette.evaluators.judge.prompt import render
from vedette.evaluators.llm.base import Json
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.agent.prompt import Prompter, cut
from vedette.workflows.signals import StepFailed
from vedette.workflows.templates import in_prompt

PROMPT_VERSION = "ask-v1"
NO_ANSWER = "NO ANSWER"
TOOL = {
    "type": "function",
    "function": {
        "name": "query",
        "description": "Run one SELECT, in DuckDB's SQL, on the stored history.",
        "parameters": {
            "type": "object",
            "properties": {"sql": {"type": "string"}},
            "required": ["sql"],
            "additionalProperties": False,
        },
    },
}
_SHARE_OF_TABLES = 0.25  # of the model's context
_MOST_DESCRIBED, _LONGEST_DESCRIPTION = 20, 1500
_MOST_SAMPLES, _LONGEST_SAMPLE = 8, 30


def prompter_for(project: Project, model: ModelConfig, question: str) -> Prompter:
    config, said = project.config, {word.lower() for word in words_of(question.replace("_", " "))}
    sources = sorted(config.sources, key=lambda name: said.isdisjoint(words_of(name.lower().replace("_", " "))))
    room = int(model.context_tokens * BYTES_PER_TOKEN * _SHARE_OF_TABLES)
    since, described = watched_since(project, sources[:_MOST_DESCRIBED]), list[str]()
    for name in since:
        text = _described(project, name, since[name])
        if described and len("".join([*described, text]).encode()) > room * 0.8:
            break
        described.append(text)
    if others := ", ".join(str(Table("mirror", name)) for name in sources[len(described) :]):
        described.append(f"More, whose columns DESCRIBE gives: {others}")
    values = {
        "tables": in_prompt(cut("\n".join(described), room)),
        "example": Table("mirror", sources[0]),
        "today": project.now().astimezone(ZoneInfo(config.timezone)).date(),
        "no_answer": NO_ANSWER,
        "question": question,
    }
    goal, instructions = (render(block, values, PROMPT_VERSION, "vedette.questions") for block in ("user", "system"))
    prompter = Prompter(goal, instructions, [TOOL], model.context_tokens)
    try:
        prompter.require_room()
    except StepFailed:
        raise UsageError("The question leaves the model no room. Shorten it, or raise `context_tokens:`.") from None
    return prompter


def in_words(message: Json, question: str) -> Json:
    """For a model that knows no tool messages."""
    if message["role"] != "tool":
        return {"role": message["role"], "content": message["content"]}
    outcome, _, result = message["content"].partition(": ")
    if outcome != "done":
        return {"role": "user", "content": f"The query failed: {result}\nWrite a corrected SELECT."}
    return {"role": "user", "content": f"The result: {result}\nFrom this, answer in words and without SQL: {question}"}


def watched_since(project: Project, sources: Collection[str]) -> dict[str, datetime | None]:
    firsts = sa.select(objects.c.source, sa.func.min(object_versions.c.seen_at).label("first")).join(object_versions)
    with project.database.read() as connection:
        found = connection.execute(firsts.where(objects.c.source.in_(sources)).group_by(objects.c.source))
        return dict.fromkeys(sources) | {row.source: row.first for row in found}


def judged_since(project: Project, watch: str) -> datetime | None:
    """Its verdicts begin with its first live change, however far back its sources reach."""
    first = sa.select(sa.func.min(evaluations.c.created_at)).filter_by(watch=watch, backfill_id=LIVE)
    with project.database.read() as connection:
        since: datetime | None = connection.scalar(first)
    return since


def _described(project: Project, source: str, since: datetime | None) -> str:
    def columns(table: Table) -> str:
        shown = (each for each in recent_columns(project, table) if each.name[0] != "_")
        named = (each.name if each.type in ("TEXT", "VARCHAR") else f"{each.name} {each.type}" for each in shown)
        return one_line(", ".join(named), _LONGEST_DESCRIPTION)

    config, mirror = project.config, Table("mirror", source)
    dated = f" It reaches further back by {field_name(path)}." if (path := config.sources[source].happened_at) else ""
    lines = [f"{mirror}({columns(mirror)})" + (f", watched since {since.date()}.{dated}" if since else " is empty.")]
    lines += _sample(project, source)
    for name in config.watches_of(source):
        watch, table = config.watches[name], Table("verdicts", name)
        extracted = f" It also has {', '.join(watch.extract)}." if watch.extract else ""
        rule = (watch.where or "any change").replace("item.", "")  # which a small model would copy into its SQL
        wanted = one_line(project.file.secrets.redact(watch.condition or rule), 150)
        reach = f"since {first.date()}" if (first := judged_since(project, name)) else "empty"
        lines.append(f"{table} ({reach}) is its watch for: {wanted}{extracted}")
    return "\n".join(lines)


def _sample(project: Project, source: str) -> list[str]:
    """The short values of one item show how values are spelt."""
    present = CURRENT.where(
        objects.c.source == source, objects.c.deleted_at.is_(None), objects.c.forgotten_at.is_(None)
    )
    with project.database.read() as connection:
        items = items_of(connection, connection.execute(present.order_by(objects.c.id.desc()).limit(1)).all())
    values = [
        f"{name} = '{value}'"
        for item in items
        for name, value in item.fields.items()
        if isinstance(value, str) and 0 < len(value) <= _LONGEST_SAMPLE
    ]
    return [f"One row has {project.file.secrets.redact(', '.join(values[:_MOST_SAMPLES]))}."] if values else []
