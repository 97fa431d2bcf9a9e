"""`mcp`."""

import os
import sys
from contextlib import closing, redirect_stdout

import click

from vedette.cli.context import Invocation, actor

TOKEN_VARIABLE = "VEDETTE_TOKEN"
_NO_TOKEN = f"The token in {TOKEN_VARIABLE} is wrong or revoked. `vedette token create` makes one."


@click.command()
@click.pass_obj
def mcp(invocation: Invocation) -> None:
    """Serve an assistant by MCP on standard input and output. It polls nothing: run `up` or `worker` beside it.

    It acts as you, or as the user whose token is in VEDETTE_TOKEN. It watches only web addresses, and approves nothing.
    """
    import anyio

    from vedette.operations.tokens import holder_of
    from vedette.users.tokens import digest_of
    from vedette.web.callers import Caller, admit
    from vedette.web.inbox.state import Inbox
    from vedette.web.mcp.server import serve_stdio

    with redirect_stdout(sys.stderr), invocation.open() as project:  # a plugin may print as it is imported
        file = project.file
    token = os.environ.get(TOKEN_VARIABLE)

    def caller() -> Caller:
        project = inbox.current()
        return admit(
            inbox, project, actor() if token is None else holder_of(project, digest_of(token.strip())), _NO_TOKEN
        )

    with closing(Inbox(file, invocation.clock, is_exposed=False, dagster_url=None)) as inbox:
        caller()  # a wrong token ends it before the protocol begins
        anyio.run(serve_stdio, caller)
