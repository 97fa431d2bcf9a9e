"""Data versions. Those of objects, verdicts and alerts come from what is stored, so no crash can hide a change."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import dagster as dg
import sqlalchemy as sa
from dagster._core.definitions.data_version import DATA_VERSION_IS_USER_PROVIDED_TAG, DATA_VERSION_TAG

from vedette.core.domain import VERDICTS, EvaluationStatus, Stage
from vedette.core.text import digest
from vedette.db.tables import action_items, actions, evaluations, imports, installation, objects, polls
from vedette.db.tallies import CHANGES, Count, counts_of
from vedette.engine.stages import Task

STORED_STAGES = (Stage.MIRROR, Stage.JUDGMENTS, Stage.ALERTS)


@dataclass(frozen=True)
class Stored:
    version: str
    rows: int


def stored(connection: sa.Connection, tasks: Iterable[Task]) -> dict[Task, Stored]:
    """Of the tasks that are in `STORED_STAGES`."""
    database_id, changes = connection.scalar(sa.select(installation.c.database_id)), counts_of(connection, CHANGES)
    unsent = _unsent_matches(connection)
    found: dict[Task, Stored] = {}
    for stage, name in tasks:
        totals = {status: changes.get(name, {}).get(status, Count()).total for status in VERDICTS}
        if stage == Stage.MIRROR:
            rows, marks = _of_mirror(connection, name)
        elif stage == Stage.JUDGMENTS:
            rows, marks = sum(totals.values()), list(totals.values())
        elif stage == Stage.ALERTS:
            rows, marks = totals[EvaluationStatus.MATCHED] - unsent.get(name, 0), []
        else:
            continue
        found[stage, name] = Stored(digest([database_id, rows, marks])[:16], rows)
    return found


def _of_mirror(connection: sa.Connection, source: str) -> tuple[int, list[object]]:
    """Each new version raises an object's number, except those that an import puts before the others."""
    is_present = objects.c.deleted_at.is_(None) & objects.c.forgotten_at.is_(None)
    counts = sa.func.count().filter(is_present), sa.func.sum(objects.c.version), sa.func.count(objects.c.forgotten_at)
    totals: Sequence[Any] = connection.execute(sa.select(*counts).where(objects.c.source == source)).one()
    rows, versions, forgotten = totals
    imported = sa.select(imports.c.digest).join(polls).where(polls.c.source == source, imports.c.digest.is_not(None))
    return rows, [int(versions or 0), forgotten, *sorted(set(connection.scalars(imported)))]


def _unsent_matches(connection: sa.Connection) -> dict[str, int]:
    waiting = sa.select(evaluations.c.watch, sa.func.count(evaluations.c.id.distinct()))
    waiting = waiting.select_from(actions.join(action_items).join(evaluations))
    waiting = waiting.where(actions.c.due_at.is_not(None), actions.c.edition_id.is_(None))
    return {row[0]: row[1] for row in connection.execute(waiting.group_by(evaluations.c.watch))}


def shown_versions(instance: dg.DagsterInstance, keys: Collection[dg.AssetKey]) -> dict[dg.AssetKey, str]:
    """Those of the latest materialisations. An asset that has none is left out."""
    events = instance.get_latest_materialization_events(keys) if keys else {}
    return {
        key: (event.asset_materialization.tags or {}).get(DATA_VERSION_TAG, "unknown")
        for key, event in events.items()
        if event and event.asset_materialization
    }


def version_tags(version: str) -> dict[str, str]:
    """For an event that is no step's result."""
    return {DATA_VERSION_TAG: version, DATA_VERSION_IS_USER_PROVIDED_TAG: "true"}
