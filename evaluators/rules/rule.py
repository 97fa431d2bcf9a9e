"""A watch's `where:` rule, in CEL."""

import re
from collections.abc import Iterator
from typing import Any

from vedette.core.domain import Change, Item
from vedette.core.text import field_name, one_line
from vedette.evaluators.rules.ambiguity import Ambiguities
from vedette.evaluators.rules.fields import FIELD, LIST, list_names, references, without_texts
from vedette.evaluators.rules.lists import Lists, ValueList, value_list
from vedette.formats.diff import show_value

_EQUALITY = re.compile(FIELD + r"""\s*[=!]=\s*(?:["']([^"']*)["']|(-?[\d.]+))""")
_IN_LIST = rf"\bin\s+{LIST}(?![\w.])"
# With nothing done to the field, which a sum or a call would.
_FIELD_IN_LIST = re.compile(rf"""(?:^|[(&|,?:])\s*(?:item|previous)(?:\.\w+|\["\s*"\])+\s+{_IN_LIST}""")


class RuleError(Exception):
    """The rule has no answer for this change, which is not the same as false."""


class Rule:
    def __init__(self, expression: str, lists: Lists) -> None:
        """Raises UnreadableList."""
        import cel  # slow, so only a watch with a rule pays for it
        from cel.stdlib import STDLIB_FUNCTIONS

        self._expression = expression
        self._program = cel.compile(expression)
        self._references = references(expression)
        self._equalities = _EQUALITY.findall(expression)
        used = self._program.functions()
        self._functions = {name: call for name, call in STDLIB_FUNCTIONS.items() if name.rpartition(".")[2] in used}
        self._ambiguities = Ambiguities(expression, self._answer)
        self._lists = {name: value_list(name, lists) for name in list_names(expression)}
        self._tested = set(_FIELD_IN_LIST.findall(without_texts(expression)))
        rest = _FIELD_IN_LIST.sub(" ", without_texts(expression))
        self._read_whole, self._searched = set(list_names(rest)), set(re.findall(_IN_LIST, rest))

    def holds(self, change: Change) -> bool:
        scope: dict[str, Any] = {
            "item": self._values(change.item),
            "previous": change.previous and self._values(change.previous),
            "change": change.kind,
        }
        if self._lists:
            scope["lists"] = {name: self._list_for(name, each, scope) for name, each in self._lists.items()}
        if fault := self._ambiguities.fault(scope):
            raise RuleError(fault)
        self._refuse_text_equal_to_number(scope)
        try:
            result = self._program.execute(scope | self._functions)
        except Exception as error:  # the library raises a different built-in type for each cause
            raise RuleError(self._explain(error, scope)) from None
        if not isinstance(result, bool):
            raise RuleError(f"The rule gives {_describe(result)}, not true or false. Compare it with something.")
        return result

    def _list_for(self, name: str, listed: ValueList, scope: dict[str, Any]) -> list[Any]:
        """It has the fields' own spellings of its values. Most rules need no more, so a long list costs nothing."""
        own = [each for _, value in self._referenced(scope) for each in _plain_values(value) if each in listed]
        if name in self._searched:
            return [*own, *listed.values, *listed.numbers, *(value.lower() for value in listed.values)]
        return [*listed.values, *(own if name in self._tested else ())] if name in self._read_whole else own

    def _answer(self, scope: dict[str, Any]) -> bool | None:
        try:
            return bool(self._program.execute(scope | self._functions))
        except Exception:
            return None

    def _values(self, item: Item) -> dict[str, Any]:
        values = item.flat()
        # A rule may spell a column as the file does.
        for _, name in self._references:
            if name not in values and field_name(name) in values:
                values[name] = values[field_name(name)]
        return values

    def _refuse_text_equal_to_number(self, scope: dict[str, Any]) -> None:
        """In CEL `"7" == 7` is false and no error, so the change that the user meant would be dropped."""
        for whose, dotted, quoted, text, number in self._equalities:
            name = dotted or quoted
            value = (scope[whose] or {}).get(name)
            if value is not None and isinstance(value, str) == bool(number) and show_value(value) == (number or text):
                remedy = (
                    "Put the value in quotes." if number else "Remove the quotes, or list the column under `text:`."
                )
                raise RuleError(f"`{whose}.{name}` is {_describe(value)}, which never equals another type. {remedy}")

    def _explain(self, error: Exception, scope: dict[str, Any]) -> str:
        if isinstance(error, KeyError):
            name, known = error.args[0], one_line(", ".join(sorted(scope["item"])), 300)
            return f"There is no field `{name}` (there are: {known}). Correct it, or write `has(item.{name}) && ...`."
        if not isinstance(error, TypeError):
            return f"The rule cannot be evaluated: {error}"
        if (
            scope["previous"] is None
            and re.search(r"\bprevious(\.|\[)", self._expression)
            and not re.search(r"\bprevious\s*[!=]=|\bchange\b", self._expression)
        ):
            return "`previous` is null for a new item. Write `previous != null && ...`."
        for path, value in self._referenced(scope):
            if value is None:
                return f"`{path}` is empty, so it cannot be compared or searched. Write `{path} != null && ...`."
        values = ", ".join(f"`{path}` is {_describe(value)}" for path, value in dict(self._referenced(scope)).items())
        return (
            f"The rule mixes types: {values}. Mend the value, or convert it with double(), int() or string(); "
            "arithmetic needs two whole numbers or two doubles."
        )

    def _referenced(self, scope: dict[str, Any]) -> Iterator[tuple[str, Any]]:
        for whose, name in self._references:
            if name in (scope[whose] or {}):
                yield f"{whose}.{name}", scope[whose][name]


def _plain_values(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _plain_values(each)
    else:
        yield value


def _describe(value: Any) -> str:
    shown = one_line(show_value(value), 60)
    if isinstance(value, str):
        return f'the text "{shown}"'
    return f"the number {shown}" if type(value) in (int, float) else shown
