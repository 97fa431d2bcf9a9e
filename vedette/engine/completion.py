"""Stays with one stage until its work is done, whichever process does it, or until waiting would not help."""

import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from datetime import datetime

import sqlalchemy as sa

from vedette.boards.schedule import wake_boards
from vedette.core.domain import WATCH_STAGES, Stage
from vedette.core.names import MEMBERS
from vedette.core.problem import ALARM
from vedette.db.activity import Counts, add_counts
from vedette.db.leases import is_leased
from vedette.db.project import Project
from vedette.db.tables import evaluations, polls
from vedette.engine.due import due_work, work_in_hand
from vedette.engine.runner import drain_stage
from vedette.evaluators.evaluations import waits_for_budget
from vedette.health.backlog import backlogs
from vedette.health.problems import problems_in
from vedette.polling.schedule import make_due
from vedette.queues.worker_pool import DrainOptions

_PAUSE_SECONDS = 0.5
_PATIENCE_SECONDS = 90  # with a model that has answered: the span of a rate limit
_PROGRESS_SECONDS = 5
_NO_UNFINISHED_WORK = (ALARM, "unchanged", "overdue")


def finish_stage(
    project: Project, stage: Stage, names: Collection[str], tell: Callable[[str], object]
) -> dict[str, Counts]:
    """What this process did. Sources and boards are read now."""
    totals: dict[str, Counts] = defaultdict(dict)
    told_at = time.monotonic()

    def tell_progress() -> None:
        nonlocal told_at
        told_at = time.monotonic()
        with project.database.read() as connection:
            waiting = backlogs(connection, project) if stage in WATCH_STAGES else {}
        lines = [f"{name}: {waiting[name]}" for name in names if name in waiting]
        tell(" ".join(lines) or f"The {stage} stage is at work.")

    def drain() -> bool:
        """Whether it reached a verdict."""
        counts = drain_stage(project, stage, names, DrainOptions(tell_progress=tell_progress)).counts
        for name, done in counts.items():
            add_counts(totals[name], done)
        return any(done.get(outcome) for done in counts.values() for outcome in ("matched", "unmatched", "unsure"))

    def pause() -> None:
        time.sleep(_PAUSE_SECONDS)
        if time.monotonic() - told_at > _PROGRESS_SECONDS:
            tell_progress()

    if stage == Stage.MIRROR:
        began_at = project.now()
        while _is_polling(project, names, began_at):  # that poll may have read the source as it was before
            pause()
        with project.write() as connection:
            make_due(connection, names, project.now())
        asked_at = project.now()
        drain()
        while _is_polling(project, names, asked_at):
            pause()
        return totals

    if stage == Stage.BOARDS:
        with project.write() as connection:
            wake_boards(connection, names, project.now())
    own = {(stage, name) for name in names}
    patient_until = time.monotonic() + _PATIENCE_SECONDS * drain()
    while stage in (*WATCH_STAGES, Stage.WORKFLOWS):
        is_in_hand = bool(own & work_in_hand(project))
        if own & due_work(project):
            patient_until = time.monotonic() + _PATIENCE_SECONDS * drain()
        elif not is_in_hand and not (time.monotonic() < patient_until and _will_be_retried(project, names)):
            break
        pause()
    return totals


def left_undone(project: Project, stage: Stage, name: str) -> Iterator[str]:
    """What makes a stage's result incomplete, there or on the way to it."""
    way = {(stage, name)}
    if stage in WATCH_STAGES:
        way |= {(earlier, name) for earlier in WATCH_STAGES[: WATCH_STAGES.index(stage)]}
        sources = [MEMBERS] if name == MEMBERS else project.config.watches[name].source
        way |= {(Stage.MIRROR, source) for source in sources}
    with project.database.read() as connection:
        problems, backlog = problems_in(connection, project), backlogs(connection, project).get(name)
    for problem in problems:
        if (problem.stage, problem.name) in way and problem.kind not in _NO_UNFINISHED_WORK:
            yield f"{problem.label}: {problem.message}"
    # Changes that are on their way came after the stage had ended.
    if backlog and not backlog.is_stopped and (Stage.JUDGMENTS, name) in way:
        moving = work_in_hand(project) | due_work(project)
        if not moving & {(Stage.RULES, name), (Stage.JUDGMENTS, name)}:
            yield f"{name}: {backlog}"


def _is_polling(project: Project, sources: Collection[str], due_by: datetime) -> bool:
    held = sa.exists().where(is_leased(polls, project.now()), polls.c.source.in_(sources), polls.c.due_at <= due_by)
    with project.database.read() as connection:
        return bool(connection.scalar(sa.select(held)))


def _will_be_retried(project: Project, watches: Collection[str]) -> bool:
    with project.database.read() as connection:
        waiting = {name for name, backlog in backlogs(connection, project).items() if not backlog.is_stopped}
        over_budget = sa.select(evaluations.c.watch).where(waits_for_budget(project.now())).distinct()
        return bool(waiting.intersection(watches).difference(connection.scalars(over_budget)))
