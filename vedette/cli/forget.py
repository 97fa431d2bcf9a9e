"""`forget`."""

import sys
from collections.abc import Iterator

import click

from vedette.cli.context import Invocation, actor, json_option, show
from vedette.core.errors import UsageError
from vedette.core.text import plural

_HEADINGS = {
    "erased": "It erases the content of",
    "given_up": "It gives up",
    "left": "These may hold it, and are still at work. Forget it again when they are done",
}


@click.command()
@click.argument("wanted", metavar="[OBJECT]", required=False)
@click.option("--source", help="Look in this source alone. Without an OBJECT, forget all of it.")
@click.option("--yes", is_flag=True, help="Do not ask.")
@click.option("--lift", is_flag=True, help="Watch what was forgotten again, from a silent reading at the next poll.")
@json_option
@click.pass_obj
def forget(
    invocation: Invocation, wanted: str | None, source: str | None, yes: bool, lift: bool, as_json: bool
) -> None:
    """Erase an object's or a source's content everywhere, and keep it out. It cannot be undone.

    OBJECT is named as for `explain`. Counts and costs stay.
    """
    from vedette.operations import forget as operations
    from vedette.retention.forget import find_traces, survey
    from vedette.supervisor.scrubber import scrub_files

    if not (wanted or source):
        raise UsageError("Name an OBJECT, or a whole source with --source.")
    if wanted == "":
        raise UsageError("The OBJECT is empty. Leave it out to forget the whole source.")
    if lift:
        with invocation.open() as project:
            count = operations.lift(project, actor(), find_traces(project, wanted, source)[0])
        said = f"The next poll may store {plural(count, 'forgotten object')} again, silently."
        show(as_json, {"lifted": count}, said)
        return
    with invocation.look() as project:
        traces, name = find_traces(project, wanted, source)
        found = survey(project, traces)
    click.echo("\n".join(_lines(name, found)), err=as_json)
    if not yes:
        if not (sys.stdin and sys.stdin.isatty()):
            raise UsageError("Nothing was forgotten, because there is no terminal to ask on. Add --yes to go on.")
        click.confirm("Forget it for good?", abort=True, err=True)
    with invocation.open() as project:
        operations.forget(project, actor(), traces)
    with invocation.open() as project:  # anew, since an example may have left the config
        notes = scrub_files(project)
    show(as_json, found | {"notes": notes}, "It is forgotten.", *notes)


def _lines(name: str, found: dict[str, dict[str, int]]) -> Iterator[str]:
    yield f"This forgets {name}."
    for part, counts in found.items():
        if listed := [f"  {what.replace('_', ' ')}: {count:,}" for what, count in counts.items() if count]:
            yield from [f"{_HEADINGS[part]}:", *listed]
    yield "It deletes the export, the marts and Dagster's history of runs. Later changes to what it erases are ignored."
