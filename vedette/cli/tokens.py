"""`token create`, `list` and `revoke`."""

from dataclasses import asdict

import click

from vedette.cli.context import Invocation, actor, json_option, show
from vedette.core.clock import stamp
from vedette.core.domain import Role
from vedette.core.text import plural


@click.group()
def token() -> None:
    """Let people and programs in to the inbox, the API and MCP. Once a token exists, every visitor needs one."""


@token.command()
@click.argument("user")
@click.option(
    "--role",
    type=click.Choice([role.value for role in Role], case_sensitive=False),
    default=Role.MEMBER.value,
    show_default=True,
    help="An admin can do everything. A member has watches of their own. A viewer reads the config's.",
)
@json_option
@click.pass_obj
def create(invocation: Invocation, user: str, role: str, as_json: bool) -> None:
    """Make a token for USER, and print it once. Only its hash is stored."""
    from vedette.operations.tokens import create_token, list_tokens

    with invocation.open() as project:
        secret, made = create_token(project, actor(), user, Role(role))
        has_admin = any(each.role == Role.ADMIN and not each.revoked_at for each in list_tokens(project, actor()))
    show(as_json, {"token": secret, **asdict(made)}, secret)
    if not as_json:
        click.echo(f"This is the {role} token of {user}, with the id {made.id}. It is not shown again.", err=True)
        if not has_admin:
            click.echo("The inbox now asks everyone for a token. Make your own with `--role admin`.", err=True)


@token.command("list")
@json_option
@click.pass_obj
def list_all(invocation: Invocation, as_json: bool) -> None:
    """List the tokens, with those of the config and those that are revoked. Their secrets are not shown."""
    from vedette.operations.tokens import list_tokens

    with invocation.look() as project:
        found = list_tokens(project, actor())
    width = max((len(each.user) for each in found), default=0)
    lines = [
        f"{each.id or '-':12}  {each.user:{width}}  {each.role:6}  "
        + (f"made {stamp(each.created_at)}" if each.created_at else "in the config")
        + (f", revoked {stamp(each.revoked_at)}" if each.revoked_at else "")
        for each in found
    ]
    show(as_json, found, *lines or ["There are no tokens. `vedette token create USER` makes one."])


@token.command()
@click.argument("wanted", metavar="USER|ID")
@json_option
@click.pass_obj
def revoke(invocation: Invocation, wanted: str, as_json: bool) -> None:
    """Revoke all of a user's tokens, or one by its id. Their sessions end at once, and their watches go on."""
    from vedette.operations.tokens import revoke_tokens

    with invocation.open() as project:
        revoked = revoke_tokens(project, actor(), wanted)
    said = f"Revoked {plural(len(revoked), 'token')} of {revoked[0].user}." if revoked else "It was revoked already."
    members = {each.user for each in revoked if each.role == Role.MEMBER}
    notes = [f"Their watches go on. `vedette watches --user {user}` lists them." for user in members]
    show(as_json, {"revoked": revoked}, said, *notes)
