"""Keeps a rule from answering by the letters of a date or a number that is still text, such as 3/2/2026 or 1,200."""

import re
from collections.abc import Callable
from typing import Any

from vedette.cells import EITHER_WAY, OPEN, clue_in, is_ambiguous, readings
from vedette.rule_fields import FIELD

Scope = dict[str, Any]
_PATH = re.compile(FIELD + r"""(?:\.\w++(?!\()|\[[^\]]*\])*""")
_ORDERS_BEFORE = re.compile(r"[<>]=?\s*(?:(?:double|int|string|timestamp)?\(\s*)*$")
_ORDERS_AFTER = re.compile(r"[\s)]*[<>]")
_CONVERTED = re.compile(r"\b(double|string|size)\(\s*$")
_UNORDERED: dict[str, Any] = {}  # no operator orders a map
_REMEDIES = {
    "dates": "For files, set `dates: day_first` or `dates: month_first`; elsewhere, give the date as 2026-03-04.",
    "decimal": 'For files, set `decimal: "."` or `decimal: ","`; elsewhere, convert it with double().',
}


class Ambiguities:
    """Of one rule. `answer` gives its result in a scope, or None if it has none."""

    def __init__(self, expression: str, answer: Callable[[Scope], bool | None]) -> None:
        self._expression = expression
        self._answer = answer
        self._uses: dict[tuple[str, str], list[tuple[bool, str]]] = {}
        for found in _PATH.finditer(expression):
            before, after = expression[: found.start()], expression[found.end() :]
            conversion = converted[1] if (converted := _CONVERTED.search(before)) else ""
            is_ordered = conversion != "size" and bool(_ORDERS_BEFORE.search(before) or _ORDERS_AFTER.match(after))
            self._uses.setdefault((found[1], found[2] or found[3]), []).append((is_ordered, conversion))

    def fault(self, scope: Scope) -> str | None:
        for (whose, name), uses in self._uses.items():
            for text in _texts((scope[whose] or {}).get(name)):
                if (clue := clue_in(text)) and self._decides(
                    scope, whose, name, text, clue.convention != "decimal", uses
                ):
                    meanings = " or ".join(map(str, readings(text, OPEN)))
                    remedy = _REMEDIES[clue.convention.removeprefix("dotted_")]
                    return f'`{whose}.{name}` holds the text "{text}", which can mean {meanings}. {remedy}'
        return None

    def _decides(
        self, scope: Scope, whose: str, name: str, text: str, is_date: bool, uses: list[tuple[bool, str]]
    ) -> bool:
        """Whether the rule's answer depends on what the text means."""

        def answer_with(value: Any) -> bool | None:
            return self._answer(scope | {whose: scope[whose] | {name: _replaced(scope[whose][name], text, value)}})

        as_text = self._answer(scope)
        if not readings(text, OPEN) or not (is_date or is_ambiguous(text)):
            return False
        if not is_date and as_text is not None and all(conversion for _, conversion in uses):
            return False  # the rule itself says how to read it
        if any(is_ordered for is_ordered, _ in uses) and answer_with(_UNORDERED) is None:
            return True
        if f'"{text}"' in self._expression or f"'{text}'" in self._expression or not is_ambiguous(text):
            return False
        answers = {answer_with(readings(text, conventions)[0]) for conventions in EITHER_WAY}
        return answers == {True, False} or (not as_text and True in answers) or (as_text is None and False in answers)


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in _texts(each)]
    return [value] if isinstance(value, str) else []


def _replaced(value: Any, text: str, new: Any) -> Any:
    if isinstance(value, dict):
        return {name: _replaced(each, text, new) for name, each in value.items()}
    if isinstance(value, list):
        return [_replaced(each, text, new) for each in value]
    return new if value == text else value
