"""Writes replayed objects into the mirror, a batch in each transaction. To write one again changes nothing."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.db.bulk import insert_many
from vedette.db.database import among_values
from vedette.db.tables import IMPORTED, Row, evaluations, feedback, object_versions, objects
from vedette.imports.contents import Contents
from vedette.imports.seams import Seams
from vedette.imports.timeline import Entry, Listing, Origin, absence, merged, not_yet_stored
from vedette.mirror.lookup import is_named, next_by_id

_MOST_OBJECTS, _MOST_VERSIONS = 500, 5000  # in a batch
_OF_CONTENT: tuple[str, ...] = ("title", "url", "unhashed", "content_hash", "recipe", "fingerprint", "written_hash")
_OF_CONTENT += ("external_updated_at", "missing_fields")
_versions = object_versions.c


def replayed_batches(scratch: sa.Connection) -> Iterator[list[str]]:
    """Of the objects' own ids."""
    batch: list[str] = []
    versions = 0
    for row in scratch.execute(sa.select(*objects.c["external_id", "version"]).order_by(objects.c.id)):
        batch.append(row.external_id)
        versions += row.version
        if len(batch) >= _MOST_OBJECTS or versions >= _MOST_VERSIONS:
            yield batch
            batch, versions = [], 0
    if batch:
        yield batch


@dataclass
class _Story:
    external_id: str
    stored: Row | None
    replayed: Row | None
    timeline: list[Entry]


@dataclass(frozen=True)
class Store:
    poll: Row
    scratch: sa.Connection
    later: Sequence[Listing]
    seams: Seams

    def lacking(self, connection: sa.Connection, after: str) -> tuple[list[list[str]], str | None]:
        """Batches of the next stored objects that no snapshot has, and the id after which to go on."""
        ours = (objects.c.source == self.poll.source) & (objects.c.scope == self.poll.scope)
        ids = list(next_by_id(connection, ours, after))
        replayed = self._objects(self.scratch, ids)
        absent = [each for each in ids if each not in replayed]
        batches = [absent[first : first + _MOST_OBJECTS] for first in range(0, len(absent), _MOST_OBJECTS)]
        return batches, ids[-1] if ids else None

    def write(self, connection: sa.Connection, ids: Sequence[str], absent_at: datetime | None = None) -> Counter[str]:
        """Counts the new objects and versions, and the stored versions that have got an earlier time."""
        contents = Contents(connection, self.scratch)
        stories = self._stories(contents, ids, absent_at)
        self.seams.absorb(contents, [story.timeline for story in stories])
        object_ids = self._write_objects(connection, stories)
        new: list[tuple[int, int, Entry]] = []
        for story in stories:
            for number, entry in enumerate(story.timeline, _first_number(story.timeline)):
                if entry.is_new:
                    new.append((object_ids[story.external_id], number, entry))
        _rewrite_stored(connection, stories)
        _insert_versions(contents, sorted(new, key=lambda each: each[2].at))
        moved = sum(entry.is_moved for story in stories for entry in story.timeline)
        return Counter(objects=sum(not story.stored for story in stories), versions=len(new), moved=moved)

    def _stories(self, contents: Contents, ids: Sequence[str], absent_at: datetime | None) -> list[_Story]:
        stored, replayed = self._objects(contents.mirror, ids), self._objects(self.scratch, ids)
        old = _entries(contents.mirror, list(stored.values()), Origin.STORED)
        new = _entries(self.scratch, list(replayed.values()), Origin.REPLAYED)
        # One without a recipe was forgotten and let in again: what it was before stays forgotten.
        wanted = [each for each in ids if each not in stored or (stored[each].recipe and not stored[each].forgotten_at)]
        new = {each: not_yet_stored(old[each], [absence(absent_at)] if absent_at else new[each]) for each in wanted}
        contents.fill_hashes([entry for each in new if new[each] and old[each] for entry in (*old[each], *new[each])])
        stories = []
        for each in filter(new.get, new):
            was_polled = each in stored and not stored[each].is_unpolled
            if timeline := merged(old[each], new[each], self.later, was_polled=was_polled):
                stories.append(_Story(each, stored.get(each), replayed.get(each), timeline))
        return stories

    def _objects(self, connection: sa.Connection, ids: Sequence[str]) -> dict[str, Row]:
        named = {"of_source": self.poll.source, "of_scope": self.poll.scope, "values": list(ids)}
        found = connection.execute(objects.select().where(is_named(connection.dialect.name)), named)
        return {row.external_id: row for row in found}

    def _write_objects(self, connection: sa.Connection, stories: Sequence[_Story]) -> dict[str, int]:
        new = []
        for story in stories:
            last, columns = story.timeline[-1], dict[str, Any]()
            if not last.is_new:
                continue
            columns["version"] = _first_number(story.timeline) + len(story.timeline) - 1
            # What a poll has listed stays as it is, and its timeline ends in that state.
            if not story.stored or story.stored.is_unpolled:
                columns["deleted_at"] = last.at if last.is_deleted else None
                if story.replayed and last.is_replayed_content:
                    columns |= {name: getattr(story.replayed, name) for name in _OF_CONTENT}
            if story.stored:
                connection.execute(objects.update().filter_by(id=story.stored.id).values(columns))
            else:
                new.append({"external_id": story.external_id, **columns})
        insert_many(connection, objects, new, source=self.poll.source, scope=self.poll.scope, is_unpolled=True)
        return {name: row.id for name, row in self._objects(connection, [s.external_id for s in stories]).items()}


