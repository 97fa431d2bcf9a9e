"""The watches, and adding one."""

import os
from pathlib import Path

from starlette.responses import Response

from vedette.core.errors import UsageError
from vedette.evaluators.gate.report import describe_gate
from vedette.health.backlog import backlogs
from vedette.health.scope import concerns
from vedette.operations.add_watch import NewWatch, add_watch, is_path
from vedette.polling.report import Stops, idle_sources
from vedette.web.inbox.request import PageRequest, action, page

_OPTIONS = ("condition", "name", "where", "every", "key", "select", "file")


def watches(visit: PageRequest) -> Response:
    config = visit.project.config
    with visit.project.database.read() as connection:
        stops, gates = Stops(connection), {name: describe_gate(connection, config, name) for name in config.watches}
        idle, waiting = idle_sources(connection, stops), backlogs(connection, visit.project)
    return visit.show("watches", stops=stops, gates=gates, idle=idle, backlogs=waiting, concerns=concerns)


def ask(visit: PageRequest) -> Response:
    return _form(visit)


def _form(visit: PageRequest, status: int = 200, **values: str) -> Response:
    parts = list(visit.project.file.parts.texts)
    own = next((part for part in parts if Path(part).stem.casefold() == visit.reader.casefold()), parts[0])
    return visit.show("add", status, files=parts, own_file=visit.text("file") or own, **values)


def add(visit: PageRequest) -> Response:
    project = visit.project
    try:
        options = {name: visit.setting(name) or None for name in _OPTIONS}
        new = NewWatch(_address(visit), notify=tuple(visit.all("notify")), **options)
        with visit.inbox.editing:
            trials = list(add_watch(project.file.path, new, project.clock))
    except UsageError as error:
        return _form(visit, 400, refusal=project.safe_message(error))
    last = trials[-1]
    if last.kind == "source":
        return _form(visit, 400, refusal=" ".join([last.message, *last.notes]))
    return visit.done(f"Added the watch `{last.name}`. {last.message}", "/watches")


def _address(visit: PageRequest) -> str:
    """A visitor may not be the machine's owner, so paths stay within the project."""
    file, address = visit.project.file, visit.setting("address")
    if not address:
        raise UsageError("Say what to watch: an address, a path or the name of a source.")
    if address in file.config.sources or not is_path(address):
        return address
    folder = file.folder.resolve()
    path = (folder / address).resolve()
    if address.startswith("~") or not path.is_relative_to(folder) or path.is_relative_to(file.state_folder.resolve()):
        raise UsageError("The inbox adds only files in the config's folder. Use `vedette add` for others.")
    return os.path.relpath(file.folder / path.relative_to(folder))  # as a shell would give it


ROUTES = [page("/watches", watches), page("/add", ask), action("/add", add)]
