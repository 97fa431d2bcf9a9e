"""Tells members, in their own chat and mail, when a watch of theirs breaks and when it has recovered.

A member's account of health takes dozens of queries. So a few queries for all members find the signs of trouble, and
only those whose signs have changed are looked into.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import ActionKind, ActionState, EvaluationStatus, PollStatus
from vedette.core.problem import LASTING_FAILURES
from vedette.core.text import digest
from vedette.db.database import upsert
from vedette.db.project import Project
from vedette.db.tables import actions, editions, evaluations, holds, member_checks, polls, subscriptions
from vedette.db.tables.judging import IS_TROUBLED
from vedette.db.tables.operations import alarms
from vedette.db.turns import takes_turns
from vedette.evaluators.evaluations import waits_for_budget
from vedette.polling.alarms import is_open

_AT_ONCE = 200  # the others come in the next round, so that notices go out meanwhile
_UNSENT = [ActionState.PENDING, ActionState.UNKNOWN, ActionState.DEAD]


def members_with_news(connection: sa.Connection, project: Project) -> dict[str, str | None]:
    """Each with their present signs, or None if they have no trouble left."""
    found: dict[str, list[str]] = defaultdict(list)
    for kind, query in enumerate(_signs(project.now())):
        for member, *sign in connection.execute(query.distinct()):
            found[str(member)].append(f"{kind} {sign}")
    signs = {member: digest(sorted(each))[:16] for member, each in found.items()}
    known = {row.member: row.signs for row in connection.execute(member_checks.select())}
    changed = (member for member in sorted({*signs, *known}) if signs.get(member) != known.get(member))
    return {member: signs.get(member) for member in islice(changed, _AT_ONCE)}


def note_signs(connection: sa.Connection, member: str, signs: str | None) -> None:
    if signs is None:
        connection.execute(member_checks.delete().filter_by(member=member))
        return
    noting = upsert(connection, member_checks).values(member=member, signs=signs)
    connection.execute(noting.on_conflict_do_update(index_elements=["member"], set_={"signs": signs}))


def _signs(now: datetime) -> Iterator[sa.Select[*tuple[Any, ...]]]:
    """Each row is a member, and all that decides whether one of their problems lasts."""
    is_subscribed = (subscriptions.c.source == polls.c.source) & subscriptions.c.ended_at.is_(None)
    of_polls = sa.select(subscriptions.c.member, subscriptions.c.watch).join_from(polls, subscriptions, is_subscribed)
    is_noted = polls.c.last_error.is_not(None) | polls.c.alarm.is_not(None) | polls.c.warnings.is_not(None)
    failures = sa.case((subscriptions.c.first_run_id.is_(None), subscriptions.c.failures), else_=polls.c.attempts)
    failing = of_polls.add_columns(polls.c.status, failures >= LASTING_FAILURES, failures > 0)
    yield failing.where(is_noted, polls.c.last_error.is_not(None), polls.c.status != PollStatus.PARKED)
    yield of_polls.add_columns(alarms.c.raised_at).join(alarms, alarms.c.poll_id == polls.c.id).where(is_open(now))

    own = evaluations.c
    of_changes = sa.select(own.turn, own.watch).where(takes_turns(evaluations))
    yield of_changes.add_columns(own.stage, own.status, own.outages >= LASTING_FAILURES).where(IS_TROUBLED)
    yield of_changes.where(waits_for_budget(now))
    held = of_changes.add_columns(own.hold_id).join_from(evaluations, holds, holds.c.id == own.hold_id)
    yield held.where(own.status == EvaluationStatus.HELD, holds.c.held_at.is_not(None))

    unsent = sa.select(*actions.c["turn", "destination", "state"], actions.c.attempts >= LASTING_FAILURES)
    has_failed = actions.c.state.in_(_UNSENT) & actions.c.last_error.is_not(None)
    yield unsent.where(takes_turns(actions), has_failed, actions.c.kind != ActionKind.NOTICE)
    is_unwritten = editions.c.due_at.is_not(None) & editions.c.last_error.is_not(None)
    yield sa.select(editions.c.turn, editions.c.briefing).where(takes_turns(editions), is_unwritten)
