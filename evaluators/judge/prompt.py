"""Writes the messages for a change, in parts if it is too long for the model."""

import functools
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from vedette.core.domain import Change
from vedette.core.text import digest, one_line
from vedette.evaluators.judge.base import Brief, CannotJudge, Questions
from vedette.evaluators.judge.long_updates import update_parts
from vedette.evaluators.llm.base import Messages
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.formats.diff import describe_changes, show_value
from vedette.formats.passages import split_text

if TYPE_CHECKING:
    import jinja2

PROMPT_VERSION = "judge-v1"
_ANSWER_TOKENS = 400
_VALUE_TOKENS = 40
_SHORT_BYTES = 6000  # up to here, an update comes with its whole item
_SMALLEST_PART_BYTES = 600


def write_questions(brief: Brief, change: Change, context_tokens: int, max_parts: int) -> Questions:
    def messages(text: str, part: int, parts: int) -> Messages:
        # The tag comes from the text, so the text cannot hold its own closing tag.
        values = {"brief": brief, "change": change.kind, "text": text, "tag": f"item-{digest(text)[:8]}"}
        return [
            {"role": role, "content": render(role, values | {"part": part, "parts": parts})}
            for role in ("system", "user")
        ]

    text = item_text(change)
    frame = sum(len(message["content"].encode()) for message in messages("", 1, 2))
    room = (context_tokens - _ANSWER_TOKENS - _VALUE_TOKENS * len(brief.extract)) * BYTES_PER_TOKEN - frame
    previous = change.previous if change.kind == "updated" else None
    # Values to extract may stand anywhere, so for them an item is read whole for as long as it fits.
    if len(text.encode()) <= (min(room, _SHORT_BYTES) if previous and not brief.extract else room):
        return Questions([messages(text, 1, 1)])

    heading = f"Title: {one_line(change.item.title, 80)}\n" if change.item.title else ""
    if room - len(heading.encode()) < _SMALLEST_PART_BYTES:
        raise CannotJudge(
            "The condition and examples leave no room for the item. Shorten them, or raise `context_tokens`."
        )
    if previous:
        pieces = update_parts(previous, change.item, room)
    else:
        first, *others = split_text(text, room - len(heading.encode()))
        pieces = [first, *(heading + piece for piece in others)]
    read = [messages(piece, part, len(pieces)) for part, piece in enumerate(pieces[:max_parts], 1)]
    return Questions(read, len(pieces) - len(read))


def item_text(change: Change) -> str:
    """A change with its whole item."""
    item = change.item
    named = {"Title": item.title, "URL": item.url, **dict(sorted(item.fields.items()))}
    lines = [f"{name}: {show_value(value)}" for name, value in named.items() if value not in (None, "", [])]
    whole = "\n\n".join(filter(None, ["\n".join(lines), item.body]))
    if change.kind == "updated":
        return f"What changed:\n{describe_changes(change.previous, item)}\n\nThe item now:\n{whole}"
    return whole


@functools.cache
def _template(package: str, version: str) -> "jinja2.Template":
    import jinja2

    source = files(package).joinpath(f"prompts/{version}.jinja").read_text(encoding="utf-8")
    return jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined).from_string(source)


def render(
    block: str, values: dict[str, Any], version: str = PROMPT_VERSION, package: str = "vedette.evaluators.judge"
) -> str:
    template = _template(package, version)
    return "".join(template.blocks[block](template.new_context(values))).strip()
