"""What is due, found without claiming it, so that no Dagster run starts without work."""

from collections.abc import Iterable
from datetime import timedelta

from vedette.core.domain import Stage
from vedette.core.names import MEMBERS, counted_as
from vedette.db.project import Project
from vedette.db.turns import by_name, has_turn
from vedette.engine.stages import STAGES, Queues, Task

Work = set[Task]


def due_work(project: Project, cron_grace: timedelta = timedelta(0), stages: Iterable[Stage] = Stage) -> Work:
    """`cron_grace` leaves fresh slots to their schedules."""
    now, named = project.now(), {stage: names for stage in stages if (names := project.names_in(stage))}
    with project.database.read() as connection:
        queues = Queues(connection, project, now, now - cron_grace)
        own = {stage: by_name(names) for stage, names in named.items()}
        due = {(stage, name) for stage, names in own.items() if names for name in STAGES[stage].due(queues, names)}
        return due | {
            (stage, MEMBERS)
            for stage, names in named.items()
            if MEMBERS in names and _is_due_for_members(queues, stage)
        }


def _is_due_for_members(queues: Queues, stage: Stage) -> bool:
    from vedette.health.member_notices import members_with_news
    from vedette.health.members import member_queues

    if stage == Stage.NOTICES and members_with_news(queues.connection, queues.project):
        return True
    ready = member_queues(queues.config, stage, queues.now)
    return any(has_turn(queues.connection, table, where, queues.now) for table, where in ready)


def work_in_hand(project: Project, stages: Iterable[Stage] = Stage) -> Work:
    """What some process holds a lease on."""
    queries = [(stage, query) for stage in stages for query in STAGES[stage].leased(project.now())]
    with project.database.read() as connection:
        return {(stage, counted_as(row[0])) for stage, query in queries for row in connection.execute(query)}
