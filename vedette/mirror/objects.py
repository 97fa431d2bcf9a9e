"""The one mirror for every source: it keeps each object as it stands, and makes a version of each difference."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from enum import Enum, auto
from typing import Any, NamedTuple

import sqlalchemy as sa

from vedette.core.domain import Absorbed, Item
from vedette.db.bulk import insert_for_ids
from vedette.db.contents import Content
from vedette.db.items import CURRENT, contents_of, hash_of, items_of, object_columns
from vedette.db.tables import Row, objects
from vedette.evaluators.rules.fields import RuleFields
from vedette.mirror.comparison import Difference, Stored, compare
from vedette.mirror.form import Form, Survey
from vedette.mirror.lookup import find_objects, is_named, next_by_id
from vedette.mirror.versions import BASELINE, REHASH, RESAVED, History, Version
from vedette.sources.base import Record, Source

_DELETED_AT_ONCE = 1000
_ABSENCE = ("missing_since", "deleted_at", "forgotten_at")
_STATE: tuple[str, ...] = ("id", "external_id", "content_hash", "version", "missing_fields", *_ABSENCE)
_STATE += ("recipe", "fingerprint", "written_hash", "external_updated_at", "is_unpolled")


class Listing(Enum):
    USUAL = auto()
    FIRST = auto()  # nothing in it is news
    EDITED = auto()  # the settings say of other objects that they are there, so one that is new may only be newly seen


class Update(NamedTuple):
    """A record that differs from its stored object."""

    object_id: int
    record: Record


@dataclass(frozen=True)
class Mirror:
    """The objects of one source and scope, during one poll run. The caller owns the transactions."""

    name: str
    source: Source[Any]
    history: History
    extraction: str  # a digest of the extraction settings, stored as `recipe`
    listing: Listing

    @property
    def is_baseline(self) -> bool:
        return self.listing != Listing.USUAL

    def store(
        self,
        connection: sa.Connection,
        records: Sequence[Record],
        survey: Survey,
        waiting: Collection[int],
        now: datetime,
    ) -> tuple[Counter[str], list[Update]]:
        """Stores a page's new objects. Its updates are only surveyed: the rest of the listing decides what they mean.

        `waiting` has the objects for which an earlier page has left an update.
        """
        records = _latest_of_each(records)
        if not self.source.config.is_polled:
            self._introduce_deleted(connection, [record for record in records if record.deleted], now)
        found = self._find(connection, objects.c.external_id, [record.item.id for record in records], _STATE)
        known = {row.external_id: row for row in found}
        known |= self._renumbered(connection, records, known)

        new, updates, refreshed = [], [], []
        for record in records:
            row = known.get(record.item.id)
            if row is None and record.deleted:
                # Its time is kept, so that a late record cannot bring it back.
                unseen = {"version": 0, "deleted_at": now}
                connection.execute(objects.insert().values(self._columns(record) | self._place | unseen))
            elif row is None:
                new.append(record)
            elif not _is_stale(record, row):
                survey.listed += row.id not in waiting
                if row.id in waiting or self._differs(record, row):
                    updates.append(Update(row.id, record))
                elif row.missing_since or row.recipe != self.extraction or _is_relabelled(record, row):
                    refreshed.append(self._refreshed(record, row))
        _update_objects(connection, refreshed)
        rules = self.history.rules(connection) if updates else []
        if self.is_baseline and (imported := {row.id for row in known.values() if row.is_unpolled}):
            as_stored = [each["object_id"] for each in refreshed if each["object_id"] in imported]
            self.history.judge_existing(connection, as_stored, now)
        for row, stored, record in self._with_stored(connection, updates):
            if not record.deleted and row.id not in waiting:  # an object that is listed twice counts once
                survey.returned.update([row.deleted_at] if row.deleted_at else [])
                survey.add(self._compare(rules, row, stored, record, Form()).suspects)
        return self.history.append(connection, self._create(connection, new), now), updates

    def update(
        self, connection: sa.Connection, updates: Sequence[Update], form: Form, hold_id: int | None, now: datetime
    ) -> Counter[str]:
        versions: list[Version] = []
        columns: list[dict[str, Any]] = []
        rules = self.history.rules(connection) if updates else []
        for row, stored, record in self._with_stored(connection, updates):
            if record.deleted:
                time = {"external_updated_at": record.updated_at or row.external_updated_at}
                columns.append({"object_id": row.id, **time})
                versions += self._delete(
                    connection, [] if row.deleted_at else [(row, stored.item)], now, self._silence()
                )
            elif self._differs(record, row):
                difference = self._compare(rules, row, stored, record, form)
                versions += [
                    replace(version, earlier_block=row.block_id, is_first_listed=self.is_baseline and row.is_unpolled)
                    for version in self._versions(row, stored.item, record, difference, form)
                ]
                # The hash is the record's own, by which it is known the next time that it is listed.
                own = {"content_hash": hash_of(record.item), "missing_fields": difference.missing or None}
                columns.append({"object_id": row.id} | self._columns(replace(record, item=difference.after)) | own)
                columns[-1]["version"] = versions[-1].number
            else:
                columns.append(self._refreshed(record, row))
        _update_objects(connection, columns)
        return self.history.append(connection, versions, now, hold_id)

    def known_ids(self, connection: sa.Connection, after: str) -> Sequence[str]:
        """The next page of the ids, even of objects that are gone, so that only the index is read."""
        return list(next_by_id(connection, self._ours, after))

    def present_among(self, connection: sa.Connection, external_ids: Sequence[str]) -> list[str]:
        """Those that are not known to be missing, deleted or forgotten."""
        found = self._find(connection, objects.c.external_id, external_ids, ["external_id", *_ABSENCE])
        return [row.external_id for row in found if not any(row[1:])]

    def count(self, connection: sa.Connection, *where: sa.ColumnElement[bool]) -> int:
        return connection.execute(sa.select(sa.func.count()).where(self._ours, *where)).scalar_one()

    def mark_missing(self, connection: sa.Connection, external_ids: Sequence[str], now: datetime) -> None:
        missing = objects.update().where(is_named(connection.dialect.name)).values(missing_since=now)
        scope = self.source.target.scope
        connection.execute(missing, {"of_source": self.name, "of_scope": scope, "values": list(external_ids)})

    def delete_missing(
        self, connection: sa.Connection, now: datetime, hold_id: int | None, *, is_silent: bool
    ) -> Counter[str]:
        """Deletes a page of the objects that are marked as missing. One listing's deletions share their time."""
        missing = CURRENT.where(self._ours, objects.c.missing_since.is_not(None))
        rows = connection.execute(missing.limit(_DELETED_AT_ONCE)).all()
        last_known = list(zip(rows, items_of(connection, rows), strict=True))
        deleted = self._delete(connection, last_known, now, BASELINE if is_silent else None)
        return self.history.append(connection, deleted, now, hold_id)

    @property
    def _place(self) -> dict[str, str]:
        return {"source": self.name, "scope": self.source.target.scope}

    @property
    def _ours(self) -> sa.ColumnElement[bool]:
        return (objects.c.source == self.name) & (objects.c.scope == self.source.target.scope)

    def _silence(self, *, is_old: bool = False) -> str | None:
        """Of an object that comes or goes. `is_old` says that one which comes may only be newly seen."""
        return BASELINE if self.listing == Listing.FIRST or (self.listing == Listing.EDITED and is_old) else None

    def _find(
        self, connection: sa.Connection, column: sa.Column[Any], values: Sequence[Any], names: Sequence[str] = ()
    ) -> Sequence[Row]:
        return find_objects(connection, self.name, self.source.target.scope, column, values, names)

    def _with_stored(self, connection: sa.Connection, updates: Sequence[Update]) -> list[tuple[Row, Content, Record]]:
        rows = self._find(connection, objects.c.id, [update.object_id for update in updates])
        found = {row.id: (row, content) for row, content in zip(rows, contents_of(connection, rows), strict=True)}
        return [(*found[each], record) for each, record in updates if not _is_stale(record, found[each][0])]

    def _renumbered(
        self, connection: sa.Connection, records: Sequence[Record], known: Mapping[str, Row]
    ) -> dict[str, Row]:
        """The stored objects whose ids have left the page while their content is there, by their new ids."""
        unknown: dict[str, list[str]] = {}
        for record in records:
            if record.fingerprint and record.former_id is None and record.item.id not in known:
                unknown.setdefault(record.fingerprint, []).append(record.item.id)
        named = {record.former_id: record.item.id for record in records if record.former_id}
        found = self._find(connection, objects.c.external_id, list(named), _STATE)
        followed = {named[row.external_id]: row for row in found}
        for row in self._find(connection, objects.c.fingerprint, list(unknown), _STATE):
            if row.external_id not in known and unknown[row.fingerprint]:
                followed[unknown[row.fingerprint].pop()] = row
        return followed

    def _introduce_deleted(self, connection: sa.Connection, records: Sequence[Record], now: datetime) -> None:
        """Stores what was there before the first push, so that its deletion is news."""
        found = self._find(connection, objects.c.external_id, [record.item.id for record in records], ["external_id"])
        known = {row.external_id for row in found}
        created = self._create(connection, [record for record in records if record.item.id not in known])
        self.history.append(connection, [replace(version, silent=BASELINE) for version in created], now)

    def _create(self, connection: sa.Connection, records: Sequence[Record]) -> list[Version]:
        items = [record.item for record in records]
        columns: dict[str, list[Any]] = {
            "external_id": [item.id for item in items],
            "title": [item.title for item in items],
            "url": [item.url for item in items],
            "content_hash": list(map(hash_of, items)),
            "fingerprint": [record.fingerprint for record in records],
            "written_hash": [record.written_hash for record in records],
            "external_updated_at": [record.updated_at for record in records],
        }
        ids = insert_for_ids(connection, objects, columns, **self._place, recipe=self.extraction, version=1)
        silence = {is_news: self._silence(is_old=not is_news) for is_news in (False, True)}
        created = zip(ids, records, strict=True)
        return [Version(id, 1, "created", silence[r.is_news], r.item, r.raw, r.updated_at) for id, r in created]

    def _differs(self, record: Record, row: Row) -> bool:
        if record.deleted or row.deleted_at or row.external_id != record.item.id:
            return True
        return bool(row.content_hash != hash_of(record.item) or (row.missing_fields and row.recipe != self.extraction))

    def _compare(
        self, rules: Sequence[RuleFields], row: Row, content: Content, record: Record, form: Form
    ) -> Difference:
        if not row.recipe or row.erased:  # its content was forgotten, or has expired
            is_other = row.recipe and row.content_hash != hash_of(record.item)
            return Difference(content.item, record.item, changed=[""] if is_other else [])
        is_relisted = self.listing == Listing.EDITED
        is_edited = is_relisted or row.recipe != self.extraction or record.is_reread
        is_renumbered = _is_renumbered(record, row)
        stored = Stored(*content, row.missing_fields or (), is_edited, is_relisted, is_renumbered)
        return compare(stored, record, self.source, rules, form)

    def _versions(self, row: Row, stored: Item, record: Record, difference: Difference, form: Form) -> list[Version]:
        """A change that comes with a new form is two versions, so that its diff holds nothing else."""
        version = Version(
            row.id, row.version + 1, "updated", None, difference.after, record.raw, record.updated_at, record.completes
        )
        absorbed = difference.absorbed
        if self.listing == Listing.FIRST and (difference.changed or row.deleted_at or not row.is_unpolled):
            return [replace(version, change="created" if row.deleted_at else "updated", silent=BASELINE)]
        if row.deleted_at:
            if row.deleted_at.isoformat() not in form.bad_listings or (row.erased and difference.changed):
                return [replace(version, change="created", silent=self._silence(is_old=not record.is_news))]
            absorbed[""] = Absorbed.RETURNED
        elif _is_renumbered(record, row):
            absorbed = {path: kind for path, kind in absorbed.items() if kind != Absorbed.RENUMBERED}
            absorbed[""] = Absorbed.RENUMBERED
        elif not absorbed:
            absorbed[""] = Absorbed.SPELLING if row.recipe == self.extraction else Absorbed.SETTINGS
        silent = REHASH if Absorbed.SETTINGS in absorbed.values() else RESAVED
        of_form = replace(version, change="created" if row.deleted_at else "updated", silent=silent, absorbed=absorbed)
        if not difference.changed:
            return [of_form]
        if not row.deleted_at and difference.before.content_hash == stored.content_hash:
            return [version]
        prelude = replace(of_form, item=difference.before, raw=None, is_prelude=True)
        return [prelude, replace(version, number=version.number + 1)]

    def _delete(
        self, connection: sa.Connection, stored: Sequence[tuple[Row, Item]], now: datetime, silent: str | None
    ) -> list[Version]:
        """A deletion keeps the last known fields. That of an object which no poll has listed is no news."""
        gone = {"deleted_at": now, "missing_since": None}
        _update_objects(connection, [{"object_id": row.id, "version": row.version + 1, **gone} for row, _ in stored])
        return [
            Version(
                row.id,
                row.version + 1,
                "deleted",
                BASELINE if row.is_unpolled else silent,
                item,
                earlier_block=row.block_id,
            )
            for row, item in stored
        ]

    def _bookkeeping(self, record: Record) -> dict[str, Any]:
        return {
            "recipe": self.extraction,
            "fingerprint": record.fingerprint,
            "written_hash": record.written_hash,
            "external_updated_at": record.updated_at,
            "is_unpolled": None,
        }

    def _columns(self, record: Record) -> dict[str, Any]:
        present = {"external_id": record.item.id, "missing_since": None, "deleted_at": None}
        return object_columns(record.item) | self._bookkeeping(record) | present

    def _refreshed(self, record: Record, row: Row) -> dict[str, Any]:
        """The content of an object with missing fields has their last known values, which the record lacks."""
        unhashed = {} if row.missing_fields else {"unhashed": record.item.unhashed}
        return {"object_id": row.id, "missing_since": None, **self._bookkeeping(record), **unhashed}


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


def _is_renumbered(record: Record, stored: Row) -> bool:
    return bool(record.former_id) or record.item.id != stored.external_id


def _is_relabelled(record: Record, stored: Row) -> bool:
    is_newer = record.ordered and record.updated_at != stored.external_updated_at
    return bool(
        is_newer
        or stored.is_unpolled
        or record.fingerprint != stored.fingerprint
        or record.written_hash != stored.written_hash
    )


def _update_objects(connection: sa.Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    """One statement takes only rows that set the same columns."""
    for names in {tuple(row) for row in rows}:
        alike = [row for row in rows if tuple(row) == names]
        connection.execute(objects.update().where(objects.c.id == sa.bindparam("object_id")), alike)
