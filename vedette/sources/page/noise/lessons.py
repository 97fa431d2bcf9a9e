"""What an alert that was marked as noise teaches: the narrowest pattern that covers each of its changes."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from vedette.core.text import digest
from vedette.sources.page.noise.kinds import Gap, Lesson, Shape
from vedette.sources.page.noise.side_lists import SideList
from vedette.sources.page.noise.spots import spots_in

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+|\S")


def learn(lesson: Lesson, old: list[str], new: list[str], lists: Sequence[SideList]) -> Lesson:
    """`lists` stand in the new lines."""
    changes = [change[1:] for change in SequenceMatcher(None, old, new).get_opcodes() if change[0] != "equal"]
    for start, end, new_start, new_end in changes:
        went, came = old[start:end], new[new_start:new_end]
        shapes = [_shape(*pair) for pair in zip(went, came, strict=True)] if len(went) == len(came) else [None]
        if around := next(
            (each for each in lists if each.place and each.start <= new_start and new_end <= each.end), None
        ):
            lesson.lists.append(around.place)
        elif all(shapes):
            lesson.shapes.extend(filter(None, shapes))
        else:
            lesson.gaps.append(gap_around(new, new_start, new_end, max(len(went), len(came))))
    return lesson


def fits(shape: Shape, line: str) -> bool:
    words = _TOKEN.findall(line)
    if len(words) < len(shape.fixed) or shape.words not in (None, len(words)):
        return False
    free = (word for at, word in enumerate(words) if shape.words and at not in shape.fixed)
    return _digest(words, shape.fixed) == shape.digest and all(word[0].isdigit() for word in free)


def gap_around(lines: list[str], start: int, end: int, most_lines: int) -> Gap:
    marks = ["", *map(_mark, lines), ""]
    return Gap(marks[start], marks[end + 1], most_lines)


def span_of(gap: Gap, lines: list[str]) -> tuple[int, int] | None:
    """None unless exactly one place fits."""
    marks = ["", *map(_mark, lines), ""]
    spans = [
        (start, start + size)
        for start, mark in enumerate(marks)
        if mark == gap.after
        for size, other in enumerate(marks[start + 1 : start + gap.most_lines + 2])
        if other == gap.before
    ]
    return spans[0] if len(spans) == 1 else None


def _shape(old: str, new: str) -> Shape | None:
    was, now = _TOKEN.findall(old), _TOKEN.findall(new)
    pairs = list(zip(was, now, strict=False))
    if len(was) == len(now) and all(a == b or (a[0].isdigit() and b[0].isdigit()) for a, b in pairs):
        fixed, words = [at for at, (a, b) in enumerate(pairs) if a == b], len(now)
    else:
        head = _in_common(was, now)
        tail = _in_common(was[head:][::-1], now[head:][::-1])
        fixed, words = [*range(head), *range(-tail, 0)], None
    # A word or two in common, such as "The", would fit other lines too.
    letters = sum(len(now[at]) for at in fixed if now[at].isalpha())
    return Shape(fixed, _digest(now, fixed), words) if letters >= (1 if words else 8) else None


def _in_common(old: list[str], new: list[str]) -> int:
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))


def _digest(words: list[str], positions: list[int]) -> str:
    return digest([words[at] for at in positions])[:12]


def _mark(line: str) -> str:
    return digest(spots_in(line)[0])[:12]
