"""One object's story: each version, and what each watch made of it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, TypedDict, final

import sqlalchemy as sa

from vedette.boards.report import TaskStory, task_stories
from vedette.config.watches import WatchConfig
from vedette.core.domain import EvaluationStatus, Item
from vedette.core.errors import UsageError
from vedette.db.erased import Erased
from vedette.db.items import CURRENT, first_version, items_of
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import (
    IMPORTED,
    LIVE,
    Row,
    evaluations,
    feedback,
    llm_calls,
    object_versions,
    objects,
    poll_runs,
    polls,
    workflow_runs,
)
from vedette.evaluators.gate.report import GateReport, PassageReport, describe_gate, describe_passage
from vedette.evaluators.llm.report import CALL_COLUMNS, CallReport
from vedette.evaluators.wordings import Criteria, criteria_of
from vedette.feedback.labels import STANDS
from vedette.feedback.quality import LabelReport, labels_where
from vedette.formats.diff import describe_changes
from vedette.formats.headed_diff import headed_diff
from vedette.mirror.noise import NoiseReport, noise_of
from vedette.mirror.report import describe_absorbed
from vedette.mirror.search import find_objects, versions_of_alert
from vedette.operations.alerts import SendReport, VerdictReport, deliveries_of, describe_verdict
from vedette.polling.report import PollReport, Stops, describe_poll
from vedette.workflows.report import RunStory, run_stories

_MOST_VERSIONS = 50
_NO_DIFF = "The content of the version before is gone, so there is no diff."
_SILENCES = {
    "baseline": "It was there at the first poll with these settings, which is a silent baseline. "
    "`existing: judge` would judge it.",
    "rehash": "The source's settings changed, so it was hashed again silently.",
    "resaved": "It was only saved in another way, which is no change.",
}


class JudgeCall(CallReport):
    reused: bool


@final
class EvaluationReport(TypedDict):
    status: str
    stage: str
    condition_version: str | None
    criteria: Criteria | None
    verdict: VerdictReport | None
    skip_reason: str | None
    gate: PassageReport | None
    unread_parts: int
    error: str | None
    next_try_at: datetime | None
    waits_for_budget: bool
    calls: list[JudgeCall]
    deliveries: list[SendReport]
    left_out_by_urgency: list[str]


class NotEvaluated(TypedDict):
    status: str
    why: str


class VersionReport(TypedDict):
    version: int
    change: str
    silent: str | None
    absorbed: dict[str, str]
    seen_at: datetime
    poll_reason: str | None
    dagster_run_id: str | None
    erased: str | None
    erased_note: str | None
    diff: str
    headed_diff: str
    watches: dict[str, EvaluationReport | NotEvaluated]
    marks: list[LabelReport]


@final
class ItemStory(TypedDict):
    source: str
    scope: str
    id: str
    label: str
    item: dict[str, Any]
    poll: PollReport
    noise: list[NoiseReport]
    gates: dict[str, GateReport | None]
    missing_since: datetime | None
    deleted_at: datetime | None
    forgotten_at: datetime | None
    first_version: int
    latest_version: int
    versions: list[VersionReport]
    runs: list[RunStory]


def explain(
    project: Project, wanted: str, source: str | None = None, version: int | None = None
) -> Sequence[ItemStory | TaskStory]:
    """Of a long history, it gives the stretch that has `version`, or else the alert's version, or else the latest."""
    with project.database.read() as connection:
        alerted = versions_of_alert(connection, wanted)
        try:
            stories = [
                _story(connection, project, row, alerted.get(row.id) if version is None else version)
                for row in find_objects(connection, wanted, source)
            ]
        except UsageError:
            if tasks := task_stories(connection, project, wanted, source, by_title=True):
                return tasks
            raise
        return stories + task_stories(connection, project, wanted, source, by_title=False)


def story_of(project: Project, object_id: int, version: int | None = None) -> ItemStory | None:
    with project.database.read() as connection:
        stored = connection.execute(CURRENT.where(objects.c.id == object_id)).first()
        return _story(connection, project, stored, version) if stored else None


def call_in_full(project: Project, call_id: int) -> Row | None:
    """With its prompt and its answer."""
    object_id = sa.func.coalesce(evaluations.c.object_id, workflow_runs.c.object_id).label("object_id")
    causes = llm_calls.outerjoin(evaluations).outerjoin(workflow_runs, workflow_runs.c.id == llm_calls.c.run_id)
    call = sa.select(llm_calls, object_id).select_from(causes).where(llm_calls.c.id == call_id)
    with project.database.read() as connection:
        return connection.execute(call).first()


