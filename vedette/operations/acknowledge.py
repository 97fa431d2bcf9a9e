"""A person's word that a problem which nothing can mend has been seen."""

import sqlalchemy as sa

from vedette.core.problem import Problem
from vedette.core.text import plural
from vedette.db import activity
from vedette.db.database import upsert
from vedette.db.project import Project
from vedette.db.tables import acknowledgements, polls
from vedette.db.tables.operations import field_names
from vedette.health.problems import find_problems, problems_in
from vedette.health.unknown_fields import UnknownField, stored_unknown_fields
from vedette.mirror.seen_fields import FieldNames, Tree, keep_names
from vedette.operations.access import acting
from vedette.operations.audit_log import Actor
from vedette.operations.names import require_known
from vedette.polling.alarms import end_alarms
from vedette.polling.emptiness import believe_emptiness
from vedette.users.views import View


def acknowledge(project: Project, actor: Actor, name: str | None) -> list[Problem]:
    """Ends the alarms, doubted listings and unknown fields of one source or watch, or of all, and gives them."""
    project = acting(project, actor)
    config, now = project.config, project.now()
    require_known("source or watch", name, [*config.sources, *config.watches])
    if project.member:
        return _for_member(project, actor, name)
    with project.write() as connection:
        ended = [
            each for each in problems_in(connection, project) if each.can_be_acknowledged and name in (None, each.name)
        ]
        sources = [name] if name else list(config.sources)
        end_alarms(connection, sources, now)
        believe_emptiness(connection, sources, now)
        for unknown in stored_unknown_fields(connection, project):
            if name in (None, unknown.mention.name):
                _count_as_seen(connection, unknown)
        if ended:
            activity.mark_marts_stale(connection, now)
        actor.record(connection, project, _summary(ended, name))
    return ended


def _for_member(view: View, actor: Actor, name: str | None) -> list[Problem]:
    """Others may watch the same source, so they end in this member's sight alone."""
    ended = [each for each in find_problems(view) if each.can_be_acknowledged and name in (None, each.name)]
    with view.own.write() as connection:
        for each in ended:
            adding = upsert(connection, acknowledgements).values(member=view.member, problem=each.digest)
            connection.execute(adding.on_conflict_do_nothing())
        actor.record(connection, view, _summary(ended, name))
    return ended


def _summary(ended: list[Problem], name: str | None) -> str:
    return f"Acknowledged {plural(len(ended), 'problem')}{f' of `{name}`' * bool(name)}."


def _count_as_seen(connection: sa.Connection, unknown: UnknownField) -> None:
    tree: Tree = {}
    for name in reversed(unknown.path):
        tree = {name: tree}
    noted = sa.select(polls.c.id).join_from(field_names, polls).where(polls.c.source == unknown.mention.sources[0])
    seen = FieldNames(records=tree) if unknown.mention.is_of_record else FieldNames(items=tree)
    keep_names(connection, connection.execute(noted.order_by(polls.c.id).limit(1)).scalar_one(), None, seen)
