"""Compares two texts of a page, and sorts their differences into noise and change."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from difflib import SequenceMatcher
from typing import NamedTuple

from vedette.sources.page.noise.ages import has_only_aged, is_age
from vedette.sources.page.noise.clocks import has_only_ticked, is_clock, may_tick
from vedette.sources.page.noise.counters import has_only_counted, is_counter
from vedette.sources.page.noise.kinds import Choices, Noise
from vedette.sources.page.noise.lessons import fits, gap_around, span_of
from vedette.sources.page.noise.memory import Memory, text_digest
from vedette.sources.page.noise.side_lists import SideList
from vedette.sources.page.noise.spots import BLANK, Spot, filled, spots_in

_MOST_COMPARISONS = 3000**2
_Span = tuple[int, int, Noise, str]  # its lines, its kind, and what it is known by in both texts


class _Unit(NamedTuple):
    """A line, or lines that are noise as a whole."""

    key: str
    lines: list[str]
    kind: Noise | None = None


@dataclass(frozen=True)
class Sieve:
    choices: Choices
    then: datetime  # when the old text was last seen
    now: datetime
    was: Memory = field(default_factory=Memory)
    memory: Memory = field(default_factory=Memory)  # with the new text

    def sift(self, old_text: str, new_text: str) -> tuple[str, set[Noise]]:
        """The old text with the new one's noise, so that the two differ only by what has really changed."""
        old_lines, new_lines = old_text.splitlines(), new_text.splitlines()
        pairs = [*self._lists(old_lines, new_lines), *self._gaps(old_lines, new_lines)]
        old = list(_units(old_lines, [span for span, _ in pairs if span]))
        new = list(_units(new_lines, [span for _, span in pairs if span]))
        kinds: set[Noise] = set()
        lines: list[str] = []
        for is_equal, went, came in _aligned(old, new):
            if is_equal:
                lines += [line for was, now in zip(went, came, strict=True) for line in self._same(was, now, kinds)]
            elif not (went and came) and all(unit.kind == Noise.SIDE_LIST for unit in (*went, *came)):
                kinds.add(Noise.SIDE_LIST)
                lines += [line for unit in came for line in unit.lines]
            else:
                others = [line for unit in came for line in unit.lines]
                lines += [self._taught(line, others, kinds) for unit in went for line in unit.lines]
        return "\n".join(lines) if kinds else old_text, kinds

    def _same(self, old: _Unit, new: _Unit, kinds: set[Noise]) -> list[str]:
        if old.lines == new.lines:
            return old.lines
        if new.kind:
            kinds.add(new.kind)
            return new.lines
        texts = []
        for was, now in zip(spots_in(old.lines[0])[1], spots_in(new.lines[0])[1], strict=True):
            kind = self._kind_of(was, now, new.key) if was.text != now.text else None
            is_ignored = kind is not None and kind not in self.choices.reported
            kinds.update([kind] if kind and is_ignored else [])
            texts.append(now.text if is_ignored else was.text)
        line = filled(old.key, texts)
        return [line if line == new.lines[0] else self._taught(line, [*new.lines], kinds)]

    def _kind_of(self, old: Spot, new: Spot, line: str) -> Noise | None:
        if "count" in (old.form, new.form):
            return Noise.COUNTER if has_only_counted(old, new) else None
        if {old.form, new.form} & {"age", "day", "left"}:
            return Noise.RELATIVE_TIME if has_only_aged(old, new, self.now - self.then) else None
        is_known = may_tick(old) and may_tick(new) and self.memory.is_clock(line)
        return Noise.CLOCK if is_known or has_only_ticked(old, new, self.then, self.now) else None

    def _taught(self, line: str, others: list[str], kinds: set[Noise]) -> str:
        """The one of the others that has taken its place, if a lesson covers both."""
        shapes = [shape for lesson in self.choices.lessons for shape in lesson.shapes if fits(shape, line)]
        other = next((other for shape in shapes for other in others if fits(shape, other)), None)
        if other is None:
            return line
        others.remove(other)
        kinds.add(Noise.MARKED)
        return other

    def _lists(self, old: list[str], new: list[str]) -> Iterator[tuple[_Span | None, _Span | None]]:
        taught = {place for lesson in self.choices.lessons for place in lesson.lists}
        is_ignored = Noise.SIDE_LIST not in self.choices.reported
        earlier = self.was.lists if self.was.text == text_digest(old) else list(self._guessed(old, new))
        for each in self.memory.lists:
            if not each.place and is_ignored:
                yield None, (each.start, each.end, Noise.SIDE_LIST, "")
            elif each.place and (was := next((was for was in earlier if was.place == each.place), None)):
                rotates = is_ignored and self.memory.rotates(each.place) and len(was.entries) == len(each.entries)
                if rotates or each.place in taught:
                    kind = Noise.SIDE_LIST if rotates else Noise.MARKED
                    yield (was.start, was.end, kind, each.place), (each.start, each.end, kind, each.place)
        yield from (
            ((was.start, was.end, Noise.SIDE_LIST, ""), None) for was in earlier if is_ignored and not was.place
        )

    def _guessed(self, old: list[str], new: list[str]) -> Iterator[SideList]:
        """After an edit or an upgrade, nothing says where the old text had its lists."""
        for each in self.memory.lists:
            if span := span_of(gap_around(new, each.start, each.end, each.end - each.start), old):
                yield SideList(*span, each.place, each.entries)

    def _gaps(self, old: list[str], new: list[str]) -> Iterator[tuple[_Span, _Span]]:
        for gap in (gap for lesson in self.choices.lessons for gap in lesson.gaps):
            if (was := span_of(gap, old)) and (now := span_of(gap, new)):
                yield (*was, Noise.MARKED, gap.after), (*now, Noise.MARKED, gap.after)


def kind_by_wording(spot: Spot) -> Noise | None:
    """What one text shows, with no other to compare it with."""
    kinds = {Noise.RELATIVE_TIME: is_age, Noise.CLOCK: is_clock, Noise.COUNTER: is_counter}
    return next((kind for kind, is_one in kinds.items() if is_one(spot)), None)


def steady(text: str) -> str:
    """Without what its wording shows to be noise."""
    found = map(spots_in, text.split("\n"))
    return "\n".join(
        filled(line, [BLANK if kind_by_wording(spot) else spot.text for spot in spots]) if spots else line
        for line, spots in found
    )


def _units(lines: list[str], spans: list[_Span]) -> Iterator[_Unit]:
    at = 0
    for start, end, kind, name in sorted(set(spans)):
        if start >= at:
            yield from (_Unit(spots_in(line)[0], [line]) for line in lines[at:start])
            yield _Unit(f"\n{kind} {name}", lines[start:end], kind)
            at = end
    yield from (_Unit(spots_in(line)[0], [line]) for line in lines[at:])


def _aligned(old: list[_Unit], new: list[_Unit]) -> Iterator[tuple[bool, list[_Unit], list[_Unit]]]:
    was, now = [unit.key for unit in old], [unit.key for unit in new]
    if was == now or len(was) * len(now) > _MOST_COMPARISONS:
        yield was == now, old, new
        return
    for operation, start, end, new_start, new_end in SequenceMatcher(None, was, now).get_opcodes():
        yield operation == "equal", old[start:end], new[new_start:new_end]
