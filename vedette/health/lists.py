"""Watches that wait for a list whose file cannot be read."""

from collections.abc import Iterator

from vedette.core.domain import Stage
from vedette.core.problem import Problem
from vedette.db.project import Project
from vedette.evaluators.rules.fields import list_names
from vedette.evaluators.rules.lists import UnreadableList, value_list


def list_problems(project: Project) -> Iterator[Problem]:
    config = project.config
    for name, watch in config.watches.items() if config.lists else ():
        for listed in list_names(watch.where, watch.stop.when):
            try:
                value_list(listed, config.lists)
            except UnreadableList as error:
                message = f"{project.safe_message(error)} Its changes wait until then."
                yield Problem(Stage.RULES, name, "list", 1, message, part=listed)
