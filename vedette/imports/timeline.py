"""Fits an object's replayed versions among its stored ones, as if one had polled all along. No stored one is lost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from typing import Any

from vedette.core.domain import ChangeKind
from vedette.db.contents import Reference
from vedette.db.tables import IMPORTED, Row
from vedette.mirror.versions import BASELINE


class Origin(Enum):
    STORED = auto()
    REPLAYED = auto()
    IMPLIED = auto()  # by a listing that made no version of its own


@dataclass(slots=True)
class Entry:
    origin: Origin
    at: datetime
    change: ChangeKind
    silent: str | None
    absorbed: Any = None
    row: Row | None = None  # the version that has its content. None for a deletion that has none yet
    is_replayed_content: bool = False
    hash: str | None = None  # None where its content is erased
    is_moved: bool = False  # it is stored, and a snapshot had shown it earlier

    @classmethod
    def of(cls, row: Row, origin: Origin) -> "Entry":
        return cls(origin, row.seen_at, row.change, row.silent, row.absorbed, row, origin == Origin.REPLAYED)

    @property
    def source_row(self) -> Row:
        assert self.row
        return self.row

    @property
    def reference(self) -> Reference:
        row = self.source_row
        return row.external_id, row.block_id, row.line, row.erased

    @property
    def is_new(self) -> bool:
        return self.origin != Origin.STORED

    @property
    def is_deleted(self) -> bool:
        return self.change == "deleted"

    @property
    def is_polled(self) -> bool:
        return not (self.is_new or self.is_moved) and self.source_row.poll_run_id != IMPORTED

    @property
    def may_change(self) -> bool:
        """What a poll has reported as news stays as it was told."""
        return not self.is_polled or self.silent == BASELINE

    def shows_the_same_as(self, other: "Entry") -> bool:
        if self.is_deleted or other.is_deleted:
            return self.is_deleted == other.is_deleted
        return self.hash is not None and self.hash == other.hash


@dataclass(frozen=True)
class Listing:
    """The first listing of a stored stretch of history that follows the snapshots."""

    at: datetime
    proves_absence: bool
    is_poll: bool = False


def absence(at: datetime) -> Entry:
    return Entry(Origin.IMPLIED, at, "deleted", BASELINE)


def not_yet_stored(stored: Sequence[Entry], replayed: Sequence[Entry]) -> list[Entry]:
    known, polled_at = {each.at for each in stored}, [each.at for each in stored if each.is_polled]
    return [each for each in replayed if each.at not in known and all(each.at < at for at in polled_at)]


def merged(stored: Sequence[Entry], new: Sequence[Entry], later: Sequence[Listing], *, was_polled: bool) -> list[Entry]:
    """All in the order of time. `stored` ends with the first version that a poll made."""
    timeline: list[Entry] = []
    for entry in sorted([*stored, *new, *_implied(stored, later, was_polled)], key=lambda each: each.at):
        before = timeline[-1] if timeline else None
        if before is None:
            if not (entry.is_new and entry.is_deleted):
                timeline.append(replace(entry, change="created") if entry.is_new else entry)
        elif before.origin == entry.origin != Origin.IMPLIED or not entry.may_change:
            timeline.append(entry)
        elif not entry.shows_the_same_as(before):
            timeline.append(_following(before, entry))
        elif not entry.is_new:
            told = {name: getattr(before, name) for name in ("at", "change", "silent", "absorbed")}
            timeline[-1] = replace(entry, **told, is_moved=True)
    return timeline


def _following(before: Entry, entry: Entry) -> Entry:
    if not entry.is_deleted:
        return replace(entry, change="created" if before.is_deleted else "updated")
    if entry.is_new:  # a deletion keeps the last known fields
        return replace(entry, row=before.row, is_replayed_content=before.is_replayed_content)
    return entry


def _implied(stored: Sequence[Entry], later: Sequence[Listing], was_polled: bool) -> Iterator[Entry]:
    """Without these, the next poll would take what only the snapshots have for news."""
    for listing in later:
        then = next((each for each in reversed(stored) if each.at < listing.at), None)
        after = next((each for each in stored if each.at >= listing.at), None)
        if after and (after.silent == BASELINE or after.at == listing.at):
            continue
        is_as_stored = listing.is_poll and was_polled
        if then is None or then.is_deleted:
            if listing.proves_absence or (is_as_stored and not after):
                yield absence(listing.at)
        elif is_as_stored and then.hash:
            yield replace(then, origin=Origin.IMPLIED, at=listing.at, silent=BASELINE, absorbed=None)
