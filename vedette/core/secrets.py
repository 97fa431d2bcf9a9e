"""Keeps secrets out of whatever is stored or shown."""

import functools
import re
from collections.abc import Callable
from typing import Any

from vedette.core.text import digest

# Hiding a value as short as a port number or a language code would garble ordinary text.
SHORTEST_SECRET = 6
_PLAIN = re.compile("[A-Za-z0-9]+")


class Secrets:
    def __init__(self) -> None:
        self._placeholders: dict[str, str] = {}
        self._parts: dict[str, str] = {}
        self.variables: dict[str, str] = {}  # the values that came from the environment, by name

    def add(self, value: str | None, placeholder: str = "***") -> None:
        if value and len(value) >= SHORTEST_SECRET:
            self._placeholders.setdefault(value, placeholder)
            if placeholder.startswith("${"):
                self.variables[placeholder[2:-1]] = value

    def add_part(self, value: str) -> None:
        """What may or may not be the secret part of a value. Only errors lose it, since content may need it."""
        self._parts[value] = "***"

    def __bool__(self) -> bool:
        return bool(self._placeholders or self._parts)

    def for_errors(self) -> "Secrets":
        """The same as parts, for a member's work. In their content, a hidden value would confirm a guess at it."""
        secrets = Secrets()
        secrets._parts = dict.fromkeys(self._placeholders | self._parts, "***")
        return secrets

    def include(self, others: "Secrets") -> None:
        self._placeholders = self._placeholders | others._placeholders  # a new one, as another thread may be reading
        self._parts = self._parts | others._parts

    @property
    def digest(self) -> str:
        return digest(self._placeholders)

    def redact(self, text: str) -> str:
        return _replaced(text, self._placeholders)

    def redact_data(self, value: Any) -> Any:
        return within_data(value, self.redact) if self._placeholders else value

    def redact_error(self, text: str) -> str:
        """A server's words are often cut short, which can leave the start of a secret."""
        text = _replaced(self.redact(text), self._parts)
        if "…" in text:
            for start in {value[:SHORTEST_SECRET] for value in self._placeholders | self._parts}:
                text = re.sub(f"{_spellings(start)[1].pattern}[!-~]{{0,2000}}…", "***…", text)
        return text


def within_data(value: Any, change: Callable[[str], Any], *, keys: bool = False) -> Any:
    """JSON data with each of its texts changed, and with `keys` those too."""

    def walk(part: Any) -> Any:
        if isinstance(part, dict):
            return {walk(name) if keys else name: walk(each) for name, each in part.items()}
        if isinstance(part, list | tuple):
            return [walk(each) for each in part]
        return change(part) if isinstance(part, str) else part

    return walk(value)


def _replaced(text: str, placeholders: dict[str, str]) -> str:
    for value in sorted(placeholders, key=len, reverse=True):
        plain, spellings = _spellings(value)
        if plain in text:
            text = spellings.sub(placeholders[value], text)
    return text


@functools.cache
def _spellings(value: str) -> tuple[str, re.Pattern[str]]:
    """A part that every spelling has, and a pattern for the value as URLs, JSON, Python and HTML write it."""
    pattern = "".join(each if _PLAIN.match(each) else _escapes(each) for each in value)
    return max(_PLAIN.findall(value), key=len, default=""), re.compile(pattern)


def _escapes(character: str) -> str:
    code = ord(character)
    in_url = "".join(f"%(?:25)?{byte:02x}" for byte in character.encode(errors="surrogatepass"))
    named = {" ": r"\+", '"': "&quot;", "&": "&amp;", "<": "&lt;", ">": "&gt;"}
    named |= {"\n": r"\\{1,4}n", "\r": r"\\{1,4}r", "\t": r"\\{1,4}t"}
    units = character.encode("utf-16-be", "surrogatepass").hex(" ", 2).split()
    in_json = "".join(rf"\\{{1,4}}u{unit}" for unit in units)
    escaped = f"(?i:{in_url}|{in_json}|&#{code};|&#x{code:x};)"
    plain = rf"\\{{0,7}}{re.escape(character)}"
    return f"(?:{'|'.join(filter(None, [escaped, named.get(character), plain]))})"
