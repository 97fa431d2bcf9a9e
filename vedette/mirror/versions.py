"""Stores new versions, with the evaluations that they cause."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from vedette.config.watches import WatchConfig
from vedette.core.domain import Absorbed, ChangeKind, EvaluationStatus, Item, Stage
from vedette.db.blocks import add_lines
from vedette.db.bulk import insert_columns
from vedette.db.contents import line_of
from vedette.db.tables import LIVE, evaluations, object_versions, objects
from vedette.db.wakeups import announce
from vedette.evaluators.evaluations import queue_changes, queue_objects, skip_overtaken
from vedette.evaluators.rules.fields import RuleFields
from vedette.mirror.absorbed import count_absorbed
from vedette.mirror.comparison import COUNTS_IF_NAMED
from vedette.users.stretches import skipped_by_watches

BASELINE, REHASH, RESAVED = "baseline", "rehash", "resaved"
_CAME_BACK = "It came back with the others that a bad listing had left out."
_COMPLETED = "Its article was read later, and is judged with it."


@dataclass(slots=True)
class Version:
    object_id: int
    number: int
    change: ChangeKind
    silent: str | None
    item: Item
    raw: Any = None
    updated_at: datetime | None = None
    completes: bool = False
    absorbed: Mapping[str, Absorbed] = field(default_factory=dict)  # by path; the empty one is the object as a whole
    is_prelude: bool = False  # it has only the new form of the next version, which has the change
    is_first_listed: bool = False  # by a baseline, of an object that was imported
    earlier_block: int | None = None  # that of the version before it

    @property
    def is_back(self) -> bool:
        return self.absorbed.get("") == Absorbed.RETURNED


@dataclass(frozen=True)
class Audience:
    watches: Mapping[str, WatchConfig]
    unseen: Collection[tuple[str, int]] = ()  # watches with objects that had gone missing before the watch began
    shared: str | None = None  # the source, if it is members' and so may be older than their watches

    def new_to(self, connection: sa.Connection, versions: Sequence[Version]) -> set[tuple[str, int]]:
        """Watches with objects of which all earlier versions are from before the watch."""
        firsts = {each.object_id: each.number for each in reversed(versions) if each.change == "updated"}
        skipped = skipped_by_watches(connection, self.shared, firsts) if self.shared and firsts else {}
        return {key for key, total in skipped.items() if total + 1 == firsts[key[1]]}

    @cached_property
    def rules(self) -> dict[str, RuleFields]:
        return {name: RuleFields(watch.where, watch.stop.when) for name, watch in self.watches.items()}

    def change_for(self, connection: sa.Connection, name: str, version: Version) -> ChangeKind | None:
        if version.is_first_listed:
            return "created" if self.watches[name].existing == "judge" and not version.is_prelude else None
        if version.silent is None:
            if version.completes:
                return None if _has_matched(connection, name, version.object_id) else "created"
            return None if version.change == "deleted" and (name, version.object_id) in self.unseen else version.change
        if version.silent == BASELINE:
            return version.change if self.watches[name].existing == "judge" and version.change != "deleted" else None
        named = (self.rules[name].names(path) for path, kind in version.absorbed.items() if kind in COUNTS_IF_NAMED)
        return version.change if not version.is_prelude and any(named) else None


@dataclass(frozen=True)
class History:
    """Where one poll run's versions go."""

    poll_id: int
    poll_run_id: int
    audience: Callable[[sa.Connection], Audience]

    def rules(self, connection: sa.Connection) -> list[RuleFields]:
        return list(self.audience(connection).rules.values())

    def append(
        self, connection: sa.Connection, versions: Sequence[Version], now: datetime, hold_id: int | None = None
    ) -> Counter[str]:
        """Counts the versions by kind."""
        if not versions:
            return Counter()
        told = _told_of_deletion(connection, [version for version in versions if version.is_back], now)
        if completed := [version.object_id for version in versions if version.completes and not version.silent]:
            is_entry = (evaluations.c.change == "created") & (evaluations.c.backfill_id == LIVE)
            skip_overtaken(connection, evaluations.c.object_id.in_(completed) & is_entry, _COMPLETED, now)
        work, audience = [], self.audience(connection)
        new = audience.new_to(connection, versions)
        for version in versions:
            for name, watch in audience.watches.items():
                if version.is_back:
                    change = "created" if (name, version.object_id) in told else None
                else:
                    change = audience.change_for(connection, name, version)
                    change = "created" if change == "updated" and (name, version.object_id) in new else change
                if change in watch.changes:
                    which = {"object_id": version.object_id, "version": version.number}
                    work.append({"watch": name, **which, "change": change, "hold_id": hold_id})
        self._insert(connection, versions, now)
        queue_changes(connection, work, audience.watches, now)
        count_absorbed(connection, self.poll_id, [each.absorbed for each in versions if each.absorbed], now)
        return Counter(version.silent or version.change for version in versions if not version.is_prelude)

    def judge_existing(self, connection: sa.Connection, object_ids: Sequence[int], now: datetime) -> None:
        """For imported objects that a baseline finds as they are stored, and so makes no version of."""
        for name, watch in self.audience(connection).watches.items():
            if watch.existing == "judge" and object_ids:
                queue_objects(connection, name, watch, objects.c.id.in_(object_ids), now)
                announce(connection, Stage.RULES)

    def _insert(self, connection: sa.Connection, versions: Sequence[Version], now: datetime) -> None:
        lines = [line_of(version.item, version.raw) for version in versions]
        places = add_lines(connection, lines, [version.earlier_block for version in versions])
        columns: dict[str, list[Any]] = {
            "object_id": [version.object_id for version in versions],
            "version": [version.number for version in versions],
            "change": [version.change for version in versions],
            "silent": [version.silent for version in versions],
            "absorbed": [version.absorbed or None for version in versions],
            "block_id": [block_id for block_id, _ in places],
            "line": [line for _, line in places],
            "has_raw": [version.raw is not None for version in versions],
            "external_updated_at": [version.updated_at for version in versions],
        }
        insert_columns(connection, object_versions, columns, seen_at=now, poll_run_id=self.poll_run_id)


def _has_matched(connection: sa.Connection, watch: str, object_id: int) -> bool:
    matches = sa.select(evaluations.c.id).filter_by(watch=watch, object_id=object_id, status=EvaluationStatus.MATCHED)
    return connection.scalar(matches.limit(1)) is not None


def _told_of_deletion(connection: sa.Connection, back: Sequence[Version], now: datetime) -> set[tuple[str, int]]:
    """Watches with objects. Whoever has heard that an object is gone must hear that it is not."""
    if not back:
        return set()
    deletions = {version.object_id: version.number - 1 for version in back}
    found = sa.select(evaluations).where(evaluations.c.object_id.in_(deletions), evaluations.c.backfill_id == LIVE)
    rows = connection.execute(found.where(evaluations.c.change == "deleted")).all()
    rows = [row for row in rows if row.version == deletions[row.object_id]]
    withdrawn = set(skip_overtaken(connection, evaluations.c.id.in_([row.id for row in rows]), _CAME_BACK, now))
    telling = (EvaluationStatus.MATCHED, EvaluationStatus.PENDING)
    return {(row.watch, row.object_id) for row in rows if row.status in telling and row.id not in withdrawn}
