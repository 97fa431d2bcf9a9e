"""The fields that a rule names."""

import re

FIELD = r"""\b(item|previous)(?:\.(\w+)|\[["']([^"']+)["']\])"""
_TESTED = re.compile(r"""["']([^"']+)["']\s+in\s+(item|previous)\b(?![.\[])""")


def references(rule: str) -> list[tuple[str, str]]:
    """Each is `item` or `previous`, with a name as the rule spells it."""
    read = [(whose, dotted or quoted) for whose, dotted, quoted in re.findall(FIELD, rule)]
    return read + [(whose, name) for name, whose in _TESTED.findall(rule)]
