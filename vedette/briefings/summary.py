"""Has a model sum up a briefing's matches, and keeps only what can be traced to them and to the counts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypedDict

from vedette.briefings.claims import fault_in_story, fault_in_trend, is_about_another
from vedette.briefings.counts import Count, Counts
from vedette.briefings.excerpts import Excerpt
from vedette.core.text import clean_text, digest, one_line
from vedette.db.project import Project
from vedette.evaluators.judge.prompt import render
from vedette.evaluators.llm.base import CallStatus, Messages
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, answer_once
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.evaluators.llm.settings import ModelConfig

if TYPE_CHECKING:
    from vedette.briefings.writer import Story

PROMPT_VERSION = "briefing-v2"
_MOST_AT_ONCE = 40
_ANSWER_BYTES = 200  # for each item
_LONGEST_STATEMENT = 400
_LINK = re.compile(r"://|\bwww\.", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    text: str
    evaluation_ids: list[int]


class Dropped(TypedDict):
    text: str
    why: str


@dataclass
class Summary:
    statements: list[Statement] = field(default_factory=list)
    trend: str | None = None
    dropped: list[Dropped] = field(default_factory=list)
    call_ids: list[int] = field(default_factory=list)
    paid: dict[str, float] = field(default_factory=lambda: {"calls": 0, "cost_usd": 0})
    error: str | None = None

    def keeps(self, text: str, fault: str | None) -> bool:
        if fault := "It holds a link." if _LINK.search(text) else fault:
            self.dropped.append({"text": text, "why": fault})
        return not fault


def most_summed_up(model: ModelConfig) -> int:
    return _MOST_AT_ONCE * model.max_parts


def sum_up(
    project: Project, briefing: str, model: ModelConfig, excerpts: dict[int, Excerpt], counts: Counts
) -> Summary:
    """`excerpts` go by evaluation, most urgent first. A failure costs statements, never matches."""
    from vedette.briefings.writer import Writer

    summary = Summary()
    asker = Asker(project, {"watch": None, "briefing": briefing})  # so only the overall budget limits it
    frame = sum(len(message["content"].encode()) for message in summary_question(project, briefing, [], counts))
    room = model.context_tokens * BYTES_PER_TOKEN - frame - _LONGEST_STATEMENT
    for number, ids in enumerate(list(_batches(excerpts, room))[: model.max_parts]):
        batch = {each: excerpts[each] for each in ids}
        shown = None if number else counts  # the trend is told once
        writer = Writer(model, PROMPT_VERSION, with_trend=_asks_for_trend(shown))
        question = summary_question(project, briefing, [each.text for each in batch.values()], shown)
        try:
            call = answer_once(asker, writer, question)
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
            _take(summary, *writer.written_in(call.answer), batch, counts)
    if not summary.statements:
        summary.error = summary.error or "No statement of the model's could be traced to the items."
    return summary


def _batches(excerpts: dict[int, Excerpt], room: int) -> Iterator[list[int]]:
    batch: list[int] = []
    used = 0
    for evaluation_id, excerpt in excerpts.items():
        size = len(excerpt.text.encode()) + _ANSWER_BYTES
        if batch and (used + size > room or len(batch) == _MOST_AT_ONCE):
            yield batch
            batch, used = [], 0
        batch.append(evaluation_id)
        used += size
    yield batch


def summary_question(
    project: Project, briefing: str, excerpts: Sequence[str], counts: Counts | None = None
) -> Messages:
    config = project.config
    conditions = (config.watches[name].condition for name in config.watches_in(briefing))
    instructions, with_trend = config.briefings[briefing].instructions, _asks_for_trend(counts)
    text = "\n".join(f"{number}. {excerpt}" for number, excerpt in enumerate(excerpts, 1))
    # Without dates, so that an edition can reuse the answer of its preview.
    if counts and (instructions or with_trend):
        lines = map(_count_line, [counts["total"], *counts["groups"]])
        text += "\n".join(["\n", f"Counts for this period of {counts['length']}:", *lines])
    values = {
        "language": config.language,
        "condition": one_line(next(filter(None, conditions), ""), 200),
        "preferences": config.preferences,
        "instructions": instructions,
        "with_trend": with_trend,
        "text": text,
        "tag": f"items-{digest(text)[:8]}",
    }
    return [
        {"role": role, "content": render(role, values, PROMPT_VERSION, "vedette.briefings")}
        for role in ("system", "user")
    ]


def _asks_for_trend(counts: Counts | None) -> bool:
    return counts is not None and counts["not_compared"] is None


def _count_line(count: Count) -> str:
    """In the words that a small model may copy."""
    name, now, before = f"{count['by']} {count['value']}" if count["by"] else "In total", count["now"], count["before"]
    if before is None:
        return f"{name}: {now}"
    return f"{name}: {now}, " + ("unchanged" if now == before else f"{'up' if now > before else 'down'} from {before}")


def _take(summary: Summary, stories: Sequence["Story"], trend: str, batch: dict[int, Excerpt], counts: Counts) -> None:
    untold = dict(enumerate(batch, 1))
    for story in stories:
        text, numbers = one_line(clean_text(story.text)), sorted(set(story.items))
        fault: str | None = "It cites nothing, an unknown item or one that is told already."
        if numbers and untold.keys() >= set(numbers):
            cited = [batch[untold[number]] for number in numbers]
            known = {str(len(cited))}.union(*(each.figures for each in cited))
            texts = [each.text for each in cited]
            fault = fault_in_story(text, counts, known, " ".join(texts))
            if is_about_another(text, texts, (each.text for each in batch.values())):
                fault = "It is about another item than those that it cites."
        if text and summary.keeps(text, fault):
            summary.statements.append(Statement(_short(text), [untold.pop(number) for number in numbers]))
    known = set[str]().union(*(each.figures for each in batch.values()))
    if (text := one_line(clean_text(trend))) and summary.keeps(text, fault_in_trend(text, counts, known)):
        summary.trend = _short(text)


def _short(text: str) -> str:
    """A figure that was cut would be another one."""
    return re.sub(r"[\d.,]+…$", "…", one_line(text, _LONGEST_STATEMENT))
