"""The one way to shorten a diff. Both sides of a change stay together, and whatever is left out is marked."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from vedette.core.text import plural
from vedette.formats.diff import excerpts

_LESS_AROUND = (40, 15)
_WIDTHS = (600, 200, 80, 40)
_FIELD_NAME = re.compile(r".{1,60}?: ")
_REST = re.compile(r"\n  … and ([\d,]+) more lines?\Z")


@dataclass
class Hunk:
    """Lines that went and those that came in their place, or else one line that says where."""

    removed: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    where: str | None = None

    @property
    def height(self) -> int:
        return max(len(self.removed), len(self.added), 1)

    def lines(self, most: int | None = None) -> list[str]:
        if self.where is not None:
            return [self.where]
        return [*(f"- {line}" for line in self.removed[:most]), *(f"+ {line}" for line in self.added[:most])]


def shortened(diff: str, fits: Callable[[str], bool]) -> str:
    """Gives up unchanged text first, and then the later changes. It is empty if no change has room."""
    if not diff or fits(diff):
        return diff
    rest = _REST.search(diff)
    left_out = int(rest[1].replace(",", "")) if rest else 0
    whole = parse_diff(_REST.sub("", diff))
    narrowed = [[part for hunk in whole for part in _narrowed(hunk, around)] for around in _LESS_AROUND]
    for hunks in narrowed:
        if fits(text := _written(hunks, sum(hunk.height for hunk in hunks), None, left_out)):
            return text
    for width in _WIDTHS:
        if text := _start(narrowed[0] if width > 4 * _LESS_AROUND[0] else narrowed[-1], width, left_out, fits):
            return text
    return ""


def cut(text: str, most: int, *, is_diff: bool = False) -> str:
    """To so many characters."""
    kept = shortened(text, lambda each: len(each) <= most) if is_diff else ""
    return kept or (text if len(text) <= most else f"{text[: most - 1]}…")


def first_lines(diff: str, most: int) -> list[str]:
    """For a screen: so many lines, and one that counts the rest."""
    return shortened(
        diff, lambda text: len(text) <= most * _WIDTHS[0] and _REST.sub("", text).count("\n") < most
    ).splitlines()


def parse_diff(diff: str) -> list[Hunk]:
    hunks: list[Hunk] = []
    for line in diff.splitlines():
        sign, text = line[:2], line[2:]
        if sign not in ("- ", "+ "):
            hunks.append(Hunk(where=line))
            continue
        if not hunks or hunks[-1].where is not None or (sign == "- " and hunks[-1].added):
            hunks.append(Hunk())
        (hunks[-1].removed if sign == "- " else hunks[-1].added).append(text)
    return hunks


def _narrowed(hunk: Hunk, around: int) -> Iterator[Hunk]:
    if not (hunk.removed and hunk.added) or max(map(len, hunk.removed + hunk.added)) <= 3 * around:
        yield hunk
        return
    named = _FIELD_NAME.match(hunk.removed[0]) if hunk.height == 1 else None
    name = named[0] if named and hunk.added[0].startswith(named[0]) else ""
    old, new = ([line.removeprefix(name) for line in lines] for lines in (hunk.removed, hunk.added))
    for removed, added in excerpts(old, new, around):
        yield Hunk([name + line for line in removed], [name + line for line in added])


def _start(hunks: list[Hunk], width: int, left_out: int, fits: Callable[[str], bool]) -> str:
    heights = range(1, sum(hunk.height for hunk in hunks) + 1)
    height = bisect_left(heights, True, key=lambda each: not fits(_written(hunks, each, width, left_out)))
    has_a_change = any(hunk.where is None for hunk in hunks[:height])
    return _written(hunks, height, width, left_out) if has_a_change else ""


def _written(hunks: list[Hunk], height: int, width: int | None, left_out: int) -> str:
    lines: list[str] = []
    for hunk in hunks:
        shown = hunk.lines(height) if height > 0 else []
        lines += [_clipped(line, width) for line in shown]
        left_out += (len(hunk.removed) + len(hunk.added) or 1) - len(shown)
        height -= hunk.height
    return "\n".join(lines) + f"\n  … and {plural(left_out, 'more line')}" * bool(left_out)


def _clipped(line: str, width: int | None) -> str:
    """In the middle, since a line that was narrowed to its change differs near both ends."""
    return line if width is None or len(line) <= width else f"{line[: width * 2 // 3]}…{line[-(width // 3) :]}"
