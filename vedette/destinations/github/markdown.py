"""A message as a GitHub comment, in which a source's text can neither format, link, mention nor refer."""

import re
import string

from vedette.core.text import one_line
from vedette.destinations.markup import fit
from vedette.destinations.message import Message, Point, and_more, without_controls
from vedette.formats.short_diff import shortened
from vedette.net import github

# GitHub takes 65,536 characters. The other parts are short enough that only the points can reach this.
_MOST_BYTES = 60_000
_LONGEST_LINE = 1000
_LONGEST_DIFF = 4000
_LONGEST_TEXT = 50_000  # bytes of a workflow's message
_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
# GitHub finds mentions, references and addresses after it has undone backslashes, and bots read even code blocks.
_LIVE = re.compile(r"@|#|\bGH-|:(?=//)|\bwww(?=\.)|^/", re.IGNORECASE | re.MULTILINE)
_ISSUE_HOST = re.compile(r"^https?://(?:www\.)?github\.com(?=/[^/]+/[^/]+/(?:issues|pull|discussions)/)", re.IGNORECASE)


def comment_body(message: Message, message_id: str) -> str:
    head = [
        github.marker(message_id),
        f"### {_line(message.subject)}",
        _reason(message),
        message.excerpt and f"> {_line(message.excerpt)}",
        message.diff and _diff(message.diff),
        _link(message.url),
    ]
    room = _MOST_BYTES - len("".join(head).encode())
    points = []
    for point in map(_point, message.points):
        if (room := room - len(point.encode()) - 1) < 0:
            break
        points.append(point)
    left_out = len(message.points) - len(points)
    tail = ["\n".join(points), and_more(left_out) if left_out else "", _line(message.criteria), _line(message.footer)]
    return "\n\n".join(filter(None, head + tail))


def holds(message: Message) -> bool:
    return "\n".join(map(_point, message.points)) in comment_body(message, "0" * 32)


def _point(point: Point) -> str:
    return " ".join(
        filter(
            None,
            [
                "  -" if point.is_cited else "-",
                _line(point.text),
                _link(point.url),
                point.note and f"({_line(point.note)})",
            ],
        )
    )


def _reason(message: Message) -> str:
    if not message.is_verbatim:
        return _line(message.reason)
    text = "\n".join(line.strip(" \t") for line in message.reason_lines)  # an indent would start a code block
    return fit(text, _LONGEST_TEXT, _escaped, lambda escaped: len(escaped.encode()))


def _line(text: str) -> str:
    return _escaped(one_line(text, _LONGEST_LINE))


def _escaped(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", _inert(text))


def _diff(diff: str) -> str:
    text = _inert(shortened(diff, lambda text: len(text) <= _LONGEST_DIFF))
    fence = "`" * (max(map(len, re.findall("``+", text)), default=2) + 1)
    return f"{fence}diff\n{text}\n{fence}"


def _inert(text: str) -> str:
    return _LIVE.sub("\\g<0>\N{ZERO WIDTH SPACE}", without_controls(text))


def _link(url: str) -> str:
    """A plain link to an issue would leave a backlink there, for all its readers to see."""
    return url and f"<{_ISSUE_HOST.sub('https://redirect.github.com', url)}>"
