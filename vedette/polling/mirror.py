"""The one mirror for every source: objects, their versions, and the evaluations that they cause."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.config.watches import WatchConfig
from vedette.domain import ChangeKind, EvaluationStatus, Item
from vedette.polling.lookup import find_objects
from vedette.sources.base import Record
from vedette.store.bulk import insert_many
from vedette.store.config_in_force import new_evaluation
from vedette.store.database import among_values
from vedette.store.items import content_columns, item_of
from vedette.store.tables import Row, evaluations, object_versions, objects

BASELINE, REHASH, RESAVED = "baseline", "rehash", "resaved"
_LOOKUP_SIZE = 1000
_LISTED_AT_ONCE = 10_000
_ABSENCE = ("missing_since", "deleted_at", "forgotten_at")
_STATE = (
    "id",
    "external_id",
    "content_hash",
    "recipe",
    "fingerprint",
    "written_hash",
    "version",
    "external_updated_at",
    *_ABSENCE,
)


@dataclass(slots=True)
class _Version:
    object_id: int
    number: int
    change: ChangeKind
    silent: str | None
    item: Item
    raw: Any
    updated_at: datetime | None = None
    completes: bool = False


@dataclass(frozen=True)
class Mirror:
    """The objects of one source and scope, during one poll run. The caller owns the transactions."""

    source: str
    scope: str
    poll_run_id: int
    recipe: str
    is_baseline: bool
    watches: Mapping[str, WatchConfig]
    is_respelling: Callable[[Any, Any], bool]
    is_pushed: bool = False  # nothing can be listed, so a push is all that is ever known of an object

    def store(self, connection: sa.Connection, records: Sequence[Record], now: datetime) -> Counter[str]:
        """Stores a page, and counts the new versions by kind."""
        records = _latest_of_each(records)
        if self.is_pushed:
            self._introduce_deleted(connection, [record for record in records if record.deleted], now)
        found = self._find(connection, objects.c.external_id, [record.item.id for record in records], _STATE)
        known = {row.external_id: row for row in found}
        known |= self._follow_changed_ids(connection, records, known)

        new, differing, refreshed, deleted = [], [], [], []
        for record in records:
            row = known.get(record.item.id)
            if row is not None and _is_stale(record, row):
                continue
            if record.deleted:
                deleted.append((row, record))
            elif row is None:
                new.append(record)
            elif row.deleted_at or row.content_hash != record.item.content_hash:
                differing.append((row, record))
            elif row.missing_since or row.recipe != self.recipe or _is_relabelled(record, row):
                refreshed.append({"object_id": row.id, **self._columns(record, row.version)})
        _update_objects(connection, refreshed)
        versions = [*self._create(connection, new), *self._update(connection, differing)]
        return self._append(connection, versions + self._bury(connection, deleted, now), now)

    def known_ids(self, connection: sa.Connection, after: str) -> Sequence[str]:
        """The next page of the ids, even of objects that are gone, so that only the index is read."""
        known = sa.select(objects.c.external_id).where(self._ours, objects.c.external_id > after)
        return connection.scalars(known.order_by(objects.c.external_id).limit(_LISTED_AT_ONCE)).all()

    def present_among(self, connection: sa.Connection, external_ids: Sequence[str]) -> list[str]:
        """Those that are not known to be missing, deleted or forgotten."""
        found = self._find(connection, objects.c.external_id, external_ids, ["external_id", *_ABSENCE])
        return [row.external_id for row in found if not any(row[1:])]

    def mark_missing(self, connection: sa.Connection, external_ids: Sequence[str], now: datetime) -> None:
        missing = objects.update().where(self._ours, among_values(connection.dialect.name, objects.c.external_id))
        connection.execute(missing.values(missing_since=now), {"values": list(external_ids)})

    def delete_missing(self, connection: sa.Connection, now: datetime) -> Counter[str]:
        """Deletes a page of the objects that are marked as missing."""
        missing = objects.select().where(self._ours, objects.c.missing_since.is_not(None))
        rows = connection.execute(missing.limit(_LOOKUP_SIZE)).all()
        return self._append(connection, self._delete(connection, rows, now), now)

    @property
    def _ours(self) -> sa.ColumnElement[bool]:
        return (objects.c.source == self.source) & (objects.c.scope == self.scope)

    @property
    def _silence(self) -> str | None:
        return BASELINE if self.is_baseline else None

    def _find(
        self, connection: sa.Connection, column: sa.Column[Any], values: Sequence[Any], names: Sequence[str]
    ) -> Sequence[Row]:
        return find_objects(connection, self.source, self.scope, column, values, names)

    def _follow_changed_ids(
        self, connection: sa.Connection, records: Sequence[Record], known: Mapping[str, Row]
    ) -> dict[str, Row]:
        """Gives a stored object its new id when its old one has left the page and its content is there."""
        unknown: dict[str, list[str]] = {}
        for record in records:
            if record.fingerprint and record.item.id not in known:
                unknown.setdefault(record.fingerprint, []).append(record.item.id)
        followed = {}
        for row in self._find(connection, objects.c.fingerprint, list(unknown), _STATE):
            if row.external_id not in known and unknown[row.fingerprint]:
                followed[unknown[row.fingerprint].pop()] = row
        _update_objects(connection, [{"object_id": row.id, "external_id": new} for new, row in followed.items()])
        return followed

    def _introduce_deleted(self, connection: sa.Connection, records: Sequence[Record], now: datetime) -> None:
        """Stores what was there before the first push, so that its deletion is news."""
        found = self._find(connection, objects.c.external_id, [record.item.id for record in records], ["external_id"])
        known = {row.external_id for row in found}
        created = self._create(connection, [record for record in records if record.item.id not in known])
        self._append(connection, [replace(version, silent=BASELINE) for version in created], now)

    def _create(self, connection: sa.Connection, records: Sequence[Record]) -> list[_Version]:
        if not records:
            return []
        rows = [{"external_id": record.item.id, **self._columns(record, 1)} for record in records]
        insert_many(connection, objects, rows, source=self.source, scope=self.scope)
        inserted = self._find(connection, objects.c.external_id, [r.item.id for r in records], ["external_id", "id"])
        ids = {row[0]: row[1] for row in inserted}
        return [
            _Version(ids[r.item.id], 1, "created", None if r.is_news else self._silence, r.item, r.raw, r.updated_at)
            for r in records
        ]

    def _update(self, connection: sa.Connection, differing: Sequence[tuple[Row, Record]]) -> list[_Version]:
        stored = self._find(connection, objects.c.id, [row.id for row, _ in differing], objects.c.keys())
        before = {row.id: item_of(row) for row in stored}
        versions = []
        for row, record in differing:
            change: ChangeKind = "created" if row.deleted_at else "updated"
            silent = self._silence
            if change == "updated" and row.recipe != self.recipe and not self._is_new_push(connection, row, record):
                silent = REHASH
            elif change == "updated" and self._is_resaved(before[row.id], record):
                silent = RESAVED
            versions.append(
                _Version(
                    row.id,
                    row.version + 1,
                    change,
                    silent,
                    record.item,
                    record.raw,
                    record.updated_at,
                    record.completes,
                )
            )
        _update_objects(
            connection, [{"object_id": row.id, **self._columns(r, row.version + 1)} for row, r in differing]
        )
        return versions

    def _bury(
        self, connection: sa.Connection, deleted: Sequence[tuple[Row | None, Record]], now: datetime
    ) -> list[_Version]:
        """Keeps each deletion's time, even of an object never seen, so that a late record cannot bring it back."""
        for row, record in deleted:
            if row is None:
                unseen = {"source": self.source, "scope": self.scope, "external_id": record.item.id}
                connection.execute(objects.insert().values(unseen | self._columns(record, 0) | {"deleted_at": now}))
            elif record.updated_at:
                _update_objects(connection, [{"object_id": row.id, "external_updated_at": record.updated_at}])
        present = [row.id for row, _ in deleted if row is not None and not row.deleted_at]
        return self._delete(connection, self._find(connection, objects.c.id, present, objects.c.keys()), now)

    def _delete(self, connection: sa.Connection, rows: Sequence[Row], now: datetime) -> list[_Version]:
        """A deletion keeps the last known fields."""
        gone = {"deleted_at": now, "missing_since": None}
        _update_objects(connection, [{"object_id": row.id, "version": row.version + 1, **gone} for row in rows])
        return [_Version(row.id, row.version + 1, "deleted", self._silence, item_of(row), None) for row in rows]

    def _is_new_push(self, connection: sa.Connection, row: Row, record: Record) -> bool:
        """No listing rehashes pushed objects after an edit, so the next push may well be a real change."""
        stored = sa.select(object_versions.c.raw).filter_by(object_id=row.id, version=row.version)
        return self.is_pushed and connection.scalar(stored) != record.raw

    def _is_resaved(self, old: Item, record: Record) -> bool:
        new = record.item
        names = old.fields.keys() & new.fields.keys() if record.tabular else old.fields.keys() | new.fields.keys()
        pairs = ((old.fields.get(name), new.fields.get(name)) for name in names)
        same_text = (old.title, old.body, old.url) == (new.title, new.body, new.url)
        return same_text and all(was == now or self.is_respelling(was, now) for was, now in pairs)

    def _columns(self, record: Record, version: int) -> dict[str, Any]:
        return content_columns(record.item) | {
            "recipe": self.recipe,
            "fingerprint": record.fingerprint,
            "written_hash": record.written_hash,
            "external_updated_at": record.updated_at,
            "version": version,
            "missing_since": None,
            "deleted_at": None,
        }

    def _append(self, connection: sa.Connection, versions: Sequence[_Version], now: datetime) -> Counter[str]:
        if not versions:
            return Counter()
        history, work = [], []
        for version in versions:
            which = {"object_id": version.object_id, "version": version.number, "change": version.change}
            origin = {"silent": version.silent, "raw": version.raw, "external_updated_at": version.updated_at}
            history.append(which | content_columns(version.item) | origin)
            for name, watch in self.watches.items():
                if version.completes and version.silent is None:
                    if "created" in watch.changes and not _has_matched(connection, name, version.object_id):
                        work.append({"watch": name, **which, "change": "created", **new_evaluation(watch, now)})
                elif _concerns(watch, version):
                    work.append({"watch": name, **which, **new_evaluation(watch, now)})
        insert_many(connection, object_versions, history, seen_at=now, poll_run_id=self.poll_run_id)
        insert_many(connection, evaluations, work)
        return Counter(version.silent or version.change for version in versions)


