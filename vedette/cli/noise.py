"""`noise`."""

import click

from vedette.cli.context import Invocation, actor, json_option, show

_KINDS = ["relative-times", "clocks", "counters", "side-lists"]


@click.command()
@click.argument("wanted", metavar="OBJECT")
@click.option("--report", type=click.Choice([*_KINDS, "marked"]), help="Such changes count again. Marks are forgotten.")
@click.option("--ignore", type=click.Choice(_KINDS), help="Such changes are ignored again.")
@click.option("--source", help="Look in this source alone.")
@json_option
@click.pass_obj
def noise(
    invocation: Invocation, wanted: str, report: str | None, ignore: str | None, source: str | None, as_json: bool
) -> None:
    """Count what was ignored on a page as noise, or turn a kind of it back on.

    OBJECT is named as for `explain`, which shows each change that was ignored.
    """
    from vedette.operations.noise import page_named, page_noise, set_noise
    from vedette.sources.page.noise.kinds import Noise

    if report and ignore:
        raise click.UsageError("Give one of --report and --ignore.")
    kind = report or ignore
    with invocation.open() if kind else invocation.look() as project:
        object_id = page_named(project, wanted, source)
        if kind:
            set_noise(project, actor(), object_id, Noise(kind), is_ignored=not report)
        found = page_noise(project, object_id)
    show(as_json, found, *([each["message"] for each in found] or ["Nothing on this page has been ignored as noise."]))
