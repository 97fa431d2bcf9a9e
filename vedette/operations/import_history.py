"""Loads dated snapshots of a source as its history. It alerts nobody."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.config.values import suggest
from vedette.core.clock import stamp
from vedette.core.errors import ConfigSuperseded, UsageError, VedetteError
from vedette.core.text import digest, plural
from vedette.db import activity
from vedette.db.leases import LeaseLost
from vedette.db.project import Project
from vedette.db.tables import Row, objects, polls
from vedette.evaluators.rules.fields import RuleFields
from vedette.imports import periods
from vedette.imports.folders import in_folder
from vedette.imports.git import in_repository
from vedette.imports.replay import SECONDS_BETWEEN_REPORTS, open_scratch, replay
from vedette.imports.seams import Seams
from vedette.imports.snapshots import Archive, Snapshot, Unreadable
from vedette.imports.store import Store, replayed_batches
from vedette.imports.turns import turn_of
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.sources.factory import open_source
from vedette.sources.files.settings import FilesConfig
from vedette.sources.settings import HttpSourceConfig

log = logging.getLogger(__name__)
_KINDS = ("feed", "files", "page", "rest")
_MOST_WARNINGS = 5


@dataclass(frozen=True)
class ImportRequest:
    source: str
    place: Path
    is_git: bool = False
    path: str | None = None  # the file in a repository, or a pattern for those in a folder
    url: str | None = None  # which of the source's addresses
    by_file_times: bool = False


@dataclass
class ImportResult:
    source: str
    snapshots: int = 0  # that were read, now or by an earlier import of the same
    first_at: datetime | None = None
    last_at: datetime | None = None
    objects: int = 0  # new ones
    versions: int = 0  # new ones
    moved: int = 0  # stored versions that a snapshot shows to be older
    unreadable: list[Unreadable] = field(default_factory=list)  # wholly or in part
    notes: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.unreadable


def import_history(
    project: Project, actor: Actor, request: ImportRequest, sleep: Callable[[float], object] = time.sleep
) -> ImportResult:
    require_admin(actor, "import history")
    poll = _poll_of(project, request)
    config, archive = project.config.sources[poll.source], _archive(project, request)
    assert isinstance(config, FilesConfig | HttpSourceConfig)
    result = ImportResult(poll.source, unreadable=archive.unreadable, notes=archive.notes)
    if not (snapshots := _before_the_polls(project, poll, archive.snapshots, result)):
        return result
    settings = open_source(project.file, poll.source, poll.scope).settings_digest
    keys = [digest([settings, each.at, each.mark])[:32] for each in snapshots]
    with project.database.read() as connection:
        if periods.is_imported(connection, poll, digest(keys)):
            result.snapshots, result.first_at, result.last_at = len(snapshots), snapshots[0].at, snapshots[-1].at
            return result
    try:
        with open_scratch(project, poll, keys) as scratch:
            readings = replay(scratch, snapshots, keys, config.max_size)
            if (period := _sum_up(project, snapshots, readings, result)).times:
                # One that had a fault is read again by the same command, and so named again.
                mark = None if any(row.error for row in readings) else digest(keys)
                with scratch.database.read() as replayed:
                    counts = _store(project, actor, poll, replayed, period, mark, sleep)
                result.objects, result.versions, result.moved = (counts[n] for n in ("objects", "versions", "moved"))
    except (ConfigSuperseded, LeaseLost):
        raise VedetteError("An edit of the config or other work came in between. The same command goes on.") from None
    return result


def _poll_of(project: Project, request: ImportRequest) -> Row:
    name, sources = request.source, project.config.sources
    if name not in list(sources):
        raise UsageError(f"There is no source `{name}`. {suggest(name, list(sources))}")
    if sources[name].type not in _KINDS:
        raise UsageError(
            f"`{name}` is of the type `{sources[name].type}`, and snapshots can be read only as {', '.join(_KINDS)}. "
            "Import them into a `files` source, and give the watch both sources."
        )
    targets = project.file.targets[name]
    scopes = [scope for scope, each in targets.items() if request.url in (None, scope, each.address)]
    scopes = [scope for scope in scopes if not targets[scope].settings.get("is_sitemap")] or [request.url or ""]
    with project.database.read() as connection:
        poll = connection.execute(polls.select().filter_by(source=name, scope=scopes[0])).first()
    if len(scopes) > 1 or poll is None or not project.file.target(name, poll.scope):
        known = list(targets)[:10]
        wrong = f"has no address `{project.safe_message(request.url)}`" if request.url else "has several addresses"
        remedy = suggest(request.url or "", known) if any(known) else "Leave --url out."
        raise UsageError(f"`{name}` {wrong}: --url says which one the snapshots are of. {remedy}")
    return poll


def _archive(project: Project, request: ImportRequest) -> Archive:
    if request.is_git:
        return in_repository(request.place, request.path or "", project.now())
    has_parts = isinstance(project.config.sources[request.source], FilesConfig)
    zones = project.config.timezone_of(request.source), ZoneInfo(project.config.timezone)
    return in_folder(request.place, request.path, *zones, by_file_times=request.by_file_times, has_parts=has_parts)


def _before_the_polls(project: Project, poll: Row, found: Sequence[Snapshot], result: ImportResult) -> list[Snapshot]:
    with project.database.read() as connection:
        since, now = periods.watched_since(connection, poll), project.now()
    ahead = "Its time, {}, is in the future. Correct it, or import it later."
    result.unreadable += [Unreadable(each.name, ahead.format(stamp(each.at))) for each in found if each.at > now]
    if since and (later := sum(since <= each.at <= now for each in found)):
        left_out = plural(later, "snapshot")
        result.notes.append(f"Left out {left_out} from {stamp(since)} on, since when polls have made the history.")
    return [each for each in found if each.at < (since or now)]


def _sum_up(
    project: Project, snapshots: Sequence[Snapshot], readings: Sequence[Row], result: ImportResult
) -> periods.Period:
    warnings: dict[str, str] = {}
    times = []
    for snapshot, reading in zip(snapshots, readings, strict=True):
        times += [snapshot.at] * reading.is_read
        if reading.error:
            result.unreadable.append(Unreadable(snapshot.name, reading.error))
        if reading.warning:
            warnings.setdefault(reading.warning, snapshot.name)
    result.notes += [f"{name}: {warning}" for warning, name in list(warnings.items())[:_MOST_WARNINGS]]
    if times:
        result.snapshots, result.first_at, result.last_at = len(times), times[0], times[-1]
        if (kept := project.config.retention.versions) and times[0] < project.now() - kept:
            result.notes.append("`retention.versions` will erase the older versions. Raise it to keep them.")
    proofs = sum(row.proves_absence for row in readings)
    return periods.Period(times, any(row.is_complete for row in readings), proves_absence=proofs > 1)


def _store(
    project: Project,
    actor: Actor,
    poll: Row,
    replayed: sa.Connection,
    period: periods.Period,
    mark: str | None,
    sleep: Callable[[float], object],
) -> Counter[str]:
    rules = [RuleFields(watch.where, watch.stop.when) for watch in project.config.watches_of(poll.source).values()]
    seams = Seams(open_source(project.file, poll.source, poll.scope), rules)
    total = replayed.execute(sa.select(sa.func.count()).select_from(objects)).scalar_one()
    counts, done, told_at = Counter[str](), 0, time.monotonic()
    with turn_of(project, poll, sleep) as writing:
        with writing() as connection:
            store = Store(poll, replayed, periods.later_listings(connection, poll, period), seams)
            after = "" if period.proves_absence and periods.continues_an_import(connection, poll, period) else None
            periods.note_period(connection, poll, period, is_stored=False, digest=None)
            actor.record(connection, project, f"Imported {plural(len(period.times), 'snapshot')} of `{poll.source}`.")
        for ids in replayed_batches(replayed):
            with writing() as connection:
                counts += store.write(connection, ids)
            done += len(ids)
            if time.monotonic() - told_at >= SECONDS_BETWEEN_REPORTS:
                log.info("Stored %s of %s", f"{done:,}", plural(total, "object"))
                told_at = time.monotonic()
        while after is not None:
            with project.database.read() as connection:
                batches, after = store.lacking(connection, after)
            for ids in batches:
                with writing() as connection:
                    counts += store.write(connection, ids, absent_at=period.times[0])
        with writing() as connection:
            periods.note_period(connection, poll, period, is_stored=True, digest=mark)
            activity.mark_marts_stale(connection, project.now())
    return counts
