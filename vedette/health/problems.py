"""The one account of health. `status`, exit codes, the inbox, briefings, metrics, notices and Dagster all read it.

The inbox reads it for every page, so no part of it may read more rows as history or a queue grows.
"""

from collections.abc import Collection, Iterator

import sqlalchemy as sa

from vedette.analytics.marts import last_build
from vedette.boards.report import board_problems
from vedette.config.schema import Config
from vedette.core.domain import BATCHES, UNDECIDED, WATCH_STAGES, EvaluationStatus, Stage
from vedette.core.names import MEMBERS
from vedette.core.problem import CONFIG, LASTING_FAILURES, MARTS, OVERALL_BUDGET, UNKNOWN_FIELD, Problem
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.db.tables import acknowledgements, editions, evaluations, objects, provider_jobs
from vedette.db.tables.judging import IS_TROUBLED
from vedette.db.turns import of_config
from vedette.evaluators.llm.budget_report import held_work
from vedette.health.backlog import late_changes, overdue_work
from vedette.health.config import config_problems
from vedette.health.imports import import_problems
from vedette.health.lists import list_problems
from vedette.health.members import member_work_problems
from vedette.health.polls import poll_problems
from vedette.health.sends import send_problems, workflow_problems
from vedette.health.unknown_fields import unknown_field_problems
from vedette.holds.report import hold_problems
from vedette.mirror.report import missing_field_problems

_RULE_ERROR = "rule error"


def find_problems(project: Project) -> list[Problem]:
    with project.database.read() as connection:
        return problems_in(connection, project)


def problems_in(connection: sa.Connection, project: Project) -> list[Problem]:
    unjudged = list(_of_evaluations(connection, project.config))
    # A rule that trips over a misspelt field says so itself.
    tripped = {(each.stage, each.name, UNKNOWN_FIELD) for each in unjudged if each.kind == _RULE_ERROR}
    found = [
        *config_problems(project),
        *poll_problems(connection, project),
        *unknown_field_problems(connection, project),
        *missing_field_problems(connection, project),
        *list_problems(project),
        *import_problems(connection, project),
        *unjudged,
        *hold_problems(connection, project),
        *late_changes(connection, project, {each.name for each in unjudged if each.kind == "unjudged"}),
        *_of_batches(connection),
        *_of_budgets(connection, project),
        *send_problems(connection, project),
        *board_problems(connection, project),
        *workflow_problems(connection),
        *_of_editions(connection),
        *overdue_work(connection, project),
        *member_work_problems(connection, project),
        *_of_marts(project),
    ]
    if project.config.member and any(each.can_be_acknowledged for each in found):
        own = sa.select(acknowledgements.c.problem).filter_by(member=project.config.member)
        acknowledged = set[str](connection.scalars(own))
        found = [each for each in found if each.digest not in acknowledged]
    return [
        each
        for each in found
        if not isinstance(each.stage, Stage) or each.name == MEMBERS or each.name in project.config.names_in(each.stage)
        if (each.stage, each.name, each.kind) not in tripped
    ]


def briefing_problems(connection: sa.Connection, project: Project, briefing: str) -> list[str]:
    """In a few words each, since an edition's readers do not run the project."""
    config, watches = project.config, project.config.watches_in(briefing)
    own = (each for each in problems_in(connection, project) if concerns(config, watches, each.stage, each.name))
    said = ((f"source {each.name}" if each.stage == Stage.MIRROR else each.label, each.kind) for each in own)
    return [f"{label} ({kind})" for label, kind in dict.fromkeys(said)]


def _of_evaluations(connection: sa.Connection, config: Config) -> Iterator[Problem]:
    group = (evaluations.c.watch, evaluations.c.stage, evaluations.c.status)
    stuck = (
        sa.select(*group, sa.func.count().label("total"), sa.func.max(evaluations.c.id).label("latest"))
        .add_columns(sa.func.max(evaluations.c.outages).label("outages"))
        .where(IS_TROUBLED, (evaluations.c.status + "").in_(UNDECIDED))  # the + keeps SQLite off the index of statuses
        .where(of_config(evaluations, config))
        .group_by(*group)
    )
    for row in connection.execute(stuck.order_by(*group)).all():
        example = sa.select(objects.c.external_id, evaluations.c.last_error).join_from(evaluations, objects)
        external_id, error = connection.execute(example.where(evaluations.c.id == row.latest)).one()
        changes = plural(row.total, "change")
        if row.stage == Stage.RULES:
            kind, said = (_RULE_ERROR, f"The rule could not be evaluated for {changes}; an edit of it retries them")
        elif row.status == EvaluationStatus.PENDING:
            kind, said = "unjudged", f"{changes} unjudged, to be retried"
        else:
            kind, said = row.status, f"{changes} unjudged ({row.status}) until `vedette retry {row.watch}`"
        message = f"{said}. Latest, `{external_id}`: {error}"
        is_lasting = kind != "unjudged" or row.outages >= LASTING_FAILURES
        yield Problem(Stage(row.stage), row.watch, kind, row.total, message, is_lasting=is_lasting)


def _of_budgets(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    for watch, spent, count, message in held_work(connection, project):
        yield Problem(Stage.JUDGMENTS, watch, "budget" if spent.watch else OVERALL_BUDGET, count, message)


def _of_batches(connection: sa.Connection) -> Iterator[Problem]:
    stuck = provider_jobs.select().where(provider_jobs.c.due_at.is_not(None), provider_jobs.c.last_error.is_not(None))
    for job in connection.execute(stuck.where(provider_jobs.c.backfill_id.is_not(None)).order_by(provider_jobs.c.id)):
        message = f"A batch of backfill {job.backfill_id} is stuck, and will be tried again. {job.last_error}"
        yield Problem(Stage.BACKFILLS, BATCHES, "stuck", 1, message, is_lasting=job.attempts >= LASTING_FAILURES)


def _of_editions(connection: sa.Connection) -> Iterator[Problem]:
    for row in connection.execute(
        editions.select().where(editions.c.due_at.is_not(None), editions.c.last_error.is_not(None))
    ):
        yield Problem(Stage.BRIEFINGS, row.briefing, "unwritten", 1, f"An edition is to be retried. {row.last_error}")


def _of_marts(project: Project) -> Iterator[Problem]:
    """No notice, since each machine has its own."""
    if not project.config.member and (built := last_build(project)) and built.errors:
        yield Problem(MARTS, MARTS, "failed", 1, project.safe_message(" ".join(built.errors)), is_lasting=False)


def concerns(config: Config, watches: Collection[str], stage: str, name: str) -> bool:
    """Whether trouble there lies on the way from these watches' sources to their destinations."""
    if stage == Stage.MIRROR:
        return any(name in config.watches[watch].source for watch in watches)
    return stage == CONFIG or (stage in WATCH_STAGES and name in watches)
