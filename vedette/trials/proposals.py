"""Has a model propose better conditions, from the judge's mistakes and what people noted about them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from pydantic import BaseModel

from vedette.config.watches import Examples
from vedette.core.errors import VedetteError
from vedette.core.text import clean_text, digest, one_line
from vedette.db.project import Project
from vedette.evaluators.judge.base import Brief
from vedette.evaluators.judge.prompt import render
from vedette.evaluators.llm.base import CallStatus, Messages
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import Asker, answer_once
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.evaluators.llm.settings import ModelConfig
from vedette.trials.split import Lesson

PROMPT_VERSION = "improve-v1"
MOST_PROPOSALS, MOST_EXAMPLES = 3, 2
LONGEST_CONDITION = 600
_MOST_MISTAKES, _MOST_SUCCESSES = 30, 10
_ANSWER_TOKENS = 800
_LONGEST_TEXT, _LONGEST_NOTE = 600, 300
_READS_THE_ENVIRONMENT = re.compile(r"\$\{|[\ue000-\uf8ff]")  # once it is in the config


class Rewording(BaseModel):
    condition: str
    examples: list[int]


class Rewordings(BaseModel):
    """What the mistakes have in common, and conditions that would avoid them."""

    # A model writes the keys in this order, so it looks for the cause before it proposes.
    cause: str
    proposals: list[Rewording]


@dataclass(frozen=True)
class Proposal:
    condition: str
    examples: tuple[Lesson, ...]
    call_id: int

    def examples_with(self, own: Examples) -> Examples:
        """In the order in which saving writes them, so that the live judge reuses the trial's answers."""
        added = {kind: [e.example for e in reversed(self.examples) if e.is_match is kind] for kind in (True, False)}
        return Examples(match=[*added[True], *own.match], ignore=[*added[False], *own.ignore])


def propose(
    project: Project, watch: str, model: ModelConfig, brief: Brief, lessons: Sequence[Lesson]
) -> list[Proposal]:
    """One call, whose cost a person has agreed to."""
    from vedette.evaluators.llm.structured import StructuredModel

    writer = StructuredModel(model, Rewordings, "proposal", PROMPT_VERSION)
    shown = _fitting(model, brief, lessons)
    try:
        call = answer_once(Asker(project, {"watch": watch}, is_confirmed=True), writer, _messages(brief, shown))
    except OverBudget as over:
        raise VedetteError(str(over)) from None
    if call.answer.status != CallStatus.OK:
        raise VedetteError(f"The model proposed nothing. {call.answer.error}")
    written: Rewordings | None = writer.filled_form(call.answer.output)
    usable = _usable(written.proposals if written else [], brief, shown, call.id)
    return list(dict.fromkeys(usable))[:MOST_PROPOSALS]


def question_about(model: ModelConfig, brief: Brief, lessons: Sequence[Lesson]) -> Messages:
    return _messages(brief, _fitting(model, brief, lessons))


def _usable(written: Sequence[Rewording], brief: Brief, shown: Sequence[Lesson], call_id: int) -> Iterator[Proposal]:
    known = {*brief.examples.match, *brief.examples.ignore}
    for each in written:
        condition = one_line(clean_text(each.condition))
        cited = (shown[number - 1] for number in each.examples if 1 <= number <= len(shown))
        examples = tuple({lesson.example: lesson for lesson in cited if lesson.example not in known}.values())
        is_sound = 0 < len(condition) <= len(brief.condition) + LONGEST_CONDITION
        if is_sound and not _READS_THE_ENVIRONMENT.search(condition) and (examples or condition != brief.condition):
            yield Proposal(condition, examples[:MOST_EXAMPLES], call_id)


def _fitting(model: ModelConfig, brief: Brief, lessons: Sequence[Lesson]) -> list[Lesson]:
    """Mistakes of both kinds in turn, those with notes first. Then successes, which a rewording must keep."""

    def in_turn(is_mistake: bool) -> list[Lesson]:
        own = sorted((each for each in lessons if each.is_mistake is is_mistake), key=lambda each: not each.note)
        kinds = ([each for each in own if each.is_match is kind] for kind in (True, False))
        return list(filter(None, chain.from_iterable(zip_longest(*kinds))))

    shown = in_turn(True)[:_MOST_MISTAKES] + in_turn(False)[:_MOST_SUCCESSES]
    room = (model.context_tokens - _ANSWER_TOKENS) * BYTES_PER_TOKEN
    while len(shown) > 1 and sum(len(each["content"].encode()) for each in _messages(brief, shown)) > room:
        shown.pop()
    return shown


def _messages(brief: Brief, shown: Sequence[Lesson]) -> Messages:
    # Each text is on one line, so it cannot pose as another item or as a note.
    items = [(each, one_line(each.text, _LONGEST_TEXT), one_line(each.note or "", _LONGEST_NOTE)) for each in shown]
    tag = f"items-{digest([text for _, text, _ in items])[:8]}"
    values = {"brief": brief, "items": items, "tag": tag, "most": MOST_PROPOSALS, "most_examples": MOST_EXAMPLES}
    return [
        {"role": role, "content": render(role, values, PROMPT_VERSION, "vedette.trials")} for role in ("system", "user")
    ]
