"""Has a model sum up a briefing's matches, and keeps only the statements that can be traced to them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from vedette.core.domain import Change
from vedette.core.text import clean_text, digest, one_line
from vedette.db.project import Project
from vedette.evaluators.judge.prompt import render
from vedette.evaluators.llm.base import CallStatus, Messages
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, answer_once
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.evaluators.llm.settings import ModelConfig
from vedette.formats.diff import describe_changes, show_value
from vedette.formats.short_diff import shortened

PROMPT_VERSION = "briefing-v2"
_MOST_AT_ONCE = 40
_ANSWER_BYTES = 200  # for each item
_LONGEST_EXCERPT = 400
_LONGEST_STATEMENT = 400
_LINK = re.compile(r"://|\bwww\.", re.IGNORECASE)
_RUN_OF_LINES = re.compile(r"^([-+]) (.*\n\1 |[-+] )", re.MULTILINE)


@dataclass(frozen=True)
class Statement:
    text: str
    evaluation_ids: list[int]


@dataclass
class Summary:
    statements: list[Statement] = field(default_factory=list)
    call_ids: list[int] = field(default_factory=list)
    paid: dict[str, float] = field(default_factory=lambda: {"calls": 0, "cost_usd": 0})
    error: str | None = None


def most_summed_up(model: ModelConfig) -> int:
    return _MOST_AT_ONCE * model.max_parts


def excerpt_of(change: Change) -> str:
    """All that the model sees of a match."""
    item = change.item
    if change.kind == "updated":
        opening = f"{item.label} was changed (- before, + now):"
        diff = describe_changes(change.previous, item)
        diff = shortened(diff, lambda text: len(f"{opening} {text}") <= _LONGEST_EXCERPT)
        # On one line, a dash in the text would read as the start of the next line.
        return f"{opening}\n{diff}" if _RUN_OF_LINES.search(diff) else one_line(f"{opening} {diff}")
    fields = (f"{name}: {show_value(value)}" for name, value in sorted(item.fields.items()) if value != "")
    text = "Deleted: " * (change.kind == "deleted") + " | ".join(filter(None, [item.title, item.body, *fields]))
    return one_line(text, _LONGEST_EXCERPT)


def sum_up(project: Project, briefing: str, model: ModelConfig, excerpts: dict[int, str]) -> Summary:
    """`excerpts` go by evaluation, most urgent first. A failure costs statements, never matches."""
    from vedette.briefings.writer import Writer

    writer, summary = Writer(model, PROMPT_VERSION), Summary()
    asker = Asker(project, {"watch": None, "briefing": briefing})  # so only the overall budget limits it
    frame = sum(len(message["content"].encode()) for message in summary_question(project, briefing, []))
    for ids in list(_batches(excerpts, model.context_tokens * BYTES_PER_TOKEN - frame))[: model.max_parts]:
        try:
            call = answer_once(asker, writer, summary_question(project, briefing, [excerpts[i] for i in ids]))
        except OverBudget as over:
            summary.error = str(over)
            break
        summary.call_ids.append(call.id)
        summary.paid["calls"] += not call.is_reused
        summary.paid["cost_usd"] += call.answer.cost_usd or 0
        summary.error = call.answer.error or summary.error
        if call.answer.status == CallStatus.OUTAGE or call.answer.timed_out:
            break
        if call.answer.status == CallStatus.OK:
            summary.statements += _traceable(writer.statements_in(call.answer), ids)
    if not summary.statements:
        summary.error = summary.error or "No statement of the model's could be traced to the items."
    return summary


def _batches(excerpts: dict[int, str], room: int) -> Iterator[list[int]]:
    batch: list[int] = []
    used = 0
    for evaluation_id, excerpt in excerpts.items():
        size = len(excerpt.encode()) + _ANSWER_BYTES
        if batch and (used + size > room or len(batch) == _MOST_AT_ONCE):
            yield batch
            batch, used = [], 0
        batch.append(evaluation_id)
        used += size
    yield batch


def summary_question(project: Project, briefing: str, excerpts: Sequence[str]) -> Messages:
    config = project.config
    conditions = (config.watches[name].condition for name in config.watches_in(briefing))
    # Each further line of an excerpt starts with a sign or a space, so it cannot pose as another item.
    text = "\n".join(f"{number}. {excerpt}" for number, excerpt in enumerate(excerpts, 1))
    values = {
        "language": config.language,
        "condition": one_line(next(filter(None, conditions), ""), 200),
        "preferences": config.preferences,
        "instructions": config.briefings[briefing].instructions,
        "text": text,
        "tag": f"items-{digest(text)[:8]}",
    }
    return [
        {"role": role, "content": render(role, values, PROMPT_VERSION, "vedette.briefings")}
        for role in ("system", "user")
    ]


def _traceable(written: Sequence[tuple[str, list[int]]], ids: Sequence[int]) -> Iterator[Statement]:
    """Drops a statement that cites nothing, an item that is not there or one that is told, or that holds a link."""
    untold = dict(enumerate(ids, 1))
    for raw, numbers in written:
        text = one_line(clean_text(raw), _LONGEST_STATEMENT)
        if text and numbers and untold.keys() >= set(numbers) and not _LINK.search(text):
            yield Statement(text, [untold.pop(number) for number in sorted(set(numbers))])
