"""A message as a Markdown document, which also reads well unrendered."""

import re

from vedette.core.text import clean_text, one_line
from vedette.destinations.markup import fenced
from vedette.destinations.message import Message, Point

_MARKUP = re.compile(r"[\\`*\[\]<>|~#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")


def as_markdown(message: Message) -> str:
    blocks = [
        f"# {_line(message.subject)}",
        "  \n".join(_escaped(line.strip(" \t")) for line in message.reason_lines),
        message.excerpt and f"> {_line(message.excerpt)}",
        message.diff and fenced(message.diff, "diff"),
        message.url and f"<{message.url}>",
        "\n".join(map(_point, message.points)),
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
