"""`status`, `alerts`, `explain`, `show` and `brief`."""

import click

from vedette.cli.context import Invocation, actor, finish, json_option, print_json, show
from vedette.cli.text.reports import Wording
from vedette.core.errors import UsageError, VedetteError
from vedette.ledger.report import ActionReport

_HOW_TO_DECIDE = (
    "`vedette feedback ID --match` makes one an alert, and --no-match a no. "
    "`vedette retry --unsure` judges them all again."
)
_owner_option = click.option("--owner", help="Only the watches of this person or team.")


@click.command()
@_owner_option
@json_option
@click.pass_obj
def status(invocation: Invocation, owner: str | None, as_json: bool) -> None:
    """Show what is healthy and what is stuck."""
    from vedette.operations.status import status

    with invocation.look() as project:
        report = status(project, owner)
    show(as_json, report, *Wording(project.config.timezone).status(report))
    finish(report["ok"])


@click.command()
@click.option("--watch", help="Only this watch.")
@_owner_option
@click.option("--unsure", is_flag=True, help="Instead, what the judge could not tell, likeliest first.")
@click.option(
    "--since",
    metavar="TIME",
    help="Only those decided since then: 2027-01-31, 2027-01-31T08:00Z, or a time ago such as 12h. "
    "Without a zone, it is in the config's `timezone:`.",
)
@click.option("--limit", type=click.IntRange(min=1), help="The most to show.  [default: 50, or all with --json]")
@json_option
@click.pass_obj
def alerts(
    invocation: Invocation,
    watch: str | None,
    owner: str | None,
    unsure: bool,
    since: str | None,
    limit: int | None,
    as_json: bool,
) -> None:
    """Show what matched, newest first."""
    from vedette.health.unsure import unsure_notices
    from vedette.operations.alerts import chosen_watches, recent_alerts
    from vedette.operations.times import moment

    limit = limit or (None if as_json else 50)
    with invocation.look() as project:
        chosen = chosen_watches(project.config, watch, owner)
        start = None if since is None else moment(since, project.config.timezone, project.now())
        found = recent_alerts(project, chosen if watch or owner or unsure else None, limit, start, unsure=unsure)
        with project.database.read() as connection:
            doubts = unsure_notices(connection, chosen)
    if as_json:
        print_json(found)
        return
    wording = Wording(project.config.timezone)
    nothing = (
        "Nothing is unsure." if unsure else "Nothing has matched since then." if since else "Nothing has matched yet."
    )
    paragraphs = ["\n".join(wording.alert(alert)) for alert in found] or [nothing]
    if len(found) == limit:
        paragraphs.append(f"These are the {'likeliest' if unsure else 'newest'} {limit}. Raise --limit for more.")
    click.echo("\n\n".join(paragraphs + ([_HOW_TO_DECIDE] * bool(found) if unsure else doubts)))


@click.command()
@click.argument("wanted", metavar="OBJECT")
@click.option("--source", help="Look in this source or board alone.")
@click.option(
    "--version",
    type=int,
    help="Of a long history, tell the 50 versions that include this one.  [default: the alert's, or the latest]",
)
@json_option
@click.pass_obj
def explain(invocation: Invocation, wanted: str, source: str | None, version: int | None, as_json: bool) -> None:
    """Tell why an item did or did not alert, or what became of a board's task.

    OBJECT is its id, SOURCE:ID, its address, an alert's id, or a part of its title.
    """
    from vedette.operations.explain import explain

    with invocation.look() as project:
        stories = explain(project, wanted, source, version)
    wording = Wording(project.config.timezone)
    show(as_json, stories, "\n\n\n".join("\n".join(wording.story(story)) for story in stories))


@click.command("show")
@click.argument("wanted", metavar="ITEM")
@click.option(
    "--at",
    metavar="TIME",
    help="2027-01-31 (as that day began), 2027-01-31T08:00Z, a time ago such as 30d, or a version such as v2. "
    "Without a zone, it is in the config's `timezone:`.  [default: the alert's version, or the latest]",
)
@click.option(
    "--against",
    metavar="TIME",
    help="Instead, the net change between this and --at, from the earlier to the later. "
    "`previous` is the version before.",
)
@click.option("--source", help="Look in this source alone.")
@json_option
@click.pass_obj
def show_item(
    invocation: Invocation, wanted: str, at: str | None, against: str | None, source: str | None, as_json: bool
) -> None:
    """Show a whole item as it stood, or the net change between two times.

    ITEM is its id, SOURCE:ID, its address, an alert's id, or a part of its title.
    """
    from vedette.cli.text.show import shown_text
    from vedette.operations.show import show_items

    with invocation.look() as project:
        found = show_items(project, wanted, source, at, against)
    show(as_json, found, "\n\n\n".join(map(shown_text, found)))


@click.command()
@click.argument("name")
@click.option("--preview", "is_preview", is_flag=True, help="Send nothing, and leave the matches to the next edition.")
@click.option("--from", "first", metavar="TIME", help="Preview a period's matches, from 2027-01-31, or from 7d ago.")
@click.option("--to", "last", metavar="TIME", help="The end of that period. A day is included.  [default: now]")
@json_option
@click.pass_obj
def brief(
    invocation: Invocation, name: str, is_preview: bool, first: str | None, last: str | None, as_json: bool
) -> None:
    """Send a briefing now, with the matches that no edition has told, and print it as Markdown."""
    from vedette.briefings.report import edition_report
    from vedette.destinations.markup import as_markdown
    from vedette.destinations.message import message_of
    from vedette.operations.briefings import brief_now, preview_briefing

    if not is_preview and (first, last) != (None, None):
        raise UsageError("Only a preview takes a period, since an edition tells each match once. Add --preview.")
    with invocation.look() if is_preview else invocation.open() as project:
        report = (
            preview_briefing(project, name, first, last)
            if is_preview
            else edition_report(project, brief_now(project, actor(), name))
        )
    if report is None:
        raise VedetteError("The edition is not written yet. A running worker, or the next `vedette run`, sends it.")
    deliveries: list[ActionReport] = report.get("deliveries", [])
    if as_json:
        print_json(report)
    else:
        click.echo(as_markdown(message_of(dict(report))), nl=False)
        for dropped in dict(report).get("dropped", []):
            click.echo(f"Dropped from the model's text: {dropped['text']} ({dropped['why']})", err=True)
        for each in deliveries:
            said = f"To {each['destination']}: {each['state']} (id {each['id'][:12]}). {each['error'] or ''}"
            click.echo(said.strip(), err=True)
    finish(not any(each["error"] for each in deliveries))
