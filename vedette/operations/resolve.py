"""`resolve`: a person's decisions about sends that are unknown or dead, and about held floods."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import stamp
from vedette.core.domain import SHORT_ID, ActionKind, ActionState
from vedette.core.errors import NotFound, UsageError
from vedette.core.names import short_name
from vedette.core.text import plural
from vedette.db import activity
from vedette.db.leases import Condition, is_leased
from vedette.db.project import Project
from vedette.db.rows import is_named
from vedette.db.tables import Row, action_attempts, actions, evaluations, holds
from vedette.db.turns import of_config
from vedette.evaluators.evaluations import IS_HELD
from vedette.holds.report import is_waiting
from vedette.holds.state import judge_held, skip_held
from vedette.ledger.actions import STUCK, Resolution, resolve_by_hand
from vedette.ledger.parked import is_parked, why_parked
from vedette.operations.access import acting, working_for
from vedette.operations.audit_log import About, Actor
from vedette.operations.names import require_known

_SUMMARIES = {"sent": "Confirmed as arrived", "resend": "Queued again", "drop": "Dropped"}
_WITHOUT_PAYLOAD = [column for column in actions.c if column.name != "payload"]
Choice = Literal["judge", "skip"]
_CHOICES = {"judge": "To be judged", "skip": "Skipped"}


@dataclass
class Resolved:
    ids: list[str] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)  # why the others were left as they are


def resolve(
    project: Project, actor: Actor, ids: Sequence[str], resolution: Resolution, shown_at: datetime | None = None
) -> Resolved:
    """One that cannot be resolved stops no other. One that was tried after `shown_at` is left, since that is news."""
    project = working_for(acting(project, actor))
    resolved, now = Resolved(), project.now()
    with project.write() as connection:
        found = []
        for start in ids:
            try:
                found.append(find_action(connection, project.config, start, "alert"))
            except UsageError as error:
                if actor.member:
                    raise
                resolved.refused.append(str(error))
        tried_at = _last_try(shown_at, now).label("tried_at")
        named = sa.select(*_WITHOUT_PAYLOAD, _is_open(project, now).label("is_open"), tried_at)
        named = named.where(actions.c.id.in_(found)).order_by(actions.c.id).with_for_update(of=actions)
        sends = connection.execute(named).all()
        resolved.refused += [_what_happened(send) for send in sends if send.tried_at or not send.is_open]
        fresh = [send.id for send in sends if send.is_open and not send.tried_at]
        _settle(connection, project, actions.c.id.in_(fresh), resolution, actor, resolved)
    return resolved


def resolve_all(
    project: Project,
    actor: Actor,
    destination: str | None,
    resolution: Resolution,
    shown_at: datetime | None = None,
    *,
    only_unknown: bool = False,
) -> Resolved:
    """A dead send is known not to have arrived, so it is not marked as sent. A dead step is its run's to retry."""
    view = acting(project, actor)
    project, resolved, now = working_for(view, destination), Resolved(), project.now()
    is_dead = actions.c.state == ActionState.DEAD
    chosen = (
        of_config(actions, project.config) & _is_open(project, now) & ~(is_dead & (actions.c.kind == ActionKind.STEP))
    )
    chosen &= (actions.c.state == ActionState.UNKNOWN) if only_unknown or resolution == "sent" else sa.true()
    with project.write() as connection:
        if destination is not None:
            is_its = actions.c.destination == view.stored(destination)
            if not connection.scalar(sa.select(sa.exists().where(is_its))):
                require_known("destination", destination, view.config.destinations)
            chosen &= is_its
        is_seen = _last_try(shown_at, now).is_(None)
        if connection.scalar(sa.select(sa.exists().where(chosen, ~is_seen))):
            resolved.refused.append("Sends that were tried after this page was shown were left. Load it again.")
        _settle(connection, project, chosen & is_seen, resolution, actor, resolved)
    return resolved


def find_action(connection: sa.Connection, config: Config, start: str, kind: str) -> int:
    matching = sa.select(actions.c.id).where(is_named(actions.c.dedupe_key, start), of_config(actions, config))
    ids: list[int] = list(connection.scalars(matching.limit(2)))
    if not ids and not config.member and connection.scalar(sa.select(sa.exists().where(is_named(holds.c.key, start)))):
        raise UsageError(f"`{start}` names held changes. Use `vedette resolve` with --judge or --skip.")
    if len(ids) != 1:
        raise NotFound(f"There is no single {kind} `{start}`. `vedette status` lists what is stuck.")
    return ids[0]


