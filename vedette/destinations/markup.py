"""Fits a message to a channel. Text is measured once it is escaped, and cut before, so no escape is cut in half."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from vedette.core.text import clean_text, one_line
from vedette.destinations.message import STORY, Message, Point, and_more
from vedette.formats.short_diff import shortened

ZERO_WIDTH_SPACE = "\u200b"
LONGEST_NOTE = 400
_GAP = "\n\n"
_SHORTEST_USEFUL = 20

Render = Callable[[str], str]
_MARKUP = re.compile(r"[\\`*\[\]<>|~#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def utf16_length(text: str) -> int:
    """Never less than the count of characters, whichever way a service counts an emoji."""
    return len(text.encode("utf-16-le")) // 2


def fit(text: str, room: int, render: Render, size: Callable[[str], int] = utf16_length) -> str:
    """As much of the text as has room once it is rendered, or nothing."""
    if not text:
        return ""
    if len(text) <= room and size(whole := render(text)) <= room:
        return whole
    kept = bisect_right(range(1, min(len(text), room)), room, key=lambda end: size(render(text[:end] + "…")))
    return render(text[:kept] + "…") if kept else ""


def fit_diff(diff: str, room: int, render: Render, size: Callable[[str], int] = utf16_length) -> str:
    """As `fit`, but no change is cut in half."""
    kept = shortened(diff, lambda text: len(text) <= room and size(render(text)) <= room)
    return kept and render(kept)


def fenced(code: str, language: str = "") -> str:
    """A code block that nothing in it can close."""
    return f"```{language}\n{re.sub('`(?=`)', '`' + ZERO_WIDTH_SPACE, code)}\n```"


@dataclass(frozen=True)
class Markup:
    """How a channel that takes one body of text is written to."""

    text: Render
    link: Render
    diff: Render
    size: Callable[[str], int] = utf16_length

    def body(self, message: Message, room: int) -> str:
        """All but the subject. Room goes first to the link, which is never cut, and then to the reason."""
        gap = self.size(_GAP)
        room += gap  # the last part needs none

        def take(part: str) -> str:
            nonlocal room
            if not part or self.size(part) + gap > room:
                return ""
            room -= self.size(part) + gap
            return part

        def take_some(text: str, most: int, render: Render) -> str:
            return take(fit(text, most - gap, render, self.size)) if most >= _SHORTEST_USEFUL else ""

        link = take(message.url and self.link(message.url))
        # A long reason leaves room for the rest, where there is enough to share.
        share = room if message.is_verbatim else min(room, max(room // 3, LONGEST_NOTE))
        reason = take_some("\n".join(message.reason_lines), share, self.text)
        story = take(message.story_url and f"{self.text(STORY)} {self.link(message.story_url)}")
        footer = take(self.text(message.footer))
        criteria = take_some(message.criteria, room // 4, self.text)
        excerpt = take_some(message.excerpt, room // 2 if message.diff else room, lambda text: f"“{self.text(text)}”")
        diff = take(fit_diff(message.diff, room - gap, self.diff, self.size))
        points = take(self._list(message.points, room - gap))
        return _GAP.join(filter(None, [reason, excerpt, diff, points, link, criteria, story, footer]))

    def holds(self, message: Message, room: int) -> bool:
        return len(message.points) <= room and _GAP.join(map(self._entry, message.points)) in self.body(message, room)

    def _list(self, points: Sequence[Point], room: int) -> str:
        entries = [self._entry(point) for point in points[: max(room // _SHORTEST_USEFUL, 1)]]
        sizes = list(accumulate(self.size(entry + _GAP) for entry in entries))
        if len(entries) == len(points) and bisect_right(sizes, room) == len(points):
            return _GAP.join(entries)
        shown = bisect_right(sizes, room - self.size(self.text(and_more(len(points)))))
        return _GAP.join([*entries[:shown], self.text(and_more(len(points) - shown))])

    def _entry(self, point: Point) -> str:
        text, note = (fit(one_line(each), LONGEST_NOTE, self.text, self.size) for each in (point.text, point.note))
        return "\n".join(
            filter(None, [f"{'↳' if point.is_cited else '•'} {text}", note, point.url and self.link(point.url)])
        )


def as_markdown(message: Message) -> str:
    """A whole document, which also reads well unrendered."""
    blocks = [
        f"# {_line(message.subject)}",
        "  \n".join(_escaped(line.strip(" \t")) for line in message.reason_lines),
        message.excerpt and f"> {_line(message.excerpt)}",
        message.diff and fenced(message.diff, "diff"),
        message.url and f"<{message.url}>",
        "\n".join(map(_point, message.points)),
        _line(message.criteria),
        _line(message.footer),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _point(point: Point) -> str:
    text = f"[{_line(point.text)}]({point.url})" if point.url else _line(point.text)
    return f"{'  ' * point.is_cited}- {text}" + (f" · {_line(point.note)}" if point.note else "")


def _line(text: str) -> str:
    return _escaped(one_line(clean_text(text)))


def _escaped(line: str) -> str:
    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
