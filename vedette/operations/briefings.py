"""Sends a briefing now, or shows what it would say."""

import re
from datetime import timedelta

from vedette.briefings.draft import edition_of_period, next_edition
from vedette.briefings.periods import INSTANT, Period
from vedette.briefings.stage import add_edition, send_edition
from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.destinations.base import Payload
from vedette.operations.access import acting, working_for
from vedette.operations.audit_log import Actor
from vedette.operations.names import require_known
from vedette.operations.times import moment

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_FIRST_YEAR = 1900


def brief_now(project: Project, actor: Actor, name: str) -> int:
    """Makes and sends an extra edition, and gives its id. The schedule stays as it is."""
    view = acting(project, actor)
    require_known("briefing", name, view.config.briefings)
    project, name = working_for(view, name), view.stored(name)
    with project.write() as connection:
        edition_id = add_edition(connection, project, name)
        actor.record(connection, project, f"Asked for an extra edition of `{name}`.", {"briefings": name})
    send_edition(project, name, edition_id)
    return edition_id


def preview_briefing(project: Project, name: str, first: str | None = None, last: str | None = None) -> Payload:
    """The next edition, or one of the period between two times as a person types them. A last day is included."""
    require_known("briefing", name, project.config.briefings)
    if first is None:
        if last is not None:
            raise UsageError("A period needs its start too, such as `--from 2027-01-01`.")
        return next_edition(project, name)
    zone, now = project.config.timezone, project.now()
    since, until = moment(first, zone, now), now + INSTANT
    if last is not None and (end := moment(last, zone, now)) < now:
        # Never beyond the present: what has not happened yet would read as a fall.
        until = min(until, end + timedelta(days=bool(_DAY.fullmatch(last.strip()))))
    if since >= until or since.year < _FIRST_YEAR:
        raise UsageError(f"The period must start in {_FIRST_YEAR} or later, and before both its end and the present.")
    return edition_of_period(project, name, Period.between(since, until))
