"""Messages to destinations. Their own consumers send them, with the rates, retries and doubts of any alert."""

from collections.abc import Collection, Sequence

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import ActionKind
from vedette.db.leases import Condition
from vedette.db.tables import Row, actions, workflow_effects, workflow_runs
from vedette.workflows.context import Context
from vedette.workflows.ledger import enter


def queue_messages(
    connection: sa.Connection, context: Context, destinations: Sequence[str], message: dict[str, str]
) -> list[Row]:
    """`message` has a subject and a text."""
    item = context.scope["item"]
    about = {"watch": context.scope["watch"], "change": context.scope["change"], "step": context.path}
    about |= {"object": {name: item[name] for name in ("id", "title", "url")}, "seen_at": stamp(context.project.now())}
    return [enter(connection, context.part(name), message, name, **about)[0] for name in destinations]


def is_message_of(workflows: Collection[str]) -> Condition:
    of_workflows = sa.exists().where(
        workflow_effects.c.action_id == actions.c.id,
        workflow_effects.c.run_id == workflow_runs.c.id,
        workflow_runs.c.workflow.in_(workflows),
    )
    return (actions.c.kind == ActionKind.MESSAGE) & of_workflows
