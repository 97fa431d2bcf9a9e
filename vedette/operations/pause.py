"""`pause` and `resume`, for a watch, a source or one address."""

from dataclasses import dataclass

import sqlalchemy as sa

from vedette.config.address_credentials import shown_address
from vedette.config.values import suggest
from vedette.core.domain import EvaluationStatus, PollStatus, StopCause
from vedette.core.errors import NotFound
from vedette.core.names import is_members
from vedette.core.text import clean_text, index_key, one_line
from vedette.db import activity
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import LIVE, evaluations, polls
from vedette.db.tables import stops as stop_rows
from vedette.db.turns import of_config
from vedette.evaluators.evaluations import skip_pending
from vedette.operations.access import acting, working_for
from vedette.operations.audit_log import About, Actor
from vedette.operations.manage.limits import count_reading
from vedette.operations.names import require_known
from vedette.stops import state as stops
from vedette.users.views import View

Subject = dict[str, str]  # a `watch`, or a `source` and perhaps a `scope`
_SKIPPED = "The watch had stopped, and was resumed without the changes that waited."


@dataclass(frozen=True)
class Resumed:
    stops: int
    waiting: int  # changes that are judged now
    skipped: int
    still_paused: int  # polls that something else holds


def pause(project: Project, actor: Actor, name: str, why: str | None, *, only_watch: bool = False) -> bool:
    """False if it was paused already. `only_watch` spares a source of the same name."""
    reason = f"A person paused it: {one_line(clean_text(why), 500)}" if why else "A person paused it."
    view = acting(project, actor)
    project, subjects, now = working_for(view), _subjects(view, name), view.now()
    subjects = [each for each in subjects if "watch" in each or not only_watch]
    with project.write() as connection:
        paused = [stops.stop(connection, project.config, StopCause.PAUSE, reason, now, **each) for each in subjects]
        stops.align_polls(connection, project.config, now)
        actor.record(connection, project, f"Paused `{subjects[0].get('scope', name)}`.", _about(subjects, name))
    return any(paused)


def resume(project: Project, actor: Actor, name: str, *, skips_waiting: bool = False) -> Resumed:
    view = acting(project, actor)
    project, subjects, shown, name = working_for(view), _subjects(view, name), name, view.stored(name)
    count_reading(view)  # it polls at once, so pausing and resuming would otherwise get round the shortest interval
    config, now = project.config, project.now()
    with project.write() as connection:
        stops.hold_stops(connection)
        of_polls = _any_of(polls, [each for each in subjects if "source" in each])
        last = stops.last_to_judge(connection, name)
        waiting = sa.and_(
            evaluations.c.watch == name,
            evaluations.c.status == EvaluationStatus.PENDING,
            evaluations.c.backfill_id == LIVE,
            sa.false() if last is None else evaluations.c.id > last,
        )
        changes = connection.execute(sa.select(sa.func.count()).where(waiting)).scalar_one()
        if skips_waiting:
            skip_pending(connection, waiting, _SKIPPED, now)
            activity.mark_marts_stale(connection, now)
        gone = polls.c.status == PollStatus.STOPPED
        again = {"status": PollStatus.ACTIVE, "due_at": now, "due_reason": "resumed", "attempts": 0, "denials": 0}
        revived = connection.execute(polls.update().where(of_polls, gone).values(again)).rowcount
        ended = stops.end_stops(connection, config, _any_of(stop_rows, subjects), now, by_hand=True)
        paused = sa.select(sa.func.count()).where(of_polls, polls.c.status == PollStatus.PAUSED)
        still_paused = connection.execute(paused).scalar_one()
        held = " It is not polled while its source, or every watch of it, has stopped." * bool(still_paused)
        actor.record(connection, project, f"Resumed `{subjects[0].get('scope', name)}`.{held}", _about(subjects, shown))
    skipped_changes = changes if skips_waiting else 0
    return Resumed(max(len(ended), revived), changes - skipped_changes, skipped_changes, still_paused)


def _subjects(project: View, name: str) -> list[Subject]:
    """A watch and a source may have one name, and two sources one address. All are meant."""
    config = project.config
    if project.member or (is_members(name) and name in config.watches):  # its source may be another's too
        require_known("watch", name, config.watches)
        return [{"watch": project.stored(name)}]
    named = [{kind: name} for kind, known in (("watch", config.watches), ("source", config.sources)) if name in known]
    if named and not is_members(name):
        return named
    scope = index_key(clean_text(shown_address(name, project.file.secrets) if "://" in name else name))
    found = sa.select(polls.c.source).where(polls.c.scope == scope, polls.c.status != PollStatus.PARKED)
    with project.database.read() as connection:
        rows = connection.execute(found.where(of_config(polls, config))).all()
    if scope and rows:
        return [{"source": row.source, "scope": scope} for row in rows]
    hint = suggest(name, [*config.watches, *config.sources])
    raise NotFound(f"There is no watch, source or polled address `{scope}`. {hint}")


def _about(subjects: list[Subject], name: str) -> About | None:
    """A name that is no watch's may be an address with credentials."""
    return About(watches=name) if "watch" in subjects[0] else None


def _any_of(table: sa.Table, subjects: list[Subject]) -> Condition:
    return sa.or_(sa.false(), *(sa.and_(*(table.c[key] == value for key, value in s.items())) for s in subjects))
