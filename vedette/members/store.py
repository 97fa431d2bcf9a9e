"""Saves and removes a member's entries, in the caller's `project.write()`. Running processes follow at its commit.

Names are the member's own short ones. Limits, roles and the audit log are the caller's.
"""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.briefings.schedule import IS_UPCOMING, plan_edition
from vedette.config.load import ConfigFile
from vedette.config.member_entries import Parsed, Settings, file_with, parse_entry
from vedette.config.watches import WatchConfig
from vedette.core.domain import ActionState
from vedette.core.errors import BadField, Conflict, NotFound, StaleEdit
from vedette.core.names import full_name, short_name
from vedette.db.database import upsert
from vedette.db.members import MemberEntry, entries_of, entry_of, find_entry
from vedette.db.project import Project
from vedette.db.sealing import seal
from vedette.db.tables import actions, cooldowns, editions, evaluations, installation, member_checks, member_entries
from vedette.evaluators.evaluations import retry_evaluations, retry_with_new_condition, take_back
from vedette.evaluators.wordings import keep_wordings
from vedette.ledger.actions import retry_unsent
from vedette.members import retirement
from vedette.members.sources import name_source, subscribe
from vedette.queues.cooldowns import cooldown_key
from vedette.stops.state import end_edited_stops, hold_stops

Owned = Literal["watches", "destinations", "briefings"]
_KINDS = {"watches": "watch", "destinations": "destination", "briefings": "briefing"}


def lock_members(connection: sa.Connection) -> None:
    """Until this transaction ends, no other edits a member's entry. Take it before counting what a member has."""
    revision = installation.c.members_revision
    connection.execute(installation.update().values(members_revision=sa.func.coalesce(revision, 0) + 1))
    hold_stops(connection)  # before any row, as the workers take it


def put_entry(
    connection: sa.Connection,
    project: Project,
    user: str,
    section: Owned,
    name: str,
    settings: Settings,
    revision: str | None = None,
) -> MemberEntry:
    """Without `revision` the name must be free, and with it the entry must be unchanged since.

    A watch has its source's settings under `source`. Its silent baseline is the next poll, which is made due.
    """
    if not re.fullmatch(r"\w{1,64}", name, re.ASCII):
        raise BadField("name", "A name is up to 64 letters (a-z), digits and _. Put free text in the title.")
    lock_members(connection)
    file, full, now = project.file, full_name(user, name), project.now()
    old = _current(connection, project, user, section, name, revision) if revision else None
    if old is None and find_entry(connection, file, section, full):
        raise Conflict(f"You have a {_KINDS[section]} `{name}` already. Choose another name.")
    source = name_source(file, user, settings) if section == "watches" else None
    parsed = parse_entry(file.config, user, section, settings, source.name if source else "")
    _require(connection, "notify", "destinations", getattr(parsed.entry, "notify", []))
    _require(connection, "watches", "watches", getattr(parsed.entry, "watches", None) or [])

    is_secret = section == "destinations" or (source and source.is_private)
    columns: dict[str, Any] = {"settings": None if is_secret else dict(settings), "updated_at": now}
    columns |= {"sealed": seal(file, dict(settings)) if is_secret else None, "edition": secrets.token_hex(8)}
    if isinstance(parsed.entry, WatchConfig):
        columns |= _of_watch(parsed.entry, file.config.timezone)
    adding = upsert(connection, member_entries).values(
        section=section, name=full, member=user, created_at=now, **columns
    )
    connection.execute(adding.on_conflict_do_update(index_elements=["name", "section"], set_=columns))

    if source:
        _follow_watch(connection, project, user, full, parsed, is_edit=old is not None)
        subscribe(connection, file, user, full, source, old.settings.get("source") if old else None, now)
    elif section == "briefings":
        plan_edition(connection, file_with(file, user, {(section, full): parsed}).config, full, now)
    else:  # the edit may be what mends it
        connection.execute(cooldowns.delete().filter_by(key=cooldown_key(full), demanded=False))
        is_waiting = (actions.c.state == ActionState.PENDING) & (actions.c.destination == full)
        retry_unsent(connection, is_waiting & actions.c.last_error.is_not(None), now)
    connection.execute(member_checks.update().filter_by(member=user).values(signs=""))  # who hears may have changed
    created_at, reads = old.created_at if old else now, source.name if source else None
    return MemberEntry(section, name, full, dict(settings), columns["edition"], created_at, now, reads, parsed, None)


