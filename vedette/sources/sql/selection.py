"""The part of a query that says which rows it gives."""

import re

_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|\w+|\S""", re.DOTALL)
_CUTS_OFF = {"limit", "fetch", "offset", "distinct"}  # with one of these, the order decides which rows there are


def selection_of(query: str) -> list[str]:
    """Its words, without comments, the outermost list of columns and an order that leaves no row out."""
    words = [
        word if word[0] in "'\"" else word.lower() for word in _TOKEN.findall(query) if word[:2] not in ("--", "/*")
    ]
    kept, clause, depth = [], "", 0
    for word in words:
        depth += (word == "(") - (word == ")")
        if not depth and word in ("select", "from", "order"):
            clause = word
        if word in _CUTS_OFF or not (clause == "select" or (clause == "order" and _CUTS_OFF.isdisjoint(words))):
            kept.append(word)
    return kept
