"""`import`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vedette.cli.context import Invocation, actor, finish, json_option, show
from vedette.core.errors import UsageError
from vedette.core.text import plural

if TYPE_CHECKING:
    from vedette.operations.import_history import ImportResult

_PLACE = click.Path(path_type=Path)
_MOST_NAMED = 20


@click.command("import")
@click.argument("source")
@click.option("--git", "repository", type=_PLACE, metavar="REPO", help="A clone. Each commit of --path is a snapshot.")
@click.option("--folder", type=_PLACE, metavar="DIR", help="Files with a date in their name, or in their folder's.")
@click.option("--path", metavar="FILE", help="The file in the repository, or a pattern for those in the folder.")
@click.option("--url", help="The address that the snapshots are of, if the source has several.")
@click.option("--file-times", is_flag=True, help="Date a folder's files by when they were last written.")
@json_option
@click.pass_obj
def import_snapshots(
    invocation: Invocation,
    source: str,
    repository: Path | None,
    folder: Path | None,
    path: str | None,
    url: str | None,
    file_times: bool,
    as_json: bool,
) -> None:
    """Load dated snapshots of a source as its history. It alerts nobody.

    After an interruption, the same command resumes. To repeat it adds only what is new.
    """
    from vedette.operations.import_history import ImportRequest, import_history

    if (place := repository or folder) is None or (repository and folder):
        raise UsageError("Say where the snapshots are, with either --git REPO --path FILE or --folder DIR.")
    if repository and (not path or file_times):
        raise UsageError("--git needs --path, the file in the repository, and goes by the times of the commits.")
    request = ImportRequest(source, place.expanduser(), bool(repository), path, url, file_times)
    with invocation.open() as project:
        try:
            result = import_history(project, actor(), request, invocation.sleep)
        except KeyboardInterrupt:
            click.echo("\nThe same command resumes the import.", err=True)
            raise
    show(as_json, {"ok": result.ok, **asdict(result)}, *_lines(result))
    finish(result.ok)


def _lines(result: ImportResult) -> Iterator[str]:
    if result.first_at and result.last_at:
        read = f"{plural(result.snapshots, 'snapshot')}, from {result.first_at.date()} to {result.last_at.date()}"
        added = f"Added {plural(result.objects, 'object')} and {plural(result.versions, 'version')}."
        moved = f" {plural(result.moved, 'stored version')} got an earlier time." * bool(result.moved)
        yield f"{result.source}: {read}. {added + moved if result.versions or moved else 'Nothing in them is new.'}"
    else:
        yield f"{result.source}: no snapshot was loaded."
    yield from result.notes
    if result.unreadable:
        yield f"\n{plural(len(result.unreadable), 'snapshot')} could not be read in full. No deletion comes of that."
        yield from (f"  {each.snapshot}: {each.error}" for each in result.unreadable[:_MOST_NAMED])
        if more := len(result.unreadable[_MOST_NAMED:]):
            yield f"  And {more:,} more, which --json lists."
        yield "Once one is mended, the same command fits it in."
