"""The decisions that wait for a person, and those that were made."""

from typing import TypedDict

import sqlalchemy as sa

from vedette.core.domain import ActionState, RunStatus
from vedette.core.names import is_members
from vedette.db.project import Project
from vedette.db.tables import actions, approvals, holds, polls, workflow_runs
from vedette.db.tallies import SENDS, counts_of
from vedette.db.turns import of_config
from vedette.db.windows import capped_count
from vedette.holds.report import Held, held_floods, is_waiting
from vedette.ledger.actions import AWAITS_RECAP
from vedette.operations.overview import LISTED, StuckSend, sends_in
from vedette.operations.past_decisions import PastDecision, past_decisions
from vedette.workflows.report import ApprovalReport, RunReport, describe_run, is_pending, pending_approvals


class WaitingDecisions(TypedDict):
    held: list[Held]
    approvals: list[ApprovalReport]
    unknown: list[StuckSend]
    unknown_at: dict[str, int]  # by destination
    to_be_listed: set[str]  # the unknown sends that a recap will list
    revisions: dict[str, int]  # of the quarantined runs
    quarantined: list[RunReport]
    made: list[PastDecision]


def waiting_decisions(project: Project) -> WaitingDecisions:
    with project.database.read() as connection:
        unknown, made = sends_in(connection, project, ActionState.UNKNOWN), past_decisions(connection, project, LISTED)
        held, by_destination = held_floods(connection, project), counts_of(connection, SENDS)
        shown = actions.c.dedupe_key.in_([send["dedupe_key"] for send in unknown])
        to_be_listed = set[str](connection.scalars(sa.select(actions.c.dedupe_key).where(shown, AWAITS_RECAP)))
        quarantined = workflow_runs.select().filter_by(status=RunStatus.QUARANTINED)
        runs = connection.execute(quarantined.order_by(workflow_runs.c.id.desc()).limit(LISTED)).all()
    return {
        "held": held,
        "approvals": pending_approvals(project, LISTED),
        "unknown": unknown,
        "unknown_at": {
            name: states[ActionState.UNKNOWN].total
            for name, states in sorted(by_destination.items())
            if ActionState.UNKNOWN in states and not is_members(name)
        },
        "to_be_listed": to_be_listed,
        "revisions": {run.key: run.revision or 0 for run in runs},
        "quarantined": [describe_run(run) for run in runs],
        "made": made,
    }


def count_waiting(connection: sa.Connection, project: Project) -> int:
    queries = [
        sa.select(holds.c.id).join(polls).where(is_waiting(project.now()), of_config(polls, project.config)),
        sa.select(actions.c.id).where(actions.c.state == ActionState.UNKNOWN, of_config(actions, project.config)),
        sa.select(approvals.c.id).where(is_pending(project)),
        sa.select(workflow_runs.c.id).where(workflow_runs.c.status == RunStatus.QUARANTINED),
    ]
    return sum(capped_count(connection, query) for query in queries)
