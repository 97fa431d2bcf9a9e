"""JMESPath, with two more functions for the rich text that APIs give."""

from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.functions import Functions, signature

from vedette.core.text import one_line
from vedette.sources.base import SourceError
from vedette.sources.plain_data import Unreadable

_INLINE_NODES = ("text", "hardBreak", "mention", "emoji", "status", "date", "inlineCard")


class _TextFunctions(Functions):
    @signature({"types": ["string", "null"]})
    def _func_html_text(self, html: str | None) -> str:
        from vedette.sources.html import html_to_text

        return html_to_text(html or "")

    @signature({"types": ["object", "string", "null"]})
    def _func_adf_text(self, document: Any) -> str:
        return _adf_text(document).strip() if isinstance(document, dict) else document or ""


_OPTIONS = jmespath.Options(custom_functions=_TextFunctions())


def _adf_text(node: dict[str, Any]) -> str:
    """Of the Atlassian Document Format: a tree in which each block becomes a line."""
    kind, attributes = node.get("type"), node.get("attrs") or {}
    if kind == "hardBreak":
        return "\n"
    if kind in _INLINE_NODES:
        return str(node.get("text") or attributes.get("text") or attributes.get("url") or "")
    text = "".join(_adf_text(child) for child in node.get("content") or []).strip("\n")
    return text and f"{text}\n"


def find(path: str, data: Any) -> Any:
    try:
        return jmespath.search(path, data, _OPTIONS)
    except (JMESPathError, TypeError, AttributeError, RecursionError) as error:
        # A type error quotes the whole value, and a part of a secret could not be hidden any more.
        cause = one_line(str(error).partition(" for value: ")[0])
        raise Unreadable(f"the path `{path}` fails ({cause}). Correct it.") from None


def find_in_reply(path: str, data: Any) -> Any:
    try:
        return find(path, data)
    except Unreadable as fault:
        raise SourceError(f"The response cannot be read: {fault}") from None
