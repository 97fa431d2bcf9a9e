"""One spelling for text, so that the same words always give the same hash."""

import hashlib
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import orjson

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;]*m")
_FIXED_SPACES = re.compile("[\u00a0\u2007\u202f]")
# PostgreSQL refuses NUL and lone surrogates, and a terminal would obey the other control characters.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff]")
_VISIBLE_ASCII = bytes([ord("\n"), *range(32, 127)])
_LONGEST_KEY = 250


def clean_text(text: str) -> str:
    if " \n" in text or not text.replace("\n", "").isprintable():
        text = _FIXED_SPACES.sub(" ", _COLOUR_CODES.sub("", text))
        text = _INVISIBLE.sub("", "\n".join(line.rstrip() for line in text.splitlines()))
    return unicodedata.normalize("NFC", text).strip()


def clean_texts(texts: Sequence[str]) -> list[str]:
    """Quicker than one by one, since one look at them all shows that most need only be stripped."""
    simple = "|".join(filter(str.isascii, texts))
    if " \n" in simple or simple.encode().translate(None, _VISIBLE_ASCII):
        return list(map(clean_text, texts))
    return [text.strip() if text.isascii() else clean_text(text) for text in texts]


def one_line(text: str, width: int | None = None) -> str:
    line = " ".join(text.split())
    return line if width is None or len(line) <= width else line[: width - 1] + "…"


def spelt_out(text: str) -> str:
    """For a person who approves it: what would not show, or would turn the text around, becomes its escape."""
    return "".join(c if c.isprintable() or c in "\n\t\u3000" else c.encode("unicode_escape").decode() for c in text)


def field_name(heading: str) -> str:
    """The name that rules use for a column: `Order ID` is `order_id`."""
    folded = unicodedata.normalize("NFKC", clean_text(heading)).casefold()
    words = "".join(c if unicodedata.category(c)[0] in "LMN" or c == "_" else " " for c in folded)
    return "_".join(words.split()) or folded


def digest(value: Any) -> str:
    return hashlib.sha256(orjson.dumps(value, option=orjson.OPT_SORT_KEYS)).hexdigest()


def index_key(text: str) -> str:
    """The text, or a unique short form of it where it would not fit a PostgreSQL index."""
    return text if len(text) <= _LONGEST_KEY else f"{text[: _LONGEST_KEY - 17]}#{digest(text)[:16]}"


def joined_key(parts: list[str]) -> str:
    """One id from the values of a row's key columns."""
    if len(parts) > 1:
        parts = [part.replace("\\", "\\\\").replace("|", "\\|") for part in parts]
    return index_key("|".join(parts))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def rough_duration(seconds: float) -> str:
    units = {"day": 86400, "hour": 3600, "minute": 60}
    unit, size = next(((unit, size) for unit, size in units.items() if seconds >= 1.5 * size), ("second", 1))
    return plural(max(round(seconds / size), 1), unit)
