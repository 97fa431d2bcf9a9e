"""Which words of a diff's lines changed, for a page or a mail to highlight."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from vedette.formats.diff import hunks
from vedette.formats.short_diff import parse_diff

# A number is one word with its separators, and Chinese and Japanese have no spaces to go by.
_WORD = re.compile(r"\d+(?:[.,:]\d+)+|[\u3040-\u9fff]|[^\s!-/:-@\[-`{-~“”„«»…\u3000-\u9fff\uff00-\uff20]+|\S")


class Run(NamedTuple):
    text: str
    is_changed: bool = False


class Line(NamedTuple):
    sign: str  # - or +, # for a heading, or a space
    runs: list[Run]


def highlighted(diff: str) -> Iterator[Line]:
    """A line that only came or went has no word that stands out."""
    for hunk in parse_diff(diff):
        if hunk.where is not None:
            yield Line(hunk.where[:1], [Run(hunk.where[2:])])
            continue
        if not (hunk.removed and hunk.added):
            went, came = ([[Run(line)] for line in lines] for lines in (hunk.removed, hunk.added))
        elif len(hunk.removed) == len(hunk.added):
            pairs = [_compared([old], [new]) for old, new in zip(hunk.removed, hunk.added, strict=True)]
            went, came = [old for [old], _ in pairs], [new for _, [new] in pairs]
        else:
            went, came = _compared(hunk.removed, hunk.added)
        yield from (Line("-", runs) for runs in went)
        yield from (Line("+", runs) for runs in came)


def _compared(removed: list[str], added: list[str]) -> tuple[list[list[Run]], list[list[Run]]]:
    old, new = (_WORD.findall("\n".join(lines)) for lines in (removed, added))
    in_old, in_new = [False] * len(old), [False] * len(new)
    growth = 0
    for start, went, came in hunks(old, new, in_place=True):
        in_old[start - growth : start - growth + len(went)] = [True] * len(went)
        in_new[start : start + len(came)] = [True] * len(came)
        growth += len(came) - len(went)
    return _runs(removed, iter(in_old)), _runs(added, iter(in_new))


def _runs(lines: list[str], is_changed: Iterator[bool]) -> list[list[Run]]:
    found = []
    for line in lines:
        runs, end = [], 0
        for changed, group in groupby(_WORD.finditer(line), lambda _: next(is_changed)):
            words = list(group)
            if changed:
                runs += [Run(line[end : words[0].start()]), Run(line[words[0].start() : words[-1].end()], True)]
                end = words[-1].end()
        found.append([*runs, Run(line[end:])])
    return found
