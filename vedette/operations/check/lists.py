"""Reads each list."""

from collections.abc import Iterator

from vedette.core.text import one_line, plural
from vedette.db.project import Project
from vedette.evaluators.rules.lists import UnreadableList, value_list
from vedette.operations.check.result import CheckResult


def check_lists(project: Project) -> Iterator[CheckResult]:
    for name in project.config.lists:
        try:
            values = value_list(name, project.config.lists).values
        except UnreadableList as error:
            yield CheckResult("list", name, False, str(error))
        else:
            sample = [one_line(value, 100) for value in values[:3]]
            yield CheckResult("list", name, True, f"Found {plural(len(values), 'value')}.", sample)
