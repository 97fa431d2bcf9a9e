"""The fields that a rule names."""

import re

from vedette.core.text import field_name

FIELD = r"""\b(item|previous)(?:\.(\w+)|\[["']([^"']+)["']\])"""
_TESTED = re.compile(r"""["']([^"']+)["']\s+in\s+(item|previous)\b(?![.\[])""")
TEXT = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
LIST = r"(?<![\w.])lists\.(\w+)"


def without_texts(rule: str) -> str:
    """With spaces in place of what is in quotes."""
    return TEXT.sub(lambda found: f'"{" " * (len(found[0]) - 2)}"', rule)


def list_names(*rules: str | None) -> list[str]:
    return list(dict.fromkeys(name for rule in rules if rule for name in re.findall(LIST, without_texts(rule))))


def references(rule: str) -> list[tuple[str, str]]:
    """Each is `item` or `previous`, with a name as the rule spells it."""
    read = [(whose, dotted or quoted) for whose, dotted, quoted in re.findall(FIELD, rule)]
    return read + [(whose, name) for name, whose in _TESTED.findall(rule)]


class RuleFields:
    """A path is a field's name, or several joined by dots for nested JSON."""

    def __init__(self, *rules: str | None) -> None:
        text = " ".join(filter(None, rules))
        self._fields = {spelling for _, name in references(text) for spelling in (name, field_name(name))}
        self._words = set(re.findall(r"\w+", text))
        self.absent = set(re.findall(r"!\s*has\(\s*item\.([\w.]+)", text))

    def names(self, path: str) -> bool:
        first, *inner = path.split(".")
        return path in self._fields or (first in self._fields and self._words.issuperset(inner))

    def asks_if_absent(self, path: str) -> bool:
        return path in self.absent
