"""Finds the watch and the version that a person means by an object's name."""

from dataclasses import dataclass
from typing import Literal

import sqlalchemy as sa

from vedette.core.domain import MATCHING
from vedette.core.errors import NotFound, UsageError
from vedette.db.items import first_version, items_of
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, evaluations, feedback, object_versions, objects
from vedette.evaluators.evaluations import AWAITS_PERSON
from vedette.feedback.labels import STANDS
from vedette.mirror.search import evaluations_of_alert, find_objects

# `wrong`, `right` and `missed` are about what the judge did. The other two fit any item.
Mark = Literal["wrong", "right", "missed", "match", "no-match"]
SAYS_MATCH = ("right", "missed", "match")
_ANY = 2**31  # as a version


@dataclass(frozen=True)
class Target:
    """What a label is about."""

    watch: str
    object_id: int
    version: int

    def rows_of(self, table: sa.Table) -> sa.ColumnElement[bool]:
        version = sa.true() if self.version == _ANY else table.c.version == self.version
        return (table.c.watch == self.watch) & (table.c.object_id == self.object_id) & version


@dataclass(frozen=True)
class TargetQuery:
    wanted: str  # as for `explain`
    source: str | None = None
    watch: str | None = None
    version: int | None = None


def find_target(project: Project, query: TargetQuery, action: str) -> Target:
    """The newest version that the action (a mark, or undo) fits. One that the judge is unsure of comes first."""
    with project.database.read() as connection:
        stored = one_object(connection, query.wanted, query.source)
        watches = [name for name in project.config.watches_of(stored.source) if query.watch in (None, name)]
        if not watches:
            who = f"`{query.watch}` does not read" if query.watch else "No watch reads"
            raise UsageError(f"{who} the source `{stored.source}`, from which `{stored.external_id}` comes.")
        if query.version is not None and not first_version(connection, stored.id) <= query.version <= stored.version:
            raise UsageError(f"`{stored.external_id}` has no version {query.version}. `vedette explain` lists them.")
        version = _ANY if query.version is None else query.version
        of_alert = evaluations.select().where(
            evaluations.c.id.in_(evaluations_of_alert(query.wanted, evaluations.c.id)),
            evaluations.c.object_id == stored.id,
            evaluations.c.watch.in_(watches),
        )
        if query.wanted != stored.external_id and len(alerts := connection.execute(of_alert).all()) == 1:
            watches, version = [alerts[0].watch], alerts[0].version if version == _ANY else version
        found = [
            Target(watch, stored.id, number)
            for watch in watches
            if (number := _version(connection, project, Target(watch, stored.id, version), action)) is not None
        ]
        found = [each for each in found if action != "undo" and _newest_unsure(connection, each) is not None] or found
    if action == "noise":  # which is the page's, whichever watch has told of it
        found = sorted(found, key=lambda each: each.version)[-1:]
    if len(found) > 1:
        raise UsageError(f"Say which watch you mean, with --watch: {', '.join(each.watch for each in found)}.")
    if not found:
        what = f"`{stored.external_id}`" + f", version {version}," * (version != _ANY)
        refusal = {
            "undo": "has no mark. `vedette feedback` lists the marks.",
            "missed": "matched, so it was not missed. Use --right, or name another --version.",
        }.get(
            action,
            "has not matched, so there is no alert to mark. If it should have, use --missed, and else --no-match.",
        )
        raise UsageError(f"{what} {refusal}")
    return found[0]


def require_fit(project: Project, target: Target, action: str) -> None:
    """For a version that a person points at, and so does not name."""
    named = sa.select(objects.c.source, objects.c.version).filter_by(id=target.object_id)
    judged = sa.exists().where(evaluations.c.watch == target.watch, evaluations.c.object_id == target.object_id)
    with project.database.read() as connection:
        if (stored := connection.execute(named).first()) is None:
            raise NotFound("There is no such item.")
        is_read = stored.source in project.config.watches[target.watch].source or connection.scalar(sa.select(judged))
        is_read = is_read and first_version(connection, target.object_id) <= target.version <= stored.version
        if not is_read or _version(connection, project, target, action) is None:
            raise UsageError(f"`{action}` does not fit that version of the item. Reload the page, and look again.")


def one_object(connection: sa.Connection, wanted: str, source: str | None) -> Row:
    first, *others = found = find_objects(connection, wanted, source)
    if others:
        named = zip(found, items_of(connection, found), strict=True)
        names = "".join(f"\n  {row.source}:{item.id}  {item.label}" for row, item in named)
        raise UsageError(f"`{wanted}` fits several objects. Name one by its id, address or alert:{names}")
    return first


def _version(connection: sa.Connection, project: Project, asked: Target, action: str) -> int | None:
    if action == "undo":
        newest = sa.select(feedback.c.version).where(asked.rows_of(feedback), STANDS).order_by(feedback.c.id.desc())
        return connection.scalar(newest.limit(1))
    if (unsure := _newest_unsure(connection, asked)) is not None:
        return unsure
    version = newest_seen(connection, project, asked.watch, asked.object_id) if asked.version == _ANY else asked.version
    if action in ("match", "no-match"):
        return version
    matched = sa.select(evaluations.c.version).where(asked.rows_of(evaluations), evaluations.c.status.in_(MATCHING))
    if action != "missed":
        # An alert that went out comes before a repeat, and that before a backfill's match.
        order = (evaluations.c.backfill_id != LIVE, evaluations.c.status, evaluations.c.version.desc())
        return connection.scalar(matched.order_by(*order).limit(1))
    alerted = matched.where(evaluations.c.version == version, evaluations.c.backfill_id == LIVE)
    return version if connection.scalar(alerted) is None else None


def _newest_unsure(connection: sa.Connection, asked: Target) -> int | None:
    unsure = sa.select(sa.func.max(evaluations.c.version)).where(asked.rows_of(evaluations), AWAITS_PERSON)
    version: int | None = connection.scalar(unsure)
    return version


def newest_seen(connection: sa.Connection, project: Project, watch: str, object_id: int) -> int:
    """The newest version that the watch evaluated, or else the newest that a backfill would."""
    evaluated = sa.select(sa.func.max(evaluations.c.version)).filter_by(watch=watch, object_id=object_id)
    stored = sa.select(sa.func.max(object_versions.c.version)).where(
        object_versions.c.object_id == object_id,
        object_versions.c.change.in_(project.config.watches[watch].changes),
        object_versions.c.silent.is_(None),
    )
    return max((each for each in map(connection.scalar, (evaluated, stored)) if each is not None), default=1)