def _is_open(project: Project, now: datetime) -> Condition:
    """What waits for a destination that has gone would otherwise be stuck for good."""
    is_unsent = actions.c.state.in_([ActionState.PENDING, ActionState.STARTED]) & ~is_leased(actions, now)
    has_gone = actions.c.destination.not_in(["", *project.config.destinations])
    return actions.c.state.in_(STUCK) | (is_unsent & has_gone)


def _last_try(shown_at: datetime | None, now: datetime) -> sa.ScalarSelect[datetime]:
    """Null unless the send was tried after the person looked."""
    moment = sa.func.coalesce(action_attempts.c.finished_at, action_attempts.c.started_at)
    tries = sa.select(sa.func.max(moment)).where(action_attempts.c.action_id == actions.c.id)
    is_later = (moment > shown_at) & (moment <= now) if shown_at else sa.false()
    return tries.where(is_later, action_attempts.c.is_recap.is_(None)).scalar_subquery()


def _what_happened(send: Row) -> str:
    name, story = f"The alert {send.dedupe_key[:SHORT_ID]}", f" {send.receipt}" * bool(send.receipt)
    if send.is_open:
        return (
            f"{name} was tried at {stamp(send.tried_at)}, after this page was shown.{story} It is {send.state} now. "
            f"{send.last_error or ''} Nothing was changed. Load the page again to decide about it."
        )
    return f"{name} is {send.state}.{story} Only an unknown or dead one needs resolving."


def _settle(
    connection: sa.Connection, project: Project, chosen: Condition, resolution: Resolution, actor: Actor, into: Resolved
) -> None:
    now = project.now()
    if resolution == "resend":
        into.refused += why_parked(connection, project.config, chosen)
        chosen &= ~is_parked(project.config)
    went_to = sa.select(actions.c.destination).where(chosen, actions.c.destination != "").distinct()
    to: list[str] = sorted(connection.scalars(went_to))
    into.ids += resolve_by_hand(connection, chosen, resolution, actor.stored_name, now)
    if into.ids:
        activity.mark_marts_stale(connection, now)
        what = f"the send `{into.ids[0][:SHORT_ID]}`" if len(into.ids) == 1 else plural(len(into.ids), "send")
        summary = f"{_SUMMARIES[resolution]}: {what}{_named(' to ', to)}."
        about: About = {"destinations": short_name(to[0])} if to and len(into.ids) > 1 else {"send": into.ids[0]}
        actor.record(connection, project, " ".join([summary, *into.refused]), about)


@dataclass
class Decided:
    ids: list[str] = field(default_factory=list)
    changes: int = 0
    refused: list[str] = field(default_factory=list)


def decide_holds(project: Project, actor: Actor, ids: Sequence[str] | None, choice: Choice) -> Decided:
    """Without ids, about all that wait."""
    project = working_for(acting(project, actor))
    decided, now, own = Decided(), project.now(), of_config(evaluations, project.config)
    holds_theirs = sa.exists().where(evaluations.c.hold_id == holds.c.id, IS_HELD, own)
    reason = f"It was held with a flood of changes, and {actor.stored_name} skipped them."
    watches: list[str] = []
    with project.write() as connection:
        keys = sa.select(holds.c.key).where(is_waiting(now), holds_theirs).order_by(holds.c.id)
        for wanted in connection.scalars(keys).all() if ids is None else ids:
            named = holds.select().where(is_named(holds.c.key, wanted), holds_theirs if actor.member else sa.true())
            found = connection.execute(named.with_for_update(key_share=True)).all()
            if actor.member and not found:
                raise NotFound("None of your changes is held under that id.")
            if len(found) != 1:
                decided.refused.append(f"No held changes have the id `{wanted}`. `vedette status` shows their ids.")
                continue
            waiting = sa.select(evaluations.c.watch).where(evaluations.c.hold_id == found[0].id, IS_HELD, own)
            watches += connection.scalars(waiting.distinct())
            if choice == "judge":
                changes = judge_held(connection, project.config, found[0].id, now, own)
            else:
                changes = skip_held(connection, found[0].id, reason, now, own)
            if changes:
                decided.ids.append(found[0].key)
                decided.changes += changes
            else:
                since = f"They were {found[0].decision} already" if found[0].decision else "None waits any longer"
                decided.refused.append(f"Nothing is held under `{wanted[:SHORT_ID]}`. {since}.")
        activity.mark_marts_stale(connection, now)
        if decided.ids:
            summary = f"{_CHOICES[choice]}: {plural(decided.changes, 'held change')}{_named(' of ', watches)}."
            actor.record(connection, project, summary, {"watches": short_name(min(watches, default=""))})
    return decided


def _named(lead: str, names: Sequence[str]) -> str:
    return lead * bool(names) + ", ".join(f"`{name}`" for name in sorted(set(names)))
