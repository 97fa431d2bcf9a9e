"""The alerts, briefings and notices that have not arrived, and the workflows' runs that are stuck."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import OPERATOR, SHORT_ID, ActionKind, ActionState, RunStatus, Stage
from vedette.core.problem import LASTING_FAILURES, LATE_AFTER, LISTED_ONE_BY_ONE, NOTHING_RUNS, Problem
from vedette.core.text import plural
from vedette.db.leases import Condition, is_leased
from vedette.db.project import Project
from vedette.db.tables import (
    Row,
    action_items,
    actions,
    editions,
    evaluations,
    objects,
    workflow_effects,
    workflow_runs,
)
from vedette.db.turns import of_config

_UNSENT = [ActionState.PENDING, ActionState.STARTED, ActionState.UNKNOWN, ActionState.DEAD]
_RUN = workflow_runs.c
_CHOICES = "`vedette runs continue {id}`, `restart` or `cancel`"
# Whoever starts a run for something other than a match also answers for its failure.
_STUCK: dict[str, tuple[Condition, str]] = {
    "quarantined": (_RUN.status == RunStatus.QUARANTINED, f"quarantined until {_CHOICES}"),
    "failed": ((_RUN.status == RunStatus.FAILED) & _RUN.evaluation_id.is_not(None), f"failed, until {_CHOICES}"),
    "retrying": (_RUN.due_at.is_not(None) & _RUN.last_error.is_not(None), "to be retried"),
}


def send_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    now, destinations = project.now(), list(project.config.destinations)
    # A started action whose worker has died is in doubt until it is claimed again.
    is_abandoned = (actions.c.state == ActionState.STARTED) & ~is_leased(actions, now)
    is_late = (actions.c.state == ActionState.PENDING) & (actions.c.due_at <= now - LATE_AFTER)
    has_failed = actions.c.last_error.is_not(None) | is_abandoned
    group = (evaluations.c.watch, editions.c.briefing, actions.c.destination, actions.c.state)
    is_alerted = (action_items.c.action_id == actions.c.id) & actions.c.edition_id.is_(None)
    troubled = (
        sa.select(*group)
        .select_from(
            actions.outerjoin(editions).outerjoin(action_items, is_alerted).outerjoin(evaluations).outerjoin(objects)
        )
        .where(actions.c.state.in_(_UNSENT), actions.c.kind.not_in([ActionKind.MESSAGE, ActionKind.STEP]))
        .where(has_failed | is_late | actions.c.destination.not_in(destinations), of_config(actions, project.config))
    )
    totals = troubled.add_columns(sa.func.count().label("total"), sa.func.max(actions.c.attempts).label("attempts"))
    totals = totals.add_columns(sa.func.min(actions.c.created_at).label("since"))
    shown = actions.c["id", "kind", "dedupe_key", "last_error", "due_at"]
    each = troubled.add_columns(*shown, sa.func.count().label("matches"))
    each = each.add_columns(sa.func.min(objects.c.external_id).label("external_id")).group_by(*group, *shown)
    for kind in connection.execute(totals.group_by(*group).order_by(*group)).all():
        own = each.where(*(column == getattr(kind, column.name) for column in group))
        latest = own.order_by(actions.c.last_error.is_(None), actions.c.id.desc()).limit(LISTED_ONE_BY_ONE)
        if not (rows := connection.execute(latest).all()):
            continue  # they went out just now
        if kind.destination not in destinations:
            yield _stranded(rows[0], kind)
        elif kind.state == ActionState.UNKNOWN:
            yield from _unknown(rows, kind)
        else:
            yield _unsent(rows[0], kind)


def _stranded(latest: Row, totals: Row) -> Problem:
    message = (
        f"{_counted(latest, totals)} cannot be sent, since {latest.destination} is no longer in the config. "
        f"Put it back, name it in another destination's `renamed_from`, or run "
        f"`vedette resolve {latest.dedupe_key[:SHORT_ID]} --drop`."
    )
    kind = latest.state if latest.state in (ActionState.DEAD, ActionState.UNKNOWN) else "unsent"
    return Problem(*_owner(latest), kind, totals.total, message, latest.dedupe_key, latest.destination)


def _unsent(latest: Row, totals: Row) -> Problem:
    is_dead = latest.state == ActionState.DEAD
    if latest.state == ActionState.PENDING and not latest.last_error:
        message = f"{_counted(latest, totals)} waiting since {stamp(totals.since)}. {NOTHING_RUNS}"
        return Problem(*_owner(latest), "overdue", totals.total, message, None, latest.destination, is_lasting=False)
    outlook = f"dead until `vedette retry {latest.destination}`" if is_dead else "unsent, to be retried"
    message = (
        f"{_counted(latest, totals)} {outlook}. "
        f"Latest, {latest.dedupe_key[:SHORT_ID]}: {latest.last_error or 'The process stopped while sending.'}"
        + f" {_will_be_listed(latest)}"
        * bool(is_dead and latest.due_at)
    )
    is_lasting = is_dead or totals.attempts >= LASTING_FAILURES
    kind = "dead" if is_dead else "unsent"
    return Problem(*_owner(latest), kind, totals.total, message, latest.dedupe_key, latest.destination, is_lasting)


def _unknown(rows: Sequence[Row], totals: Row) -> Iterator[Problem]:
    def is_lasting(row: Row) -> bool:
        return row.due_at is None or totals.attempts >= LASTING_FAILURES

    for row in rows:
        about = f" about `{row.external_id}`" * bool(row.watch) + f" and {row.matches - 1:,} more" * (row.matches > 1)
        remedy = f"Look there, then run `vedette resolve {row.dedupe_key[:SHORT_ID]}` with --sent, --resend or --drop."
        message = (
            f"It is unknown whether the {row.kind}{about} reached {row.destination}. {row.last_error} "
            f"{_will_be_listed(row) if row.due_at else remedy}"
        )
        yield Problem(*_owner(row), "unknown", row.matches, message, row.dedupe_key, row.destination, is_lasting(row))
    if (more := totals.total - sum(row.matches for row in rows)) > 0:
        message = f"And {more:,} more; `vedette alerts` has their ids."
        yield Problem(*_owner(rows[0]), "unknown", more, message, None, rows[0].destination, is_lasting(rows[-1]))


def _counted(latest: Row, totals: Row) -> str:
    return f"{plural(totals.total, 'alert' if latest.watch else latest.kind)} to {latest.destination}"


def _will_be_listed(action: Row) -> str:
    return f"It will be listed in one message once {action.destination} is back."


def _owner(action: Row) -> tuple[Stage, str]:
    if action.briefing:
        return Stage.BRIEFINGS, action.briefing
    return (Stage.ALERTS, action.watch) if action.watch else (Stage.NOTICES, OPERATOR)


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
