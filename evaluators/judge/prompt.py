"""Writes the messages for a change, in parts if it is too long for the model."""

import functools
from collections.abc import Iterator
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from vedette.core.domain import Change
from vedette.core.text import digest, one_line
from vedette.evaluators.judge.base import Brief, CannotJudge, Questions
from vedette.evaluators.llm.base import Messages
from vedette.evaluators.llm.prices import BYTES_PER_TOKEN
from vedette.formats.diff import describe_changes, show_value

if TYPE_CHECKING:
    import jinja2

PROMPT_VERSION = "judge-v1"
_ANSWER_TOKENS = 400
_VALUE_TOKENS = 40
_OVERLAP_BYTES = 200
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
    if len(text.encode()) <= room:
        return Questions([messages(text, 1, 1)])

    heading = f"Title: {one_line(change.item.title, 80)}\n" if change.item.title else ""
    room -= len(heading.encode())
    if room < _SMALLEST_PART_BYTES:
        raise CannotJudge(
            "The condition and examples leave no room for the item. Shorten them, or raise `context_tokens`."
        )
    pieces = list(split_text(text, room))
    read = [piece if number == 0 else heading + piece for number, piece in enumerate(pieces[:max_parts])]
    return Questions(
        [messages(piece, part, len(pieces)) for part, piece in enumerate(read, 1)], len(pieces) - len(read)
    )


def item_text(change: Change) -> str:
    """All that the judge sees of a change. What changed comes first, so it is always read."""
    item = change.item
    named = {"Title": item.title, "URL": item.url, **dict(sorted(item.fields.items()))}
    lines = [f"{name}: {show_value(value)}" for name, value in named.items() if value not in (None, "", [])]
    whole = "\n\n".join(filter(None, ["\n".join(lines), item.body]))
    if change.kind == "updated":
        return f"What changed:\n{describe_changes(change.previous, item)}\n\nThe item now:\n{whole}"
    return whole


def split_text(text: str, size: int) -> Iterator[str]:
    """Pieces of at most `size` bytes. They overlap, so a sentence on a border is whole in one of them."""
    encoded = text.encode()
    for start in range(0, max(len(encoded) - _OVERLAP_BYTES, 1), size - _OVERLAP_BYTES):
        yield encoded[start : start + size].decode(errors="ignore")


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
