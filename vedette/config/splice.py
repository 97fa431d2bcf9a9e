"""Changes one value in YAML text, and leaves all other characters alone. Dumping a parsed document would not."""

import io
import json
import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.events import (
    CollectionEndEvent,
    CollectionStartEvent,
    MappingStartEvent,
    NodeEvent,
    ScalarEvent,
    SequenceStartEvent,
)

from vedette.config.yaml_text import events_in, restore_variables

_ANCHOR_AND_TAG = re.compile(r"(?:[&!]\S*(?:\s|#.*)*)*")
_COLON = re.compile(" *:")
_COMMENT = re.compile("#.*")
_COMMA = re.compile(r"((?:\s|#.*\n)*), *")
_NEEDS_ESCAPE = re.compile("[\x7f-\xa0\u2028\u2029\ue000\ufeff\ufffe\uffff]")


class NotWrittenOut(Exception):
    """The place to edit is behind an alias."""


@dataclass
class _Node:
    event: Any  # the one that it starts with
    start: int
    end: int
    children: list["_Node"]  # of a mapping, keys and values in turn
    is_in_flow: bool

    @property
    def is_scalar(self) -> bool:
        return isinstance(self.event, ScalarEvent)

    @property
    def is_empty(self) -> bool:
        if self.is_scalar:
            return not self.event.style and self.event.value in ("", "~", "null", "Null", "NULL")
        return isinstance(self.event, CollectionStartEvent) and not self.children

    @property
    def is_block(self) -> bool:
        """A mapping or a list that is written as lines. Its end takes in the comments that follow it."""
        return isinstance(self.event, CollectionStartEvent) and not self.event.flow_style

    def get(self, name: str) -> "_Node | None":
        if not isinstance(self.event, MappingStartEvent):
            raise NotWrittenOut
        pairs = zip(self.children[::2], self.children[1::2], strict=True)
        return next((value for key, value in pairs if key.is_scalar and key.event.value == name), None)


def with_value(text: str, path: Sequence[str], value: Any) -> str:
    """Sets a key, and adds the keys above it that are missing."""
    root = _parse(text)
    if root is None or root.start == root.end:
        return _insert_lines(text, root.start if root else len(text), _block(_nested(path, value), 0))
    node, rest = _find(root, path)
    if not rest and node.is_block:
        is_list = isinstance(node.event, SequenceStartEvent)
        shorter = without_item(text, path, 0) if is_list else without_key(text, [*path, node.children[0].event.value])
        return with_value(shorter, path, value)
    if not rest:
        return _replace(text, node, value)
    value = _nested(rest, value)
    if node.is_empty and not node.is_in_flow and "#" not in text[node.start : node.end]:
        return _fill(text, node, value)
    if node.is_scalar:
        return _replace(text, node, value)
    if node is root and not node.event.flow_style:
        return _insert_lines(text, node.end, _block(value, node.event.end_mark.column))
    return _prepend(text, node, value)


def with_first_item(text: str, path: Sequence[str], item: str) -> str:
    """A lone value counts as a list of one."""
    node, rest = _find(_parse(text), path)
    if rest or (node.is_scalar and node.is_empty):
        return with_value(text, path, [item])
    if node.is_scalar:
        return _replace(text, node, [item, restore_variables(node.event.value)])
    if not isinstance(node.event, SequenceStartEvent):
        raise NotWrittenOut
    return _prepend(text, node, [item])


def without_item(text: str, path: Sequence[str], index: int) -> str:
    node, rest = _find(_parse(text), path)
    if not rest and node.is_scalar:
        return _replace(text, node, [])
    if rest or index >= len(node.children):
        raise NotWrittenOut
    item = node.children[index]
    if node.event.flow_style:
        return _without_children(text, node, index, index)
    *_, dash = re.finditer(r"^( *)-\s+", text[: item.start], re.MULTILINE)
    after_item = _replace(text, item, "")[item.start :].partition('""')[2]
    left = (text[dash.end() : item.start] + after_item).lstrip(" ")
    return text[: dash.start()] + (dash[1] + left if left.startswith("#") else left.removeprefix("\n"))


def without_key(text: str, path: Sequence[str]) -> str:
    """Its comments stay, each on a line of its own."""
    parent, rest = _find(_parse(text), path[:-1])
    if rest or parent.is_empty or (value := parent.get(path[-1])) is None:
        return text
    index = next(place for place, child in enumerate(parent.children) if child is value) - 1
    if parent.event.flow_style:
        return _without_children(text, parent, index, index + 1)
    key = parent.children[index]
    start, comments, end = _line_start(text, key.start), [], key.end
    for leaf in _leaves(value):
        is_lines = leaf.is_scalar and leaf.event.style in ("|", ">")  # its comment is on its first line
        comments += _COMMENT.findall(text, end, (text + "\n").index("\n", leaf.start) if is_lines else leaf.start)
        end = leaf.start + len(text[leaf.start : leaf.end].rstrip())
    rest_of_line, _, below = text[end:].partition("\n")
    kept = [f"{text[start : key.start]}{comment}\n" for comment in (*comments, *_COMMENT.findall(rest_of_line))]
    return text[:start] + "".join(kept) + below


