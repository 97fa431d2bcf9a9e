"""Why a rule holds, as the values that made it true."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from vedette.core.domain import Change
from vedette.core.text import one_line
from vedette.evaluators.rules.fields import FIELD, TEXT, list_names, without_texts
from vedette.evaluators.rules.lists import Lists, UnreadableList, ValueList, value_list
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.formats.diff import show_value

_PATH = re.compile(FIELD + r"((?:\.\w++(?!\())*)")
_LONGEST_VALUE = 80
_MOST_VALUES = 6


def reason_for(rule: str | None, lists: Lists, change: Change) -> str:
    said: dict[str, str] = {}
    for term in _true_terms(rule, lists, change) if rule else ():
        for found in _PATH.finditer(term):
            if (path := (found[2] or found[3]) + found[4]) not in said or list_names(term):
                said[path] = _statement(path, found, term, rule or "", lists, change)
    shown = list(filter(None, said.values()))[:_MOST_VALUES]
    return f"{'; '.join(shown)}." if shown else f"The item was {change.kind}."


def _true_terms(expression: str, lists: Lists, change: Change) -> Iterator[str]:
    """Of `a || b`, only the side that holds."""
    expression = expression.strip()
    if len(_split(expression, "?")) > 1:
        yield expression
    elif len(sides := _split(expression, "||")) > 1:
        for side in [each for each in sides if _holds(each, lists, change)] or sides:
            yield from _true_terms(side, lists, change)
    elif len(sides := _split(expression, "&&")) > 1:
        for side in sides:
            yield from _true_terms(side, lists, change)
    elif expression.startswith("(") and _outermost(expression).replace(" ", "") == "()":
        yield from _true_terms(expression[1:-1], lists, change)
    else:
        yield expression


def _holds(expression: str, lists: Lists, change: Change) -> bool:
    try:
        return Rule(expression, lists).holds(change)
    except (RuleError, UnreadableList):  # CEL lets the other side decide
        return False


def _split(expression: str, operator: str) -> list[str]:
    starts = [found.start() for found in re.finditer(re.escape(operator), _outermost(expression))]
    ends = zip([0, *(start + len(operator) for start in starts)], [*starts, None], strict=True)
    return [expression[start:end] for start, end in ends]


def _outermost(expression: str) -> str:
    """With spaces in place of all that is in quotes or brackets."""
    kept, depth = [], 0
    for character in without_texts(expression):
        depth -= character in ")]}"
        kept.append(" " if depth else character)
        depth += character in "([{"
    return "".join(kept)


def _statement(path: str, found: re.Match[str], term: str, rule: str, lists: Lists, change: Change) -> str:
    steps = [found[2] or found[3], *found[4].split(".")[1:]]
    is_compared = any(each[1] == "previous" and (each[2] or each[3]) + each[4] == path for each in _PATH.finditer(rule))
    now = _at(change.item.value_of(steps[0]), steps[1:])
    before = _at(change.previous.value_of(steps[0]), steps[1:]) if is_compared and change.previous else now
    named = dict(_readable(list_names(term), lists))
    sought = [text[1:-1].removeprefix("(?i)") for text in TEXT.findall(term)]
    sought += [value for each in named.values() for value in each.values] if _is_long(now) else []
    shown = f"is {_shown(now, sought)}"
    if before != now:
        shown = f"went from {_shown(before, sought)} to {_shown(now, sought)}"
    is_plain = now is not None and not isinstance(now, list | dict)
    homes = "".join(f", which is in the list {name}" for name, each in named.items() if is_plain and now in each)
    return f"{path} {shown}{homes}"


def _readable(names: list[str], lists: Lists) -> Iterator[tuple[str, ValueList]]:
    """The rule has been applied, and a list that broke since then must not hold its alert back."""
    for name in names:
        with suppress(UnreadableList):
            yield name, value_list(name, lists)


def _at(value: Any, steps: list[str]) -> Any:
    for step in steps:
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _is_long(value: Any) -> bool:
    return len(show_value(value)) > _LONGEST_VALUE


def _shown(value: Any, sought: list[str]) -> str:
    """Of a long value, the part around the words that the rule looks for."""
    if value is None or value == "":
        return "empty"
    text = one_line(show_value(value))
    if _is_long(value):
        lowered, words = text.lower(), (word for each in sought for word in each.lower().split("|") if word)
        start = next((lowered.index(word) for word in words if word in lowered), 0) - _LONGEST_VALUE // 3
        text = one_line(f"…{text[start:]}" if start > 0 else text, _LONGEST_VALUE)
    return f'"{text}"' if isinstance(value, str) else text
