"""Sends that no consumer would carry out, because what they belong to has left the config."""

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import ActionKind, Stage
from vedette.core.text import plural
from vedette.db.leases import Condition
from vedette.db.tables import action_items, actions, editions, evaluations, workflow_effects, workflow_runs


def is_parked(config: Config) -> Condition:
    return _missing(config).is_not(None)


def why_parked(connection: sa.Connection, config: Config, among: Condition) -> list[str]:
    each = sa.select(_missing(config).label("missing")).select_from(actions).where(among).subquery()
    counting = sa.select(each.c.missing, sa.func.count().label("total")).where(each.c.missing.is_not(None))
    return [
        f"{plural(row.total, 'send')} cannot be queued: the {row.missing} is no longer in the config. "
        "Put it back, name it under `renamed_from:` if it has a new name, or use `vedette resolve` with --drop."
        for row in connection.execute(counting.group_by(each.c.missing).order_by(each.c.missing))
    ]


def _missing(config: Config) -> sa.ColumnElement[str]:
    """Such as "watch `news`", or null."""

    def gone(kind: str, name: sa.Column[str], names: list[str], owners: sa.Select[str]) -> sa.ScalarSelect[str]:
        is_any_left = sa.func.count(sa.case((name.in_(names), 1))) > 0
        said = sa.case((~is_any_left, f"{kind} `" + sa.func.min(name) + "`"))
        return owners.with_only_columns(said).correlate(actions).scalar_subquery()

    watches = sa.select(evaluations.c.watch).join_from(action_items, evaluations)
    watches = watches.where(action_items.c.action_id == actions.c.id, action_items.c.briefing == "")
    briefings = sa.select(editions.c.briefing).where(editions.c.id == actions.c.edition_id)
    workflows = sa.select(workflow_runs.c.workflow).join_from(workflow_effects, workflow_runs)
    workflows = workflows.where(workflow_effects.c.action_id == actions.c.id)
    has_no_consumer = (actions.c.kind == ActionKind.NOTICE) & sa.literal(not config.names_in(Stage.NOTICES))
    missing = sa.func.coalesce(
        sa.case(
            (actions.c.destination.not_in(["", *config.destinations]), "destination `" + actions.c.destination + "`")
        ),
        gone("watch", evaluations.c.watch, list(config.watches), watches),
        gone("briefing", editions.c.briefing, list(config.briefings), briefings),
        gone("workflow", workflow_runs.c.workflow, list(config.workflows), workflows),
        sa.case((has_no_consumer, "`operator`")),
    )
    return sa.case((actions.c.turn.is_(None), missing))  # what a member removes takes its sends with it
