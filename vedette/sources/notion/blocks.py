"""Reads a page's blocks as plain text."""

from collections.abc import Iterator

from vedette.core.text import clean_text
from vedette.sources.notion.api import Json, NotionApi, NotionRefusal
from vedette.sources.notion.properties import file_address, plain_text

MOST_REQUESTS = 100
MOST_CHARACTERS = 200_000
DEEPEST = 10
_PAGES_OF_THEIR_OWN = ("child_page", "child_database")


class PageText:
    """One line for each block, up to the limits."""

    def __init__(self, api: NotionApi, page_id: str) -> None:
        self._api = api
        self._requests = self._characters = 0
        self.is_cut_short = False
        self.text = clean_text("\n".join(self._lines(page_id, depth=1)))[:MOST_CHARACTERS]

    def _lines(self, parent_id: str, depth: int) -> Iterator[str]:
        if depth > DEEPEST or self._is_spent:
            self.is_cut_short = True
            return
        for reply in self._api.batches(f"blocks/{parent_id}/children"):
            self._requests += 1
            for block in reply["results"]:
                if line := _line(block):
                    self._characters += len(line) + 1
                    self.is_cut_short |= self._characters > MOST_CHARACTERS
                    yield line
                if block.get("has_children") and block.get("type") not in _PAGES_OF_THEIR_OWN:
                    yield from self._nested_lines(block["id"], depth + 1)
            if reply.get("has_more") and self._is_spent:
                self.is_cut_short = True
                return

    def _nested_lines(self, block_id: str, depth: int) -> Iterator[str]:
        try:
            yield from self._lines(block_id, depth)
        except NotionRefusal:  # synced from a page that is not shared, or of a kind that the API lacks
            self._requests += 1

    @property
    def _is_spent(self) -> bool:
        return self._requests >= MOST_REQUESTS or self._characters > MOST_CHARACTERS


def _line(block: Json) -> str:
    content = block.get(block.get("type", "")) or {}
    if "cells" in content:
        return " | ".join(map(plain_text, content["cells"]))
    title = content.get("title") or ""
    parts = [
        {True: "[x]", False: "[ ]", None: ""}[content.get("checked")],
        title if isinstance(title, str) else plain_text(title),
        plain_text(content.get("rich_text") or []),
        plain_text(content.get("caption") or []),
        content.get("expression"),
        content.get("url") or file_address(content),
    ]
    return " ".join(filter(None, parts))