def _story(connection: sa.Connection, project: Project, stored: Row, including: int | None) -> ItemStory:
    first = first_version(connection, stored.id)
    skipped = 0 if including is None else max(stored.version - max(including, first), 0)
    newer = skipped // _MOST_VERSIONS * _MOST_VERSIONS
    newest = stored.version - newer
    its_runs = workflow_runs.c.object_id == stored.id
    if newer:
        until_then = sa.select(evaluations.c.id).filter_by(object_id=stored.id).where(evaluations.c.version <= newest)
        its_runs &= workflow_runs.c.evaluation_id.in_(until_then)
    history = (
        sa.select(object_versions, objects.c.external_id, poll_runs.c.reason, poll_runs.c.dagster_run_id)
        .join_from(object_versions, objects)
        .outerjoin(poll_runs, poll_runs.c.id == object_versions.c.poll_run_id)
        .where(object_versions.c.object_id == stored.id, object_versions.c.version <= newest)
    )
    # One more than is shown, for the oldest one's diff.
    versions = connection.execute(history.order_by(object_versions.c.version.desc()).limit(_MOST_VERSIONS + 1)).all()
    items = dict(zip((version.version for version in versions), items_of(connection, versions), strict=True))
    erased = {version.version for version in versions if version.erased}
    [item] = items_of(connection, [stored])
    poll = connection.execute(
        polls.select().where(polls.c.source == stored.source, polls.c.scope == stored.scope)
    ).one()
    return {
        "source": stored.source,
        "scope": stored.scope,
        "id": item.id,
        "label": item.label,
        "item": item.flat(),
        "poll": describe_poll(poll, Stops(connection)),
        "noise": noise_of(connection, project.config, poll, stored.id),
        "gates": {
            name: describe_gate(connection, project.config, name)
            for name, watch in project.config.watches_of(stored.source).items()
            if watch.recall
        },
        "missing_since": stored.missing_since,
        "deleted_at": stored.deleted_at,
        "forgotten_at": stored.forgotten_at,
        "first_version": first,
        "latest_version": stored.version,
        "versions": [
            _version(connection, project, stored, version, items, version.version - 1 in erased)
            for version in reversed(versions[:_MOST_VERSIONS])
        ],
        "runs": run_stories(connection, project, its_runs, _MOST_VERSIONS),
    }


def _version(
    connection: sa.Connection, project: Project, stored: Row, version: Row, items: dict[int, Item], follows_erased: bool
) -> VersionReport:
    evaluated = evaluations.select().where(
        evaluations.c.object_id == stored.id,
        evaluations.c.version == version.version,
        evaluations.c.backfill_id == LIVE,
    )
    watches: dict[str, EvaluationReport | NotEvaluated] = {
        name: {"status": "not evaluated", "why": _why_not_evaluated(watch, version)}
        for name, watch in project.config.watches_of(stored.source).items()
    }
    watches |= {row.watch: _evaluation(connection, project, row) for row in connection.execute(evaluated).all()}
    previous = items.get(version.version - 1) if version.change == "updated" else None
    note = Erased(version.erased).note if version.erased else _NO_DIFF if previous and follows_erased else None
    return {
        "version": version.version,
        "change": "restored" if version.change == "created" and version.version - 1 in items else version.change,
        "silent": version.silent,
        "absorbed": version.absorbed or {},
        "seen_at": version.seen_at,
        "poll_reason": "import" if version.poll_run_id == IMPORTED else version.reason,
        "dagster_run_id": version.dagster_run_id,
        "erased": version.erased,
        "erased_note": note,
        "diff": "" if note else describe_changes(previous, items[version.version]),
        "headed_diff": "" if note else headed_diff(previous, items[version.version]),
        "watches": watches,
        "marks": labels_where(
            connection, STANDS & (feedback.c.object_id == stored.id) & (feedback.c.version == version.version)
        ),
    }


def _why_not_evaluated(watch: WatchConfig, version: Row) -> str:
    if version.absorbed:
        return describe_absorbed(version.absorbed)
    if version.poll_run_id == IMPORTED:
        return "It was imported, which alerts nobody. `vedette backfill` judges it."
    if version.silent:
        return _SILENCES[version.silent]
    if version.change not in watch.changes:
        return f"The watch's `changes:` leaves out `{version.change}`."
    return "The watch did not cover this change when it was seen."


def _evaluation(connection: sa.Connection, project: Project, row: Row) -> EvaluationReport:
    is_its = (llm_calls.c.evaluation_id == row.id) | llm_calls.c.id.in_(row.call_ids or [])
    asked = sa.select(llm_calls.c.evaluation_id, *CALL_COLUMNS).where(is_its).order_by(llm_calls.c.id)
    calls = [from_row(JudgeCall, call, reused=call.evaluation_id != row.id) for call in connection.execute(asked)]
    watch, deliveries = project.config.watches.get(row.watch), deliveries_of(connection, [row.id])[row.id]
    told = {each["destination"] for each in deliveries if each["kind"] != "briefing"}
    untold = [name for name in watch.notify if name not in told] if watch and row.status == "matched" else []
    return {
        "status": row.status,
        "stage": row.stage,
        "condition_version": row.condition_version,
        "criteria": criteria_of(connection, project.file, row.condition_version),
        "verdict": describe_verdict(row),
        "skip_reason": row.reason if row.status == EvaluationStatus.SKIPPED else None,
        "gate": describe_passage(row),
        "unread_parts": row.unread_parts or 0,
        "error": row.last_error,
        "next_try_at": row.due_at,
        "waits_for_budget": bool(row.due_at and row.due_at == row.held_until and row.due_at > project.now()),
        "calls": calls,
        "deliveries": deliveries,
        "left_out_by_urgency": [
            name for name in untold if row.urgency not in project.config.destinations[name].urgency
        ],
    }
