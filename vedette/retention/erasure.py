"""What expiry and `forget` both do to a kind of row."""

from typing import Any

import sqlalchemy as sa

from vedette.db.erased import Erased
from vedette.db.leases import Condition
from vedette.db.tables import (
    action_attempts,
    actions,
    approvals,
    board_claims,
    checkpoints,
    object_versions,
    workflow_effects,
    workflow_runs,
    workflow_values,
)


def replaced(why: Erased, *columns: sa.Column[Any]) -> dict[str, Any]:
    """A null stays, since it says that there was no error, or no verdict."""
    return {column.name: sa.case((column.is_not(None), why.label)) for column in columns}


def blank_versions(connection: sa.Connection, which: Condition, why: Erased) -> None:
    connection.execute(object_versions.update().where(which).values(**why.content, raw=None, erased=why))


def blank_replies(connection: sa.Connection, which: Condition, why: Erased) -> None:
    """Of actions. A receiver may echo what it was sent."""
    attempts = action_attempts.update().where(action_attempts.c.action_id.in_(sa.select(actions.c.id).where(which)))
    connection.execute(attempts.values(replaced(why, action_attempts.c.detail)))
    connection.execute(actions.update().where(which).values(replaced(why, actions.c.receipt, actions.c.last_error)))


def blank_runs(connection: sa.Connection, which: Condition, why: Erased) -> None:
    """Of workflow runs that have ended. An agent's messages are among their values."""
    runs = sa.select(workflow_runs.c.id).where(which)
    effects = actions.c.id.in_(sa.select(workflow_effects.c.action_id).where(workflow_effects.c.run_id.in_(runs)))
    request: dict[str, Any] = {"question": why.label, "value": None, "will_do": []}
    blank_replies(connection, effects, why)
    for statement in (
        actions.update().where(effects).values(payload={}, erased=why),
        workflow_values.delete().where(workflow_values.c.run_id.in_(runs)),
        board_claims.update()
        .where(board_claims.c.run_id.in_(runs), board_claims.c.ended_at.is_not(None))
        .values(replaced(why, board_claims.c.label, board_claims.c.reason)),
        checkpoints.update().where(checkpoints.c.run_id.in_(runs)).values(state=None),
        approvals.update()
        .where(approvals.c.run_id.in_(runs))
        .values(request=request, edited_value=None, **replaced(why, approvals.c.comment)),
        workflow_runs.update()
        .where(which)
        .values(label=why.label, result_hash=None, erased=why)
        .values(replaced(why, workflow_runs.c.reason, workflow_runs.c.last_error)),
    ):
        connection.execute(statement)