def _latest_of_each(records: Sequence[Record]) -> list[Record]:
    latest: dict[str, Record] = {}
    for record in records:
        other = latest.get(record.item.id)
        if other is None or not _is_older(record, other.updated_at):
            latest[record.item.id] = record
    return list(latest.values())


def _is_older(record: Record, moment: datetime | None) -> bool:
    return bool(record.ordered and record.updated_at and moment and record.updated_at < moment)


def _is_stale(record: Record, stored: Row) -> bool:
    return bool(stored.forgotten_at) or record.provisional or _is_older(record, stored.external_updated_at)


def _is_relabelled(record: Record, stored: Row) -> bool:
    is_newer = record.ordered and record.updated_at != stored.external_updated_at
    return bool(is_newer or record.fingerprint != stored.fingerprint or record.written_hash != stored.written_hash)


def _concerns(watch: WatchConfig, version: _Version) -> bool:
    judges_baseline = version.silent == BASELINE and watch.existing == "judge" and version.change != "deleted"
    return version.change in watch.changes and (version.silent is None or judges_baseline)


def _has_matched(connection: sa.Connection, watch: str, object_id: int) -> bool:
    matches = sa.select(evaluations.c.id).filter_by(watch=watch, object_id=object_id, status=EvaluationStatus.MATCHED)
    return connection.scalar(matches.limit(1)) is not None


def _update_objects(connection: sa.Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        connection.execute(objects.update().where(objects.c.id == sa.bindparam("object_id")), rows)
