"""Keeps a rule from answering by the letters of a date or a number that is still text, such as 3/2/2026 or 1,200."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from vedette.evaluators.rules.fields import FIELD
from vedette.formats.cells import EITHER_WAY, LONGEST_TYPED, OPEN, clue_in, readings

Scope = dict[str, Any]
Answer = Callable[[Any], bool | None]  # None if the rule has none
_PATH = re.compile(FIELD + r"""(?:\.\w++(?!\()|\[[^\]]*\])*""")
_ORDERS_BEFORE = re.compile(r"[<>]=?\s*(?:(?:double|int|string|timestamp)?\(\s*)*$")
_ORDERS_AFTER = re.compile(r"[\s)]*[<>]")
_CONVERTED = re.compile(r"\b(double|string|size)\(\s*$")
_YEAR_LAST = re.compile(r"\d\d?([-/.])\d\d?\1\d\d")
_ISO_DATE = re.compile(r"""["']\d{4}-\d\d""")
_UNORDERED: dict[str, Any] = {}  # no operator orders a map
_FOR_DATES = "For files, set `dates: day_first` or `dates: month_first`."
_FOR_DECIMALS = 'For files, set `decimal: "."` or `decimal: ","`; elsewhere, convert it with double().'
_FOR_OTHER_DATES = "Have the source give it as 2026-03-04."


@dataclass
class _Use:
    """Of a field in a rule."""

    is_ordered: bool = False
    is_always_converted: bool = True


class Ambiguities:
    def __init__(self, expression: str, answer: Answer) -> None:
        self._expression = expression
        self._answer = answer
        self._uses: dict[tuple[str, str], _Use] = {}
        for found in _PATH.finditer(expression):
            before, after = expression[: found.start()], expression[found.end() :]
            conversion = converted[1] if (converted := _CONVERTED.search(before)) else ""
            use = self._uses.setdefault((found[1], found[2] or found[3]), _Use())
            use.is_ordered |= conversion != "size" and bool(_ORDERS_BEFORE.search(before) or _ORDERS_AFTER.match(after))
            use.is_always_converted &= bool(conversion)

    def fault(self, scope: Scope) -> str | None:
        for whose, name in self._uses:
            for text in _texts((scope[whose] or {}).get(name)):
                if fault := self._fault_of(text, scope, whose, name):
                    return f'`{whose}.{name}` holds the text "{text}", which {fault}'
        return None

    def _fault_of(self, text: str, scope: Scope, whose: str, name: str) -> str | None:
        is_date, use = bool(_YEAR_LAST.match(text)), self._uses[whose, name]
        if not (is_date or clue_in(text)):
            return None

        def answer_with(value: Any) -> bool | None:
            return self._answer(scope | {whose: scope[whose] | {name: _replaced(scope[whose][name], text, value)}})

        meanings = readings(text, OPEN)
        if len(meanings) < 2:
            is_taken_for_a_date = is_date and bool(meanings or _ISO_DATE.search(self._expression))
            is_misordered = is_taken_for_a_date and use.is_ordered and answer_with(_UNORDERED) is None
            return f"does not sort as a date. {_FOR_OTHER_DATES}" if is_misordered else None
        if not is_date and use.is_always_converted and answer_with(text) is not None:
            return None  # the rule itself says how to read it
        if (use.is_ordered and answer_with(_UNORDERED) is None) or self._depends_on_meaning(text, answer_with):
            return f"can mean {meanings[0]} or {meanings[1]}. {_FOR_DATES if is_date else _FOR_DECIMALS}"
        return None

    def _depends_on_meaning(self, text: str, answer_with: Answer) -> bool:
        if f'"{text}"' in self._expression or f"'{text}'" in self._expression:
            return False
        as_text = answer_with(text)
        answers = {answer_with(readings(text, conventions)[0]) for conventions in EITHER_WAY}
        return (True in answers and (False in answers or not as_text)) or (as_text is None and False in answers)


def _texts(value: Any) -> list[str]:
    if isinstance(value, dict | list):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in _texts(each)]
    return [value] if isinstance(value, str) and len(value) <= LONGEST_TYPED else []


def _replaced(value: Any, text: str, new: Any) -> Any:
    if isinstance(value, dict):
        return {name: _replaced(each, text, new) for name, each in value.items()}
    if isinstance(value, list):
        return [_replaced(each, text, new) for each in value]
    return new if value == text else value
