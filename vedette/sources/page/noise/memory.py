"""What a page's own history has shown, which its cursor keeps. It holds digests, and none of the page's text."""

from collections import Counter
from dataclasses import astuple, dataclass, field, replace
from typing import Any

from vedette.core.text import digest
from vedette.sources.page.noise.clocks import may_tick
from vedette.sources.page.noise.side_lists import SideList
from vedette.sources.page.noise.spots import spots_in

_MOST_LISTS, _MOST_DOUBTFUL, _MOST_REMEMBERED, _MOST_CLOCKS = 20, 5, 40, 5
_ROTATES, _TICKS = 2, 2


@dataclass(frozen=True)
class Memory:
    text: str = ""  # the digest of the text in which `lists` stand
    lists: list[SideList] = field(default_factory=list)
    rotations: dict[str, tuple[str, int]] = field(default_factory=dict)  # by place: past entries, and the evidence
    ticks: dict[str, tuple[str, int]] = field(default_factory=dict)  # by line: its time, and its moves in a row

    @staticmethod
    def stored_as(value: Any) -> "Memory":
        text, lists, rotations, ticks = value or ("", [], {}, {})
        return Memory(text, [SideList(*each) for each in lists], rotations, ticks)

    def stored(self) -> Any:
        return astuple(self)

    def rotates(self, place: str) -> bool:
        return self.rotations.get(place, ("", 0))[1] >= _ROTATES

    def is_clock(self, blanked: str) -> bool:
        return self.ticks.get(digest(blanked)[:8], ("", 0))[1] >= _TICKS

    def unchanged(self) -> "Memory":
        """A time that has stood still for one poll is that of an event."""
        return replace(self, ticks={key: (time, 0) for key, (time, _) in self.ticks.items()})

    def after(self, lines: list[str], lists: list[SideList]) -> "Memory":
        doubtful = [each for each in lists if each.place][-_MOST_DOUBTFUL:]
        lists = [each for each in lists if not each.place or each in doubtful][-_MOST_LISTS:]
        earlier = {each.place: each.entries for each in self.lists}
        rotations = {each.place: self._rotation(each, earlier.get(each.place, "")) for each in doubtful}
        return Memory(text_digest(lines), lists, {k: v for k, v in rotations.items() if any(v)}, self._ticks(lines))

    def _rotation(self, now: SideList, was: str) -> tuple[str, int]:
        """News comes in at one end and never returns. A rotating list keeps its length, and brings entries back."""
        past, evidence = self.rotations.get(now.place, ("", 0))
        if was == now.entries or len(was) != len(now.entries):
            return past, evidence
        old, new, left = _entries(was), _entries(now.entries), _entries(past)
        came = set(new) - set(old)
        evidence += _ROTATES if came <= set(left) else len(came) == len(new) or bool(came & set(left))
        left += [entry for entry in old if entry not in new and entry not in left]
        return ("", _ROTATES) if evidence >= _ROTATES else ("".join(left[-_MOST_REMEMBERED:]), evidence)

    def _ticks(self, lines: list[str]) -> dict[str, tuple[str, int]]:
        found = (spots_in(line) for line in lines if ":" in line and len(line) < 80)
        times = [(digest(line)[:8], digest(spots[0].text)[:4]) for line, spots in found if any(map(may_tick, spots))]
        uses, ticks = Counter(key for key, _ in times), {}
        for key, time in [each for each in times if uses[each[0]] == 1][:_MOST_CLOCKS]:
            was, moves = self.ticks.get(key, (time, 0))
            ticks[key] = time, 0 if was == time else min(moves + 1, _TICKS)
        return ticks


def text_digest(lines: list[str]) -> str:
    return digest(lines)[:8]


def _entries(digests: str) -> list[str]:
    return [digests[at : at + 4] for at in range(0, len(digests), 4)]