def remove_entry(
    connection: sa.Connection, project: Project, user: str, section: Owned, name: str, revision: str | None = None
) -> list[str]:
    """Nothing more is sent for it, and its name is as good as new. A destination that is in use is refused.

    A watch leaves the briefings that name it. Gives those that had no other, and so were removed with it.
    """
    lock_members(connection)
    old = _current(connection, project, user, section, name, revision)
    key = "notify" if section == "destinations" else section
    others = entries_of(connection, project.file, user, None if section == "destinations" else "briefings")
    users = [each for each in others if name in _listed(each.settings.get(key))]
    if users and section == "destinations":
        names = ", ".join(f"the {_KINDS[each.section]} `{each.name}`" for each in users)
        raise Conflict(f"`{name}` is used by {names}. Take it out there first.")
    emptied = []
    for briefing in users:
        if left := [each for each in _listed(briefing.settings[key]) if each != name]:
            put_entry(
                connection,
                project,
                user,
                "briefings",
                briefing.name,
                briefing.settings | {key: left},
                briefing.revision,
            )
        else:
            remove_entry(connection, project, user, "briefings", briefing.name)
            emptied.append(briefing.name)
    connection.execute(member_entries.delete().filter_by(section=section, name=old.full_name))
    retirement.retire(connection, section, old.full_name, project.now())
    return emptied


def follow_timezone(connection: sa.Connection, file: ConfigFile, now: datetime) -> None:
    """As a config is put in force. Members' schedules and stop dates are in its time zone."""
    zone, entry = file.config.timezone, member_entries.c
    elsewhere = sa.select(editions.c.briefing).where(
        IS_UPCOMING, ~editions.c.schedule.endswith(f" {zone}", autoescape=True)
    )
    is_timed = entry.stops_at.is_not(None) | ((entry.section == "briefings") & entry.name.in_(elsewhere))
    for row in connection.execute(member_entries.select().where(is_timed)).all():
        if (parsed := entry_of(file, row).parsed) is None:
            continue
        if not isinstance(parsed.entry, WatchConfig):
            alone = file_with(file, row.member, {("briefings", row.name): parsed})
            plan_edition(connection, alone.config, row.name, now)
        elif (stops_at := _of_watch(parsed.entry, zone)["stops_at"]) != row.stops_at:
            connection.execute(member_entries.update().filter_by(id=row.id).values(stops_at=stops_at))


def _current(
    connection: sa.Connection, project: Project, user: str, section: Owned, name: str, revision: str | None
) -> MemberEntry:
    if (entry := find_entry(connection, project.file, section, full_name(user, name))) is None:
        raise NotFound(f"You have no {_KINDS[section]} `{name}`.")
    if revision not in (None, entry.revision):
        raise StaleEdit(f"`{name}` was changed after you last saw it. Read it again, then repeat your change.")
    return entry


def _require(connection: sa.Connection, field: str, section: Owned, names: Sequence[str]) -> None:
    if names:
        stored = sa.select(member_entries.c.name).filter_by(section=section).where(member_entries.c.name.in_(names))
        if missing := set(names) - set(connection.scalars(stored)):
            raise BadField(field, f"You have no {_KINDS[section]} `{short_name(min(missing))}`. Add it first.")


def _of_watch(watch: WatchConfig, timezone: str) -> dict[str, str | bool | datetime | None]:
    at = watch.stop.at
    return {
        "reads": watch.source[0],
        "has_condition": watch.condition is not None,
        "is_ordered": watch.alert != "every_change",
        "stops_at": at and at.replace(tzinfo=at.tzinfo or ZoneInfo(timezone)),
    }


def _follow_watch(
    connection: sa.Connection, project: Project, user: str, name: str, parsed: Parsed, *, is_edit: bool
) -> None:
    """What an edit of the config does for a watch of its own."""
    alone, now = file_with(project.file, user, {("watches", name): parsed}), project.now()
    if is_edit:
        end_edited_stops(connection, alone.config, now)
        take_back(connection, name)
        retry_evaluations(connection, evaluations.c.watch == name, now)  # the edit may be what mends it
        retry_with_new_condition(connection, name, alone.config.watches[name], now)
    keep_wordings(connection, alone)


def _listed(names: Any) -> list[str]:
    return [str(name) for name in (names if isinstance(names, list) else [names] if names else [])]
