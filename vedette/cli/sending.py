"""`destinations` and `briefings`, each with `add`, `edit` and `remove`."""

from typing import Any

import click

from vedette.cli.context import Invocation, actor, finish, json_option, show
from vedette.cli.text import cards
from vedette.cli.watches import given, managing, notify_option, options, removed, revision_option, title_option

_destination = options(
    title_option,
    click.option(
        "--url", help="The webhook's address. A lone - asks for it, which keeps it out of the shell's history."
    ),
    click.option("--token", help="For a webhook: a bearer token, or - to be asked."),
    click.option("--to", multiple=True, help="For mail: a recipient. May be repeated."),
    click.option("--from", "sender", help="For mail: the sender.  [default: the user name]"),
    click.option("--host", help="For mail: the server."),
    click.option("--port", type=int, help="For mail: its port.  [default: 587]"),
    click.option(
        "--tls", type=click.Choice(["implicit", "starttls", "none"]), help="For mail.  [default: by the port]"
    ),
    click.option("--username", help="For mail: the account."),
    click.option("--password", help="For mail: its password, or - to be asked."),
    json_option,
    click.pass_obj,
)
_briefing = options(
    title_option,
    click.option("--watch", "watches", multiple=True, help="A watch to tell of. May be repeated.  [default: all]"),
    notify_option,
    click.option("--instructions", help="What the model is to stress, group and compare."),
    click.option("--when-empty", type=click.Choice(["send", "skip"]), help="An edition with no news.  [default: send]"),
    json_option,
    click.pass_obj,
)
_name_option = click.option("--name", help="Its name.  [default: from its kind]")
_removal = options(click.argument("name"), revision_option, json_option, click.pass_obj)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def destinations(context: click.Context, as_json: bool) -> None:
    """List the destinations. A secret that is given here goes into .vedette/secrets, and is never shown again."""
    if not context.invoked_subcommand:
        from vedette.operations.manage.cards import list_destinations

        with context.obj.look() as project:
            found = list_destinations(project, actor())
        lines = [line for each in found for line in cards.destination_lines(each)]
        show(as_json, found, *lines or ["There is none yet. `vedette destinations add` adds one."])


@destinations.command("add")
@_name_option
@click.option(
    "--type",
    type=click.Choice(["slack", "discord", "webhook", "smtp", "apprise"]),
    help="`smtp` is mail.  [default: by --url, or smtp with --to]",
)
@_destination
def add_destination(invocation: Invocation, /, as_json: bool, **fields: Any) -> None:
    """Add a chat, mail or webhook destination to the config."""
    from vedette.operations.manage.destinations import create_destination
    from vedette.operations.manage.inputs import NewDestination

    new = NewDestination.of(_with_secrets(fields))
    with managing(invocation) as (project, asker):
        saved = create_destination(project, asker, new)
    tip = f"`vedette destinations test {saved.card.id}` sends a test message."
    show(as_json, saved.card, *cards.destination_lines(saved.card), *cards.outcome(saved), tip)


@destinations.command("edit")
@click.argument("name")
@revision_option
@_destination
def edit_destination(invocation: Invocation, /, name: str, as_json: bool, **fields: Any) -> None:
    """Change a destination. With another server, give its token or password again."""
    from vedette.operations.manage.destinations import change_destination
    from vedette.operations.manage.inputs import DestinationChange

    change = DestinationChange.of(_with_secrets(fields))
    with managing(invocation) as (project, asker):
        saved = change_destination(project, asker, name, change)
    show(as_json, saved.card, *cards.destination_lines(saved.card), *cards.outcome(saved))


@destinations.command("test")
@click.argument("name")
@json_option
@click.pass_obj
def try_destination(invocation: Invocation, name: str, as_json: bool) -> None:
    """Send a destination a test message."""
    from vedette.operations.manage.destinations import send_test

    with managing(invocation) as (project, asker):
        result = send_test(project, asker, name)
    show(as_json, result, result.message)
    finish(result.ok)


@destinations.command("remove")
@_removal
def drop_destination(invocation: Invocation, name: str, revision: str | None, as_json: bool) -> None:
    """Remove a destination that nothing uses, and its saved secret."""
    from vedette.operations.manage.destinations import remove_destination

    with managing(invocation) as (project, asker):
        removed(name, remove_destination(project, asker, name, revision), as_json)


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def briefings(context: click.Context, as_json: bool) -> None:
    """List the briefings and their schedules. `brief` shows or sends an edition."""
    if not context.invoked_subcommand:
        from vedette.operations.manage.cards import list_briefings

        with context.obj.look() as project:
            found = list_briefings(project, actor())
        show(
            as_json,
            found,
            *[*map(cards.briefing_line, found)] or ["There is none yet. `vedette briefings add` adds one."],
        )


@briefings.command("add")
@click.argument("cron")
@_name_option
@_briefing
def add_briefing(invocation: Invocation, /, as_json: bool, **fields: Any) -> None:
    """Add a briefing to the config. CRON says when it goes out, such as "0 8 * * 1" for Mondays at eight."""
    from vedette.operations.manage.briefings import create_briefing
    from vedette.operations.manage.inputs import NewBriefing

    with managing(invocation) as (project, asker):
        saved = create_briefing(project, asker, NewBriefing.of(fields))
    show(as_json, saved.card, cards.briefing_line(saved.card), *cards.outcome(saved))


@briefings.command("edit")
@click.argument("name")
@click.option("--cron", help="When it goes out.")
@revision_option
@_briefing
def edit_briefing(invocation: Invocation, /, name: str, as_json: bool, **fields: Any) -> None:
    """Change a briefing. An empty value takes a setting away."""
    from vedette.operations.manage.briefings import change_briefing
    from vedette.operations.manage.inputs import BriefingChange

    with managing(invocation) as (project, asker):
        saved = change_briefing(project, asker, name, BriefingChange.of(given(fields)))
    show(as_json, saved.card, cards.briefing_line(saved.card), *cards.outcome(saved))


@briefings.command("remove")
@_removal
def drop_briefing(invocation: Invocation, name: str, revision: str | None, as_json: bool) -> None:
    """Remove a briefing. Its past editions stay."""
    from vedette.operations.manage.briefings import remove_briefing

    with managing(invocation) as (project, asker):
        removed(name, remove_briefing(project, asker, name, revision), as_json)


def _with_secrets(fields: dict[str, Any]) -> dict[str, Any]:
    asked = [name for name in ("url", "token", "password") if fields[name] == "-"]
    return given(fields) | {name: click.prompt(name.capitalize(), hide_input=True, err=True) for name in asked}
