"""The changes of form that only a whole listing can show: in one object, each could as well be news."""

import functools
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import Any, NamedTuple

from vedette.domain import Absorbed
from vedette.mirror.values import as_time, is_empty, is_same
from vedette.text import field_name

FEWEST = 3  # objects that change alike, before that says anything about the listing
_NEARLY_ALL = 0.9
_FEW = 0.25
_ONE_EXPORT = timedelta(hours=1)
_ANY_ZONE = timedelta(days=1)
_PAIRED_OBJECTS = 200
_DATE_LIKE = re.compile(r"\d[-/.:]\d\d?[-/.:]\d|\d:\d\d")
_YEAR = re.compile(r"20\d\d")
_TIMELY = r"(^|_)(at|on|date|time|datetime|timestamp|ts|utc|as_?of)$"
_OF_AN_EXPORT = re.compile(
    r"(^|_)(exported|generated|fetched|retrieved|scraped|crawled|synced|extracted|downloaded|loaded|refreshed|as_?of)"
    r"|(export|snapshot|fetch|extract|report|server)_?(date|time|ts)"
)
# An invoice too is generated, a parcel loaded and an accident reported, but each at a time of its own.
_OF_EITHER = re.compile(r"generated|loaded|report")
_OF_A_WRITE = re.compile(r"updated|modified|checked|seen|sync")
_OF_THE_OBJECT = re.compile(
    r"(^|_)(due|deadline|expir|start|begin|end|until|valid|deliver|ship|release|renew|schedul|eta($|_)|depart|arriv|next)"
)


class Suspect(NamedTuple):
    """A difference in one object that is form if the listing as a whole shows it."""

    kind: Absorbed
    path: str
    old: Any
    new: Any


@dataclass(frozen=True)
class Form:
    """What one listing showed. It is plain data, since it is stored until all of that listing's changes are."""

    paths: dict[str, list[str]] = field(default_factory=dict)  # by kind
    renamed: dict[str, str] = field(default_factory=dict)  # the old name of a field, by its new one
    bad_listings: list[str] = field(default_factory=list)  # the times at which they deleted objects

    def has(self, kind: Absorbed, path: str) -> bool:
        return path in self.paths.get(kind, ())

    def __bool__(self) -> bool:
        return bool(self.paths or self.renamed or self.bad_listings)

    def __or__(self, other: "Form") -> "Form":
        kinds = self.paths.keys() | other.paths.keys()
        paths = {kind: sorted({*self.paths.get(kind, ()), *other.paths.get(kind, ())}) for kind in kinds}
        return Form(paths, self.renamed | other.renamed, sorted({*self.bad_listings, *other.bad_listings}))


def may_be_timestamp(path: str, old: Any, new: Any) -> bool:
    if as_time(old) and as_time(new):
        return (isinstance(old, str) and isinstance(new, str)) or bool(re.search(_TIMELY, _name(path)))
    if not (isinstance(old, str | int) and isinstance(new, str | int) and _OF_AN_EXPORT.search(name := _name(path))):
        return False
    is_timely = re.search(_TIMELY, name)
    return all(_DATE_LIKE.search(text) or (is_timely and _YEAR.search(text)) for text in (str(old), str(new)))


class _Span:
    def __init__(self) -> None:
        self.first, self.last = datetime.max.replace(tzinfo=UTC), datetime.min.replace(tzinfo=UTC)

    def add(self, value: Any) -> None:
        if time := as_time(value):
            time = time.replace(tzinfo=time.tzinfo or UTC)
            self.first, self.last = min(self.first, time), max(self.last, time)

    @property
    def is_one_moment(self) -> bool:
        return self.first <= self.last and self.last - self.first <= _ONE_EXPORT


class Survey:
    """Counts how the known objects of one listing differ from what is stored."""

    def __init__(self) -> None:
        self.listed = 0  # known objects, changed or not
        self.returned: Counter[datetime] = Counter()  # by the time of their deletion
        self._counts: Counter[tuple[Absorbed, str]] = Counter()
        self._times: dict[str, tuple[_Span, _Span]] = defaultdict(lambda: (_Span(), _Span()))
        self._paired = 0
        self._filled: Counter[str] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()

    def add(self, suspects: list[Suspect]) -> None:
        self._counts.update({(each.kind, each.path) for each in suspects})
        for each in suspects:
            if each.kind == Absorbed.TIMESTAMP:
                before, after = self._times[each.path]
                before.add(each.old)
                after.add(each.new)
        if self._paired < _PAIRED_OBJECTS:
            self._pair(suspects)

    def form(self, objects: int, deleted_at: Callable[[datetime], int], now: datetime) -> Form:
        """`objects` is how many could have changed, and `deleted_at` counts those that were deleted at a time."""
        paths: dict[str, list[str]] = defaultdict(list)
        for (kind, path), count in sorted(self._counts.items()):
            if kind != Absorbed.SETTINGS and self._is_form(kind, path, count, objects, now):
                paths[kind.value].append(path)
        if edited := self._edited({path for each in paths.values() for path in each}):
            paths[Absorbed.SETTINGS.value] = edited
        bad = [at for at, count in self.returned.items() if count >= FEWEST and count >= _NEARLY_ALL * deleted_at(at)]
        return Form(dict(paths), dict(self._renamed()), [at.isoformat() for at in bad])

    def _is_form(self, kind: Absorbed, path: str, count: int, objects: int, now: datetime) -> bool:
        if kind == Absorbed.SPELLING:
            return count >= FEWEST
        is_everywhere = count >= max(_NEARLY_ALL * objects, 2)
        if kind != Absorbed.TIMESTAMP:
            return is_everywhere
        name, (before, after) = _name(path), self._times[path]
        if _OF_AN_EXPORT.search(name):
            is_shared = is_everywhere or count >= objects or before.is_one_moment
            return count >= min(FEWEST, objects) and (is_shared or not _OF_EITHER.search(name))
        if count < FEWEST or not is_everywhere or _OF_THE_OBJECT.search(name):
            return False
        was_one = before.is_one_moment or bool(_OF_A_WRITE.search(name))
        return was_one and after.is_one_moment and before.last < after.last <= now + _ANY_ZONE

    def _edited(self, explained: set[str]) -> list[str]:
        """What most objects show after an edit is the edit's doing. It may then be other data altogether."""
        counts = {path: n for (kind, path), n in self._counts.items() if kind == Absorbed.SETTINGS}
        counts = {path: count for path, count in counts.items() if path not in explained}
        half = self.listed / 2
        if max(counts.values(), default=0) <= half:
            return []
        return sorted(path for path, count in counts.items() if count > min(half, max(2, _FEW * self.listed)))

    def _pair(self, suspects: list[Suspect]) -> None:
        """A field that was renamed goes and comes with one value."""
        plain = [each for each in suspects if "." not in each.path]
        gone = [each for each in plain if each.kind == Absorbed.MISSING_FIELD and not is_empty(each.old)]
        come = [each for each in plain if each.kind == Absorbed.NEW_FIELD]
        self._paired += bool(gone)
        self._filled.update(each.path for each in gone)
        self._pairs.update((new.path, old.path) for old in gone for new in come if is_same(old.old, new.new))

    def _renamed(self) -> Iterator[tuple[str, str]]:
        taken: set[str] = set()
        for (new, old), count in self._pairs.most_common():
            if count >= max(self._filled[old] / 2, 2) and not taken & {new, old}:
                taken |= {new, old}
                yield new, old


@functools.lru_cache(maxsize=1024)
def _name(path: str) -> str:
    return field_name(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", path.rpartition(".")[2]))
