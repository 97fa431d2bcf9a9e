"""What changed between two versions of an item, in a form that models and programs read."""

import difflib
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import takewhile
from typing import Any

import orjson

from vedette.core.domain import Item
from vedette.formats.sentences import split_at_stops

_LONGEST_VALUE = 30
_LONGEST_WHOLE_LINE = 300
_AROUND_A_CHANGE = 80
_MOST_COMPARISONS = 3000**2
_FARTHEST_LOOK = 50_000  # characters, for where two texts agree again


def show_value(value: Any) -> str:
    if value is None or value == "":
        return "(empty)"
    return value if isinstance(value, str) else orjson.dumps(value, option=orjson.OPT_SORT_KEYS).decode()


def _body_changes(old: str, new: str) -> Iterator[str]:
    """Prompts hold these lines, so with another way to split them, stored answers would be paid for again."""
    return _line_changes(*(split_at_stops("\n".join(each.splitlines())) for each in (old, new)))


def describe_changes(
    previous: Item | None, item: Item, body_changes: Callable[[str, str], Iterator[str]] = _body_changes
) -> str:
    """Every line starts with `- ` if it was removed, `+ ` if it was added, or two spaces if it says where.

    People are shown `headed_diff`. To show less of either, use `short_diff`.
    """
    if previous is None:
        return ""
    pairs: list[str] = []
    blocks: list[str] = []  # last, or the pairs would seem to be among their lines
    for name, old, new in changed_fields(previous, item):
        if has_lines(old, new) and (lines := list(_line_changes(lines_of(old), lines_of(new)))):
            blocks += [f"  {name}:", *lines]
        else:
            went, came = (" ".join(show_value(each).splitlines()) for each in (old, new))
            pairs += signed([went], [came], f"{name}: ")
    body = list(body_changes(previous.body, item.body))
    return "\n".join([*pairs, *blocks, *["  body:"] * bool(blocks and body), *body])


def excerpts(removed: list[str], added: list[str], around: int) -> Iterator[tuple[list[str], list[str]]]:
    """The lines near each difference, before and after. `…` stands for text that is the same in both."""
    old, new = "\n".join(removed), "\n".join(added)

    def near(text: str, span: slice) -> list[str]:
        start, end = max(span.start - around, 0), span.stop + around
        return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}".split("\n")

    for went, came in _differences(old, new, 2 * around):
        yield from ((before, after) for _, before, after in hunks(near(old, went), near(new, came)))


def changed_fields(previous: Item, item: Item) -> Iterator[tuple[str, Any, Any]]:
    """Each name with its old and new value. The title and the address count as fields."""
    before, after = ({"title": each.title, "url": each.url, **each.fields} for each in (previous, item))
    return _changed_values(before, after)


