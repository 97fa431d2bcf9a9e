"""Turns a page's properties into plain values, and its blocks into plain text."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import Any

from vedette.core.clock import stamp
from vedette.core.text import clean_text
from vedette.sources.notion.api import Json, NotionApi, NotionRefusal

_LAST_EDIT = ("last_edited_time", "last_edited_by")
_LARGEST_EXACT = 2**53
MOST_REQUESTS = 100
MOST_CHARACTERS = 200_000
DEEPEST = 10
_PAGES_OF_THEIR_OWN = ("child_page", "child_database")


def value_of(typed: Json) -> Any:
    """Of a property, or of a formula's or a rollup's result. A type that is new to us stays as Notion wrote it."""
    content = typed.get(typed["type"])
    return None if content is None else scrubbed(_READERS.get(typed["type"], lambda same: same)(content))


def tells_of_last_edit(typed: Json) -> bool:
    rolled_up = (typed.get("rollup") or {}).get("array") or []
    return any(each["type"] in _LAST_EDIT for each in (typed, *rolled_up))


def plain_text(pieces: list[Json]) -> str:
    return "".join(piece.get("plain_text") or "" for piece in pieces)


def file_address(file: Json) -> str:
    """A link that Notion hosts is signed anew for each reply."""
    if hosted := file.get("file"):
        return str(hosted["url"]).partition("?")[0]
    return str((file.get("external") or {}).get("url") or file.get("name") or "")


def scrubbed(value: Any) -> Any:
    """The JSON without signatures, and without what a database could not store."""
    if isinstance(value, dict):
        if "expiry_time" in value and "url" in value:
            value = {"url": file_address({"file": value})}
        return {clean_text(key): scrubbed(each) for key, each in value.items()}
    if isinstance(value, list):
        return [scrubbed(each) for each in value]
    if isinstance(value, int) and abs(value) > _LARGEST_EXACT:
        return float(value)  # which is what Notion holds
    return clean_text(value) if isinstance(value, str) else value


def _name(thing: Json) -> Any:
    """Without the capability to read users, a person is only an id."""
    return thing.get("name") or thing["id"]


def _names(things: list[Json]) -> list[str]:
    return sorted(map(_name, things))


def _moment(text: str) -> str:
    moment = datetime.fromisoformat(text)
    return stamp(moment) if moment.tzinfo else text


def _date(date: Json) -> str:
    return "/".join(_moment(date[end]) for end in ("start", "end") if date.get(end))


def _unique_id(unique: Json) -> str | None:
    return "-".join(str(unique[part]) for part in ("prefix", "number") if unique.get(part) is not None) or None


_READERS: dict[str, Callable[[Any], Any]] = {
    "title": plain_text,
    "rich_text": plain_text,
    "select": _name,
    "status": _name,
    "created_by": _name,
    "last_edited_by": _name,
    "multi_select": _names,
    "people": _names,
    "relation": _names,
    "date": _date,
    "created_time": _moment,
    "last_edited_time": _moment,
    "files": lambda files: [file_address(file) for file in files],
    "unique_id": _unique_id,
    "verification": lambda verification: verification.get("state"),
    "formula": value_of,
    "rollup": value_of,
    "array": lambda values: [value_of(each) for each in values],
    **dict.fromkeys(("button", "unsupported", "incomplete"), lambda _: None),
}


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
