"""`preview`, `add`, `watches`, `edit` and `remove`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

import click

from vedette.cli.context import Invocation, actor, finish, json_option, show
from vedette.cli.setup import report_checks
from vedette.cli.spending import has_terminal
from vedette.cli.text import cards
from vedette.core.errors import Unreadable, UsageError

if TYPE_CHECKING:
    from vedette.db.project import Project
    from vedette.operations.audit_log import Actor

Command = TypeVar("Command", bound=Callable[..., Any])


def options(*each: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(each):
            command = option(command)
        return command

    return decorate


@contextmanager
def managing(invocation: Invocation) -> Iterator[tuple[Project, Actor]]:
    """There need be no config yet. An operation that edits it also puts it in force."""
    from vedette.db.project import open_read_only
    from vedette.operations.manage.file_store import config_at

    with open_read_only(config_at(invocation.config_path), invocation.clock) as project:
        yield project, replace(actor(), has_shell=True)


def given(fields: dict[str, Any]) -> dict[str, Any]:
    """The options that were used."""
    return {name: value for name, value in fields.items() if value not in (None, ())}


revision_option = click.option("--revision", help="Refuse if it was edited since `--json` gave this revision.")
title_option = click.option("--title", help="Free text that names it to people.")
notify_option = click.option(
    "--notify", multiple=True, help="A destination's name, or a webhook's address. May be repeated."
)
_what = options(
    click.option("--where", help="A CEL rule that runs before the judge."),
    click.option("--select", help="Watch the part of a page that this CSS selector matches."),
    click.option("--key", help="For files or a JSON list: the field of ids.  [default: id, or as proposed]"),
)
_address = options(
    click.argument("url"),
    click.argument("condition", required=False),
    click.option(
        "--type",
        type=click.Choice(["feed", "page", "rest", "github", "notion"]),
        help="The source's type. `rest` is a JSON list, and `feed` also finds a page's feed.  [default: from URL]",
    ),
    click.option("--records", help="For a JSON list: its path, such as data.items.  [default: the largest list]"),
    _what,
)
_how = options(
    title_option,
    notify_option,
    click.option("--every", help="How often to poll, such as 5m."),
    click.option(
        "--alert",
        type=click.Choice(["every_change", "on_becoming_true", "once"]),
        help="Which matches of one item alert.",
    ),
    click.option("--stop-after", metavar="N", help="Stop after so many matches."),
    click.option("--stop-at", metavar="TIME", help="Stop at this time, such as 2027-03-31."),
    click.option("--stop-when", metavar="RULE", help="Stop once this CEL rule holds for a change."),
)


@click.command()
@_address
@json_option
@click.pass_obj
def preview(invocation: Invocation, /, as_json: bool, **fields: Any) -> None:
    """Show what `add` would watch, with a page's likely parts and feeds. It saves nothing.

    The rule is tried on every item, and CONDITION on up to three, which is billed.
    """
    from vedette.operations.manage.inputs import Address
    from vedette.operations.manage.preview import preview

    with managing(invocation) as (project, asker):
        found = preview(project, asker, Address.of(fields))
    show(
        as_json, found, *cards.preview_lines(found), cards.passing(found, "fetched"), *filter(None, [found.rule_error])
    )
    finish(not found.rule_error)


@click.command()
@_address
@click.option("--name", help="The watch's name.  [default: from the address]")
@_how
@click.option("--file", help="The included file to write to.  [default: the config itself]")
@click.option(
    "--try/--no-try",
    "tries",
    default=None,
    help="Try CONDITION on up to three items first, which is billed.  [default: in a terminal]",
)
@json_option
@click.pass_obj
def add(invocation: Invocation, /, tries: bool | None, as_json: bool, **fields: Any) -> None:
    """Add a watch to the config, and take its silent baseline.

    URL is the address of a page, a feed, a JSON list, a GitHub repository or item, or a Notion database.
    It may also be a path or glob of exports, or the name of a source in the config.
    CONDITION says in plain words what matters.
    """
    from vedette.operations.check.result import CheckResult
    from vedette.operations.manage.addresses import name_for, web_address
    from vedette.operations.manage.inputs import NewWatch
    from vedette.operations.manage.watches import create_watch

    new = NewWatch.of({"stop": _stop(fields) or None, **fields})
    with managing(invocation) as (project, asker):
        try:
            saved = create_watch(project, asker, new, tries_condition=has_terminal() if tries is None else tries)
        except Unreadable as error:
            results = [
                CheckResult(
                    "source", name_for(web_address(new.url) or new.url), False, error.reason, ["Nothing was saved."]
                )
            ]
        else:
            results = cards.checks_of(saved)
    report_checks(results, as_json)


@click.command()
@click.argument("watch", required=False)
@click.option("--user", help="This member's watches, in place of the config's.")
@json_option
@click.pass_obj
def watches(invocation: Invocation, watch: str | None, user: str | None, as_json: bool) -> None:
    """List the watches, or show one: what is watched, how often, where alerts go and how it is doing."""
    from vedette.core.domain import Role
    from vedette.operations.manage.cards import get_watch, list_watches

    reader = replace(actor(user), role=Role.MEMBER) if user else actor()
    with invocation.look() as project:
        found = [get_watch(project, reader, watch)] if watch else list_watches(project, reader)
    text = "\n\n".join("\n".join(cards.watch_lines(each, project.config.timezone)) for each in found)
    show(as_json, found[0] if watch else found, text or "Nothing is watched yet. `vedette add` adds a watch.")


@click.command()
@click.argument("watch")
@click.option("--url", help="Another address to watch.")
@click.option("--condition", help="What matters, in plain words.")
@_what
@_how
@revision_option
@json_option
@click.pass_obj
def edit(invocation: Invocation, /, watch: str, as_json: bool, **fields: Any) -> None:
    """Change a watch in the config, keeping its comments. An empty value, as in --where '', takes a setting away.

    The edit alerts nobody about old items.
    """
    from dataclasses import asdict

    from vedette.operations.manage.cards import get_watch
    from vedette.operations.manage.inputs import WatchChange
    from vedette.operations.manage.watches import change_watch

    stop, change = _stop(fields), given(fields)
    with managing(invocation) as (project, asker):
        old = get_watch(project, asker, watch).stop
        if not stop and not change.keys() - {"revision"}:
            raise UsageError("Say what to change, such as --condition or --every. `vedette edit --help` lists it all.")
        change |= {"stop": (asdict(old) if old else {}) | stop} if stop else {}
        saved = change_watch(project, asker, watch, WatchChange.of(change))
    show(as_json, saved.card, *cards.watch_lines(saved.card, project.config.timezone), *cards.outcome(saved))


@click.command()
@click.argument("watch")
@revision_option
@json_option
@click.pass_obj
def remove(invocation: Invocation, watch: str, revision: str | None, as_json: bool) -> None:
    """Remove a watch, and its source if that is a plain one with no other use. Their history stays.

    A member's watch is USER/NAME.
    """
    from vedette.operations.manage.watches import remove_watch

    with managing(invocation) as (project, asker):
        removed(watch, remove_watch(project, asker, watch, revision), as_json)


def removed(name: str, notes: list[str], as_json: bool) -> None:
    show(as_json, {"removed": name, "notes": notes}, f"Removed {name}.", *notes)


def _stop(fields: dict[str, Any]) -> dict[str, Any]:
    """Takes its options out of the fields."""
    names = {"after_matches": "stop_after", "at": "stop_at", "when": "stop_when"}
    return {key: value or None for key, name in names.items() if (value := fields.pop(name)) is not None}
