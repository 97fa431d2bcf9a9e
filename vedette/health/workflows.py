"""The runs that have failed or are stuck."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import SHORT_ID, ActionKind, ActionState, RunStatus, Stage
from vedette.core.problem import LASTING_FAILURES, LISTED_ONE_BY_ONE, Problem
from vedette.core.text import plural
from vedette.db.leases import Condition
from vedette.db.tables import actions, workflow_effects, workflow_runs

_RUN = workflow_runs.c
_CHOICES = "`vedette runs continue {id}`, `restart` or `cancel`"
# Whoever starts a run for something other than a match also answers for its failure.
_STUCK: dict[str, tuple[Condition, str]] = {
    "quarantined": (_RUN.status == RunStatus.QUARANTINED, f"quarantined until {_CHOICES}"),
    "failed": ((_RUN.status == RunStatus.FAILED) & _RUN.evaluation_id.is_not(None), f"failed, until {_CHOICES}"),
    "retrying": (_RUN.due_at.is_not(None) & _RUN.last_error.is_not(None), "to be retried"),
}


def workflow_problems(connection: sa.Connection) -> Iterator[Problem]:
    for kind, (is_stuck, outlook) in _STUCK.items():
        totals = sa.select(_RUN.workflow, sa.func.count(), sa.func.max(_RUN.id), sa.func.max(_RUN.attempts))
        stuck: Sequence[Any] = connection.execute(totals.where(is_stuck).group_by(_RUN.workflow)).all()
        for name, total, latest, attempts in sorted(stuck):
            run = connection.execute(workflow_runs.select().where(_RUN.id == latest)).one()
            said = f"{plural(total, 'run')} {outlook.format(id=run.key[:SHORT_ID])}"
            message = f"{said}. Latest, about `{run.label}`: {run.last_error or run.reason}"
            is_lasting = kind != "retrying" or attempts >= LASTING_FAILURES
            yield Problem(Stage.WORKFLOWS, name, kind, total, message, run.key, is_lasting=is_lasting)
    yield from _of_effects(connection)


def _of_effects(connection: sa.Connection) -> Iterator[Problem]:
    is_unsent = (actions.c.kind == ActionKind.MESSAGE) & actions.c.state.in_([ActionState.PENDING, ActionState.DEAD])
    troubled = (
        sa.select(_RUN.workflow, _RUN.label, workflow_effects.c.step)
        .add_columns(*actions.c["dedupe_key", "destination", "state", "attempts", "last_error"])
        .select_from(actions.join(workflow_effects).join(workflow_runs, _RUN.id == workflow_effects.c.run_id))
        .order_by(actions.c.id.desc())
        .limit(LISTED_ONE_BY_ONE)
    )
    for row in connection.execute(troubled.where(actions.c.state == ActionState.UNKNOWN)):
        message = (
            f"It is unknown whether the step {row.step} about `{row.label}` took effect. {row.last_error} "
            f"Look, then run `vedette resolve {row.dedupe_key[:SHORT_ID]}` with --sent, --resend or --drop."
        )
        yield Problem(Stage.WORKFLOWS, row.workflow, "unknown", 1, message, row.dedupe_key)
    for row in connection.execute(
        troubled.where(is_unsent, actions.c.last_error.is_not(None), _RUN.ended_at.is_(None))
    ):
        is_dead = row.state == ActionState.DEAD
        outlook = f"dead until `vedette retry {row.destination}`" if is_dead else "unsent, to be retried"
        message = f"The message about `{row.label}` to {row.destination} is {outlook}. {row.last_error}"
        is_lasting = is_dead or row.attempts >= LASTING_FAILURES
        yield Problem(Stage.WORKFLOWS, row.workflow, "unsent", 1, message, row.dedupe_key, row.destination, is_lasting)
