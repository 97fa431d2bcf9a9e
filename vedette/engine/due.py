"""What is due, found without claiming it, so that no Dagster run starts without work."""

from collections.abc import Iterable
from datetime import timedelta

from vedette.core.domain import Stage
from vedette.db.project import Project
from vedette.engine.stages import STAGES, Queues, Task

Work = set[Task]


def due_work(project: Project, cron_grace: timedelta = timedelta(0), stages: Iterable[Stage] = Stage) -> Work:
    """`cron_grace` leaves fresh slots to their schedules."""
    now, named = project.now(), {stage: names for stage in stages if (names := project.config.names_in(stage))}
    with project.database.read() as connection:
        queues = Queues(connection, project, now, now - cron_grace)
        return {(stage, name) for stage, names in named.items() for name in STAGES[stage].due(queues, names)}


def work_in_hand(project: Project, stages: Iterable[Stage] = Stage) -> Work:
    """What some process holds a lease on."""
    queries = [(stage, query) for stage in stages for query in STAGES[stage].leased(project.now())]
    with project.database.read() as connection:
        return {(stage, row[0]) for stage, query in queries for row in connection.execute(query)}
