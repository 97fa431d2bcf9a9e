"""What one member may have and ask for. Requests are counted in the memory of the process that serves them."""

import math
import threading
from collections import defaultdict, deque
from datetime import datetime, timedelta
from typing import Literal

from vedette.core.errors import BadField, OverLimit
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.operations.audit_log import Actor
from vedette.operations.manage.store import Edit, Settings
from vedette.operations.manage.wording import duration_text, validated
from vedette.sources.registry import AnySource
from vedette.users.views import View

_PERIODS = {"a minute": timedelta(minutes=1), "an hour": timedelta(hours=1)}
_latest: dict[tuple[object, ...], deque[datetime]] = defaultdict(deque)  # by project, member and kind
_counting = threading.Lock()


def count_request(project: Project, actor: Actor) -> None:
    """For each request to the inbox, the API or MCP."""
    _count(project, actor.member, "request", project.config.members.requests_per_minute, "a minute")


def count_reading(view: View) -> None:
    _count(view, view.member, "preview", view.config.members.previews_per_hour, "an hour", ", new watches included")


def count_test_send(view: View) -> None:
    _count(view, view.member, "test message", view.config.members.test_sends_per_hour, "an hour")


def require_room(edit: Edit, section: Literal["watches", "destinations", "briefings"]) -> None:
    """For one more."""
    config = edit.view.config
    most, added = getattr(config.members, f"max_{section}"), sum(path[0] == section for path in edit.changes)
    if edit.view.member and len(getattr(config, section)) + added >= most:
        raise OverLimit(f"You have reached your limit of {most:,} {section}. Remove one, or ask an admin to raise it.")


def within_limits(view: View, source: Settings) -> Settings:
    """The settings of a member's source, with what they left out filled in to suit the limits."""
    if not view.member:
        return source
    shortest = view.config.members.min_every
    if validated(AnySource, source).interval < shortest:
        if "every" in source:
            raise BadField("every", f"Your limit is one look every {duration_text(shortest)}. Give that, or longer.")
        source = source | {"every": duration_text(shortest)}
    return source


def _count(project: Project, member: str | None, what: str, most: int, period: str, more: str = "") -> None:
    if member is None:
        return
    now, span = project.now(), _PERIODS[period]
    with _counting:
        times = _latest[project.file.path, member, what]
        while times and not now - span < times[0] <= now:
            times.popleft()
        if len(times) < most:
            times.append(now)
            return
        wait = math.ceil((times[-most] + span - now).total_seconds()) if most else None
    remedy = f"Try again in {plural(wait, 'second')}." if wait else "Ask an admin to raise it."
    raise OverLimit(f"You have reached your limit of {plural(most, what)} {period}{more}. {remedy}", wait)
