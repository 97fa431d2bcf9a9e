"""`vedette run`: one pass over all that is due, then retention and the marts."""

from collections.abc import Mapping
from dataclasses import dataclass

from vedette.analytics.marts import build_marts, marts_are_stale
from vedette.core.domain import Stage
from vedette.core.errors import VedetteError
from vedette.core.names import is_members
from vedette.core.problem import MARTS, Problem
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.engine.runner import run_pass
from vedette.engine.timers import watch_clock
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, uses_local_judge
from vedette.health.problems import find_problems
from vedette.health.unsure import unsure_notices
from vedette.mirror.report import absorbed_by_source
from vedette.operations.retry import force
from vedette.polling.report import warnings_of
from vedette.retention.sweeper import sweep


@dataclass(frozen=True)
class PassResult:
    ok: bool
    done: Mapping[Stage, Mapping[str, Counts]]  # the counts of each stage, by name
    expired: Mapping[str, int]
    problems: list[Problem]
    warnings: list[str]
    absorbed: list[str]
    notices: list[str]


def run_once(project: Project, *, is_forced: bool, builds_marts: bool) -> PassResult:
    """It is not in the audit log, which a scheduler that runs it would flood."""
    watch_clock(project)
    began_at = project.now()
    if is_forced:
        force(project)
    done = run_pass(project)
    watch_clock(project)
    expired = sweep(project, seconds=10)
    warnings = warnings_of(project, done[Stage.MIRROR]) if done[Stage.MIRROR] else []
    with project.database.read() as connection:
        doubts = unsure_notices(connection, project.config.watches)
        absorbed = [
            f"Absorbed: {name}: {note.message}"
            for name, found in absorbed_by_source(connection).items()
            for note in found.notes
            if note.last_at >= began_at and not is_members(name)
        ]
    try:
        faults = build_marts(project).faults if builds_marts and marts_are_stale(project) else []
    except VedetteError as error:
        faults = [str(error)]
    problems = find_problems(project)
    if faults:  # they say more than what the build left behind
        failure = Problem(MARTS, MARTS, "failed", 1, " ".join(faults), is_lasting=False)
        problems = [*(each for each in problems if each.stage != MARTS), failure]
    notices = [LOCAL_JUDGE_NOTICE] if done[Stage.JUDGMENTS] and uses_local_judge(project.config) else []
    return PassResult(not problems, done, expired, problems, warnings, absorbed, notices + doubts)
