"""An edit that is not in force, because it leaves the config invalid, or a member's entry that has become so."""

from collections.abc import Iterator
from contextlib import suppress

from vedette.config.includes import included_names
from vedette.config.load import ConfigFile, load_config
from vedette.config.url_lists import BadList, read_url_list
from vedette.config.yaml_text import read_config_text
from vedette.core.errors import UsageError
from vedette.core.problem import CONFIG, Problem
from vedette.db.project import Project
from vedette.sources.address_settings import AddressesConfig


def config_problems(project: Project) -> Iterator[Problem]:
    for name, fault in project.file.unusable.items():
        yield Problem(CONFIG, name, "invalid", 1, f"`{name}` cannot be used until you edit or remove it. {fault}")
    if not project.config.member and not _is_as_loaded(project.file):
        try:
            load_config(project.file.path)
        except UsageError as error:
            yield refused_edit(project, error)


def refused_edit(project: Project, cause: object) -> Problem:
    message = f"The latest edit is not in force, and the last good config still applies. {project.safe_message(cause)}"
    # No notice: each machine has its own copy, so their processes would take turns to open and close the incident.
    return Problem(CONFIG, project.file.path.name, "invalid", 1, message, is_lasting=False)


def _is_as_loaded(file: ConfigFile) -> bool:
    """Reading the files costs far less than parsing them."""
    with suppress(UsageError, BadList):
        names = [file.path.name, *included_names(file.path, file.config.include)]
        lists = {
            name: read_url_list(source.list_file)
            for name, source in file.config.sources.items()
            if isinstance(source, AddressesConfig) and source.list_file
        }
        has_same_lists = lists == {name: listed.content for name, listed in file.url_lists.items()}
        return has_same_lists and file.parts.texts == {name: read_config_text(file.folder / name) for name in names}
    return False