def _entries(connection: sa.Connection, owners: Sequence[Row], origin: Origin) -> dict[str, list[Entry]]:
    """By object, up to the first version that a poll made: nothing is fitted in after that."""
    earlier = object_versions.alias("earlier").c
    follows_a_poll = sa.exists().where(
        earlier.object_id == _versions.object_id, earlier.version == _versions.version - 1, earlier.poll_run_id > 0
    )
    query = sa.select(object_versions, objects.c.external_id).join_from(object_versions, objects)
    query = query.where(among_values(connection.dialect.name, _versions.object_id), ~follows_a_poll)
    found: dict[str, list[Entry]] = defaultdict(list)
    for row in connection.execute(query.order_by(_versions.version), {"values": [owner.id for owner in owners]}):
        found[row.external_id].append(Entry.of(row, origin))
    return found


def _first_number(timeline: Sequence[Entry]) -> int:
    """The newest stored version keeps its number, and so does every polled one: alerts, links and labels name them."""
    numbers = [entry.source_row.version - place for place, entry in enumerate(timeline) if not entry.is_new]
    return numbers[-1] if numbers else 1


def _rewrite_stored(connection: sa.Connection, stories: Sequence[_Story]) -> None:
    """Numbers only fall, so from the oldest on each finds its new one free."""
    rewritten, renumbered = [], []
    for story in stories:
        for number, entry in enumerate(story.timeline, _first_number(story.timeline)):
            if entry.is_new:
                continue
            row = entry.source_row
            columns = _columns(number, entry) | {"poll_run_id": IMPORTED if entry.is_moved else row.poll_run_id}
            if any(getattr(row, name) != value for name, value in columns.items()):
                rewritten.append({"own_id": row.id, **columns})
            if number != row.version:
                renumbered.append({"of_object": row.object_id, "former": row.version, "version": number})
    if rewritten:
        connection.execute(object_versions.update().where(_versions.id == sa.bindparam("own_id")), rewritten)
    for table in (evaluations, feedback) if renumbered else ():
        is_its = (table.c.object_id == sa.bindparam("of_object")) & (table.c.version == sa.bindparam("former"))
        connection.execute(table.update().where(is_its), renumbered)


def _insert_versions(contents: Contents, new: Sequence[tuple[int, int, Entry]]) -> None:
    places = contents.copy([entry for _, _, entry in new], [object_id for object_id, _, _ in new])
    rows = [
        {
            "object_id": object_id,
            **_columns(number, entry),
            "block_id": block_id,
            "line": line,
            "has_raw": entry.source_row.has_raw and not entry.is_deleted,
            "external_updated_at": None if entry.is_deleted else entry.source_row.external_updated_at,
        }
        for (object_id, number, entry), (block_id, line) in zip(new, places, strict=True)
    ]
    insert_many(contents.mirror, object_versions, rows, poll_run_id=IMPORTED)


def _columns(number: int, entry: Entry) -> dict[str, Any]:
    told = {"change": entry.change, "silent": entry.silent, "absorbed": entry.absorbed}
    return {"version": number, "seen_at": entry.at, **told}