def _leaves(node: _Node) -> Iterator[_Node]:
    """In the order of the text, with each closing bracket as a leaf too."""
    for child in node.children:
        yield from _leaves(child)
    if not node.is_block:
        yield replace(node, start=node.end - 1) if node.children else node


def _without_children(text: str, node: _Node, first: int, last: int) -> str:
    """Of a collection in brackets."""
    start, end = node.children[first].start, node.children[last].end
    if after := _COMMA.match(text, end):
        return text[:start] + after[1] + text[after.end() :]
    if first and (before := _COMMA.match(text, node.children[first - 1].end)):
        return text[: before.start()] + before[1] + text[before.end() : start] + text[end:]
    return text[:start] + text[end:]


def _parse(text: str) -> _Node | None:
    events = events_in(text)
    return next((_node(text, event, events, False) for event in events if isinstance(event, NodeEvent)), None)


def _node(text: str, first: Any, events: Iterator[Any], is_in_flow: bool) -> _Node:
    children: list[_Node] = []
    last = first
    if isinstance(first, CollectionStartEvent):
        while not isinstance(last := next(events), CollectionEndEvent):
            child = _node(text, last, events, bool(first.flow_style))
            if child.start == child.end and children and (colon := _COLON.match(text, children[-1].end)):
                child.start = child.end = colon.end()  # the parser places an empty value at whatever follows it
            children.append(child)
    return _Node(first, first.start_mark.index, last.end_mark.index, children, is_in_flow)


def _find(node: _Node | None, path: Sequence[str]) -> tuple[_Node, Sequence[str]]:
    """The deepest node on the path that is written, and the rest of the path."""
    if node is None:
        raise NotWrittenOut
    while path and not node.is_empty and (child := node.get(path[0])):
        node, path = child, path[1:]
    return node, path


def _replace(text: str, node: _Node, value: Any) -> str:
    start = node.start
    if prefix := _ANCHOR_AND_TAG.match(text, start, node.end):
        start = prefix.end()
    if not (node.is_scalar and node.event.style in ("|", ">")):
        return text[:start] + " " * (start == node.end) + _flow(value) + text[node.end :]
    # A block scalar has its comment on its first line, and takes in the blank lines that follow it.
    header, _, body = text[start : node.end].partition("\n")
    indicator, body = header.split()[0], body.rstrip()
    rest = text[min(start + len(header) + bool(body) + len(body), len(text)) :]
    if not (value and isinstance(value, str) and body) or _NEEDS_ESCAPE.search(value):
        return text[:start] + _flow(value) + header.removeprefix(indicator) + rest
    header = header.replace(">", "|", 1) if "\n" in value and node.event.style == ">" else header
    lines = textwrap.indent(value, " " * _indent(body.lstrip("\n")))
    return f"{text[:start]}{header}\n{lines}{rest}"


def _fill(text: str, node: _Node, value: Any) -> str:
    """Puts lines below a key in place of its empty value."""
    start = len(text[: node.start].rstrip(" "))
    line = _line_start(text, start)
    indent = _indent(text[line:]) + 2 if text[line:start].strip() else node.event.start_mark.column
    text = text[:start] + text[node.end :]
    return _insert_lines(text, text.find("\n", start) + 1 or len(text), _block(value, indent))


def _prepend(text: str, node: _Node, value: Any) -> str:
    opened = node.event.end_mark.index
    if node.event.flow_style:
        return text[:opened] + _flow(value)[1:-1] + ", " * bool(node.children) + text[opened:]
    at = _line_start(text, opened)
    lines = _block(value, _indent(text[at:]))
    # Above the comments that introduce the first entry.
    while at and text[(above := _line_start(text, at - 1)) : at].strip()[:1] in ("", "#"):
        at = above
    return _insert_lines(text, at, lines)


def _insert_lines(text: str, at: int, lines: str) -> str:
    return text[:at] + "\n" * (text[at - 1 : at] not in ("", "\n")) + lines + text[at:]


def _nested(path: Sequence[str], value: Any) -> Any:
    return {path[0]: _nested(path[1:], value)} if path else value


def _flow(value: Any) -> str:
    """JSON, so that a config that is JSON stays so."""
    return _escaped(json.dumps(value, ensure_ascii=False))


def _escaped(quoted: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _block(value: Any, indent: int) -> str:
    yaml, output = YAML(), io.StringIO()
    yaml.width = 2**31
    yaml.indent(mapping=2, sequence=4, offset=2)
    if _NEEDS_ESCAPE.search(json.dumps(value, ensure_ascii=False)):
        yaml.default_style = '"'  # type: ignore[assignment]
    yaml.dump(value, output)
    return textwrap.indent(textwrap.dedent(_escaped(output.getvalue())), " " * indent)


def _line_start(text: str, at: int) -> int:
    return text.rfind("\n", 0, at) + 1


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \u00a0"))
