"""Tells the terminal of `up` or `worker` about new matches and problems."""

import logging

from vedette.db.database import DatabaseUnavailable
from vedette.db.project import Project
from vedette.health.problems import find_problems
from vedette.health.unsure import unsure_notices
from vedette.operations.alerts import recent_alerts

log = logging.getLogger(__name__)
_MOST_MATCHES = 10


class Complaints:
    """Says a thing that keeps going wrong once, and not at every try."""

    def __init__(self) -> None:
        self._latest = ""

    def tell(self, complaint: str) -> None:
        if complaint != self._latest:
            log.warning("%s", complaint)
        self._latest = complaint

    def clear(self) -> None:
        self._latest = ""


class News:
    def __init__(self) -> None:
        self._told: set[object] = set()

    def tell(self, project: Project) -> None:
        try:
            current = _current(project)
        except DatabaseUnavailable as error:
            current = dict.fromkeys(self._told, "") | {"database": str(error)}
        for subject, line in current.items():
            if subject not in self._told:
                log.info(line)
        self._told = set(current)


def _current(project: Project) -> dict[object, str]:
    lines: dict[object, str] = {}
    for alert in reversed(recent_alerts(project, list(project.config.watches), _MOST_MATCHES)):
        watch, item = alert["watch"], alert["object"]["id"]
        lines[watch, item, alert["matched_at"]] = (
            f"Match in {watch}: {alert['label']} ({item}). {alert['verdict']['reason']}"
        )
    with project.database.read() as connection:
        for notice in unsure_notices(connection, project.config.watches):
            lines["unsure", project.now().date()] = notice  # once a day, not at each new count
    for problem in find_problems(project):
        lines[problem.stage, problem.name, problem.kind] = f"Problem in {problem.name}: {problem.message}"
    return lines
