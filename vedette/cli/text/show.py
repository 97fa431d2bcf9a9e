"""An item's whole text, or a net change, as lines for a terminal."""

from collections.abc import Iterator

from vedette.destinations.message import without_controls
from vedette.formats.diff import show_value
from vedette.operations.show import ShownItem


def shown_text(shown: ShownItem) -> str:
    return without_controls("\n".join(_lines(shown)))


def _lines(shown: ShownItem) -> Iterator[str]:
    yield f"{shown.source}:{shown.id}: {shown.label}"
    if shown.against:
        earlier, later = shown.sides
        yield from (f"From: {earlier.note}", f"To:   {later.note}", "")
        yield "So the two cannot be compared." if shown.diff is None else shown.diff or "There is no net change."
        return
    yield shown.at.note
    if item := shown.at.item:
        named = {name: value for name, value in item.items() if name not in ("id", "body") and value not in ("", None)}
        yield from ["", *(f"{name}: {show_value(value)}" for name, value in named.items())] if named else []
        yield from ["", item["body"]] if item["body"] else []
