"""Text that was stored as it is written, before pages were read as a reader sees them."""

import unicodedata
from difflib import SequenceMatcher

from vedette.sources.html_marks import MARKS, STRUCK, STRUCK_START


def as_seen(stored: str, written: str, seen: str) -> str:
    """`seen` with the real changes taken back: those from `stored` to `written`, today's page read in the old way."""
    old, now, new = stored.splitlines(), written.splitlines(), seen.splitlines()
    becomes: list[list[str]] = [[] for _ in now]
    extras: list[list[str]] = [[] for _ in range(len(now) + 1)]  # before each line, what only a reader sees
    is_seen = [False] * len(now)
    for _, start, end, new_start, new_end in _opcodes([*map(_bare, now)], [*map(_bare, new)]):
        lines = new[new_start:new_end]
        is_seen[start:end] = [bool(lines)] * (end - start)
        if len(lines) == end - start:
            becomes[start:end] = [[line] for line in lines]
        elif start < end:
            becomes[start] = lines
        else:
            extras[start] = lines

    result: list[str] = []
    for operation, old_start, old_end, start, end in _opcodes(old, now):
        around = is_seen[start:end] or is_seen[max(start - 1, 0) : start + 1] or [True]
        is_real = operation != "equal" and any(around)
        result += [line for at in range(start, end) for line in extras[at] + ([] if is_real else becomes[at])]
        result += old[old_start:old_end] if is_real else []
    return "\n".join(result + extras[-1])


def _opcodes(old: list[str], new: list[str]) -> list[tuple[str, int, int, int, int]]:
    return list(SequenceMatcher(None, old, new).get_opcodes())


def _bare(line: str) -> str:
    line = MARKS.sub("", STRUCK.sub(lambda found: found[0][len(STRUCK_START) : -1], line))
    return "".join(unicodedata.normalize("NFKC", line).split())
