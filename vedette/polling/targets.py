"""Gives each target its poll: those that the config names, and the pages that a sitemap lists."""

import itertools
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.domain import RANKS, PollStatus, Stage
from vedette.core.text import digest
from vedette.db.tables import Row, polls
from vedette.db.updates import update_many
from vedette.db.wakeups import announce
from vedette.sources.base import FoundPage
from vedette.sources.settings import Target

_NOT_OF_A_POLL = {"title", "renamed_from", "urls", "urls_from", "hold_above", "happened_at", "asset"}
_KNOWN = sa.select(*polls.c["id", "source", "scope", "status", "settings_digest", "found", "lastmod"])
_PARKED: dict[str, Any] = {"status": PollStatus.PARKED, "due_at": None}

Columns = dict[str, Any]


class Found(StrEnum):
    """How a sitemap has a page."""

    OLD = "old"  # it was there when the watching began
    NEW = "new"  # it came later, so its first poll is news
    MISSING = "missing"  # the latest complete reading lacked it


def schedule_targets(connection: sa.Connection, file: ConfigFile, now: datetime) -> None:
    """For a config that is put in force."""
    stored: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in connection.execute(_KNOWN.where(polls.c.turn.is_(None))):
        stored[row.source][row.scope] = row
    new, edited = [], []
    for name, source in file.config.sources.items():
        columns_of, named = _columns_of(file, name), file.targets[name]
        is_listed = [scope for scope, poll in stored[name].items() if poll.found and poll.status != PollStatus.PARKED]
        found = filter(None, (source.found_target(scope) for scope in is_listed if scope not in named))
        for target in itertools.chain(named.values(), found):
            poll, own = stored[name].pop(target.scope, None), columns_of(target)
            if poll is None:
                new.append(own | _due(now, "first poll"))
                continue
            how = None if target.scope in named else poll.found
            if (poll.settings_digest, poll.found) != (own["settings_digest"], how) or poll.status == PollStatus.PARKED:
                edited.append(
                    own | _due(now, "config edit") | {"id": poll.id, "state_rule": None, "denials": 0, "found": how}
                )
    left = [poll for by_scope in stored.values() for poll in by_scope.values() if poll.status != PollStatus.PARKED]
    if new:
        connection.execute(polls.insert(), _hosts_in_turn(new))
    update_many(connection, polls, [*edited, *({"id": poll.id} | _PARKED for poll in left)])


def schedule_found(
    connection: sa.Connection, file: ConfigFile, sitemap: Row, pages: Mapping[str, FoundPage], *, is_complete: bool
) -> None:
    """They are due from when the sitemap's poll was, so that the same pass takes them."""
    name, due_at = sitemap.source, sitemap.due_at
    source, columns_of = file.config.sources[name], _columns_of(file, name)
    stored = {row.scope: row for row in connection.execute(_KNOWN.where(polls.c.source == name))}
    new, changed = [], []
    for scope, page in pages.items():
        poll, target = stored.pop(scope, None), source.found_target(scope)
        if target is None or scope in file.targets[name]:
            continue
        was_old = poll and poll.found == Found.OLD  # an edit may have parked it before it was first read
        listed = {"found": Found.NEW if page.is_new and not was_old else Found.OLD, "lastmod": page.lastmod}
        if poll is None:
            new.append(columns_of(target) | listed | _due(due_at, "found in the sitemap"))
        elif poll.status == PollStatus.PARKED:
            changed.append({"id": poll.id} | columns_of(target) | listed | _due(due_at, "found in the sitemap"))
        elif page.lastmod != poll.lastmod or poll.found == Found.MISSING:
            # A page that has never been read keeps what it was.
            listed["found"] = listed["found"] if poll.found == Found.MISSING else poll.found
            is_due = poll.status == PollStatus.ACTIVE and page.lastmod != poll.lastmod
            changed.append({"id": poll.id} | listed | (_due(due_at, "the sitemap's lastmod") if is_due else {}))
    for poll in stored.values():
        if is_complete and poll.found and poll.status != PollStatus.PARKED:
            changed.append({"id": poll.id} | (_PARKED if poll.found == Found.MISSING else {"found": Found.MISSING}))
    if new:
        connection.execute(polls.insert(), new)
    if changed:
        # One that is being written is left for the next reading, since waiting for it could deadlock.
        locking = sa.select(polls.c.id).where(polls.c.source == name, polls.c.lease_token.is_(None))
        free: set[int] = set(connection.scalars(locking.with_for_update(skip_locked=True, key_share=True)))
        update_many(connection, polls, [columns for columns in changed if columns["id"] in free])
    if new or changed:
        announce(connection, Stage.MIRROR)


def _columns_of(file: ConfigFile, name: str) -> Callable[[Target], Columns]:
    source = file.config.sources[name]
    settings = [source.model_dump(mode="json", exclude=_NOT_OF_A_POLL), source.cron and file.config.timezone]
    return lambda target: {
        "source": name,
        "scope": target.scope,
        "host": target.host,
        "settings_digest": digest([settings[0], target, settings[1]]),
        "rank": RANKS[source.priority],
    }


def _due(at: datetime, reason: str) -> Columns:
    return {"status": PollStatus.ACTIVE, "due_at": at, "scheduled_at": None, "due_reason": reason}


def _hosts_in_turn(rows: list[Columns]) -> list[Columns]:
    """A host gets one poll at a time, so each claim would have to skip a long run of one host's polls."""
    turns: dict[str | None, Iterator[int]] = defaultdict(itertools.count)
    return sorted(rows, key=lambda row: next(turns[row["host"]]))