def _changed_values(before: dict[str, Any], after: dict[str, Any], path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """A long JSON object gives the values that changed inside it."""
    for key in sorted(before.keys() | after.keys()):
        name, old, new = path + " ".join(key.splitlines()), before.get(key), after.get(key)
        if show_value(old) != show_value(new):
            is_nested = isinstance(old, dict) and isinstance(new, dict) and is_long(old, new)
            inner = list(_changed_values(before[key], after[key], f"{name}.")) if is_nested else []
            yield from inner or [(name, old, new)]


def is_long(*values: Any) -> bool:
    return any(len(show_value(value)) > _LONGEST_WHOLE_LINE for value in values)


def has_lines(old: Any, new: Any) -> bool:
    if isinstance(old, list) and isinstance(new, list):
        return is_long(old, new)
    return any(isinstance(value, str) and len(value.splitlines()) > 1 for value in (old, new))


def lines_of(value: Any) -> list[str]:
    if isinstance(value, list):
        value = b"\n".join(orjson.dumps(each, option=orjson.OPT_SORT_KEYS) for each in value).decode()
    return [] if value in (None, "") else show_value(value).splitlines()


def _line_changes(old: list[str], new: list[str]) -> Iterator[str]:
    for start, removed, added in hunks(old, new):
        yield from (f"  {line}" for line in label_above(new, start, removed, added))
        yield from signed(removed, added)


def label_above(new: list[str], start: int, removed: list[str], added: list[str]) -> list[str]:
    """A bare "$12" says little without the line that it stands under."""
    is_bare = removed and added and all(len(line) <= _LONGEST_VALUE for line in (*removed, *added))
    return [above for above in new[max(start - 1, 0) : start] if is_bare and len(above) <= _AROUND_A_CHANGE]


def signed(removed: list[str], added: list[str], name: str = "", longest: int = _LONGEST_WHOLE_LINE) -> Iterator[str]:
    is_cut = removed and added and max(map(len, removed + added)) > longest
    for old, new in excerpts(removed, added, _AROUND_A_CHANGE) if is_cut else [(removed, added)]:
        yield from (f"- {name}{line}" for line in old)
        yield from (f"+ {name}{line}" for line in new)


def hunks(old: list[str], new: list[str], *, in_place: bool = False) -> Iterator[tuple[int, list[str], list[str]]]:
    """Each change: where it starts in the new text, what went and what came.

    The changes of a huge text come as one, unless they are wanted `in_place`.
    """
    head, tail = _common_ends(old, new)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(old) * len(new) > _MOST_COMPARISONS:  # lining them up would take minutes, so a move goes unreported
        if in_place:
            yield from ((head + start, removed, added) for start, removed, added in _unshared_lines(old, new))
        else:
            went, came = Counter(old) - Counter(new), Counter(new) - Counter(old)
            yield 0, list(went.elements()), list(came.elements())
        return
    for operation, old_from, old_to, new_from, new_to in difflib.SequenceMatcher(None, old, new).get_opcodes():
        if operation != "equal":
            yield head + new_from, old[old_from:old_to], new[new_from:new_to]


def _unshared_lines(old: list[str], new: list[str]) -> Iterator[tuple[int, list[str], list[str]]]:
    """The lines that only one side has, by how many shared lines stand before them."""
    shared = Counter(old) & Counter(new)
    places: defaultdict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, lines in enumerate((old, new)):
        left, passed = shared.copy(), 0
        for line in lines:
            if left[line]:
                left[line] -= 1
                passed += 1
            else:
                places[passed][side].append(line)
    came = 0
    for passed, (removed, added) in sorted(places.items()):
        yield passed + came, removed, added
        came += len(added)


def _differences(old: str, new: str, apart: int) -> Iterator[tuple[slice, slice]]:
    """Where two texts differ, between stretches of `apart` equal characters.

    It takes linear time. difflib takes quadratic time over text that repeats itself, or else finds no match in it.
    """
    head, tail = _common_ends(old, new)
    old, new = old[: len(old) - tail], new[: len(new) - tail]
    at_old = at_new = head
    while at_old < len(old) or at_new < len(new):
        to_old, to_new = _next_agreement(old, new, at_old, at_new, apart)
        yield slice(at_old, to_old), slice(at_new, to_new)
        at_old, at_new = to_old, to_new
        while at_old < len(old) and at_new < len(new) and old[at_old] == new[at_new]:
            at_old, at_new = at_old + 1, at_new + 1


def _next_agreement(old: str, new: str, at_old: int, at_new: int, size: int) -> tuple[int, int]:
    """The nearest places from which both have the same `size` characters, or else their ends."""
    in_old: dict[str, int] = {}
    in_new: dict[str, int] = {}
    for step in range(min(max(len(old) - at_old, len(new) - at_new) - size + 1, _FARTHEST_LOOK)):
        pieces = old[at_old + step : at_old + step + size], new[at_new + step : at_new + step + size]
        in_old.setdefault(pieces[0], at_old + step)
        in_new.setdefault(pieces[1], at_new + step)
        for piece in pieces:
            if len(piece) == size and piece in in_old and piece in in_new:
                return in_old[piece], in_new[piece]
    return len(old), len(new)


def _common_ends(one: Sequence[str], other: Sequence[str]) -> tuple[int, int]:
    def shared(first: Sequence[str], second: Sequence[str]) -> int:
        return sum(takewhile(bool, map(operator.eq, first, second)))

    head = shared(one, other)
    return head, shared(one[head:][::-1], other[head:][::-1])
