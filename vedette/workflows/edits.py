"""A person's edit of the value that an approval proposes. Each character arrives as they wrote it."""

import re
from typing import Any

import orjson

from vedette.core.errors import UsageError
from vedette.core.text import spelt_out

_LARGEST_VALUE = 1_000_000
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def editable(value: Any) -> str:
    return value if isinstance(value, str) else orjson.dumps(value, option=orjson.OPT_INDENT_2).decode()


def read_edit(proposed: Any, text: str) -> Any:
    """The edited value, or None if it is the proposed one. `text` is JSON where the proposed value is not text."""
    if proposed is None:
        raise UsageError("This request has no value to edit. Decide without one, or reject it with a comment.")
    if len(text) > _LARGEST_VALUE:
        raise UsageError("The value is over the limit of 1,000,000 characters. Shorten it.")
    draft = editable(proposed)
    text = _as_in_a_form(_with_characters(text, draft))
    if text == _as_in_a_form(draft):
        return None
    if not any(character.isprintable() for character in "".join(text.split())):
        raise UsageError("The edited value is empty. Give a value, or reject the request.")
    if isinstance(proposed, str):
        return text
    try:
        edited = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise UsageError(f"The proposed value is not text, so write the edited one as JSON ({error}).") from None
    if edited is None:
        raise UsageError("The edited value is null. Give a value, or reject the request.")
    return edited


def _with_characters(text: str, draft: str) -> str:
    """A request spells out what would not show, and people copy the draft from there."""
    for character in set(draft):
        if (escape := spelt_out(character)) not in draft:
            text = text.replace(escape, character)
    return text


def _as_in_a_form(text: str) -> str:
    """A browser sends each line's end as CRLF, whatever it was given."""
    return _UNSTORABLE.sub("", re.sub("\r\n?", "\n", text))
