"""Makes one config the one in force. Nothing here deletes data."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.boards.schedule import wake_boards
from vedette.briefings.schedule import plan_edition
from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.core.domain import RANKS, PollStatus
from vedette.core.errors import ConfigSuperseded
from vedette.core.text import digest
from vedette.db import activity
from vedette.db.config_in_force import MOVED, digest_in_force
from vedette.db.leases import Condition
from vedette.db.renames import carry_renamed
from vedette.db.tables import installation, objects, polls, rhythms
from vedette.evaluators.evaluations import queue_objects, rerank, retry_with_new_condition, wake_for_budget
from vedette.polling.addresses import carry_over_addresses
from vedette.queues.cooldowns import carry_cooldowns, end_own_cooldowns
from vedette.stops.state import end_edited_stops, end_stops_of_mended_polls


def put_in_force(connection: sa.Connection, file: ConfigFile, now: datetime) -> None:
    if connection.dialect.name == "postgresql":
        # It waits for the transactions under the old config, and later ones wait for it: see `require_in_force`.
        connection.exec_driver_sql(f"LOCK TABLE {installation.name} IN EXCLUSIVE MODE")
    if (in_force := digest_in_force(connection) or "") == file.digest:
        return  # another process that started at the same time has done it
    if in_force.startswith(MOVED):
        raise ConfigSuperseded
    connection.execute(installation.update().values(config_digest=file.digest, config_applied_at=now))
    carry_renamed(connection, file)
    carry_cooldowns(connection, file.config.destinations, now)
    carry_over_addresses(connection, file)
    _schedule_polls(connection, file, now)
    end_stops_of_mended_polls(connection, now)
    end_edited_stops(connection, file.config, now)
    connection.execute(rhythms.update().values(fitted_at=None))
    for name, watch in file.config.watches.items():
        rerank(connection, name, watch)
        retry_with_new_condition(connection, name, watch, now)
        if watch.existing == "judge":
            queue_objects(connection, name, watch, _present_objects(watch), now)
    for name in file.config.briefings:
        plan_edition(connection, file.config, name, now)
    wake_boards(connection, file.config.boards, now)
    wake_for_budget(connection, now)  # the edit may have raised a budget
    end_own_cooldowns(connection)  # the edit may be what mends a model or a destination
    activity.mark_marts_stale(connection, now)


def _schedule_polls(connection: sa.Connection, file: ConfigFile, now: datetime) -> None:
    known = sa.select(polls.c.id, polls.c.source, polls.c.scope, polls.c.status, polls.c.settings_digest)
    stored = {(row.source, row.scope): row for row in connection.execute(known)}
    new, edited = [], []
    for name, source in file.config.sources.items():
        settings = source.model_dump(mode="json", exclude={"title", "renamed_from", "urls", "urls_from", "hold_above"})
        for scope, target in file.targets[name].items():
            settings_digest = digest([settings, target, source.cron and file.config.timezone])
            own = {"host": target.host, "settings_digest": settings_digest, "rank": RANKS[source.priority]}
            poll = stored.pop((name, scope), None)
            if poll is None:
                new.append({"source": name, "scope": scope, **own})
            elif poll.settings_digest != settings_digest or poll.status == PollStatus.PARKED:
                edited.append({"poll_id": poll.id, **own})
    removed = [{"poll_id": poll.id} for poll in stored.values() if poll.status != PollStatus.PARKED]

    due = {"status": PollStatus.ACTIVE, "due_at": now, "scheduled_at": None}
    update = polls.update().where(polls.c.id == sa.bindparam("poll_id"))
    if new:
        connection.execute(polls.insert().values(due_reason="first poll", **due), _hosts_in_turn(new))
    if edited:
        connection.execute(update.values(due_reason="config edit", state_rule=None, denials=0, **due), edited)
    if removed:
        connection.execute(update.values(status=PollStatus.PARKED, due_at=None), removed)


def _hosts_in_turn(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """A host gets one poll at a time, so each claim would have to skip a long run of one host's polls."""
    turns: dict[str | None, Iterator[int]] = defaultdict(itertools.count)
    return sorted(rows, key=lambda row: next(turns[row["host"]]))


def _present_objects(watch: WatchConfig) -> Condition:
    polled = sa.exists().where(
        polls.c.source == objects.c.source, polls.c.scope == objects.c.scope, polls.c.status != PollStatus.PARKED
    )
    return (
        objects.c.source.in_(watch.source) & objects.c.deleted_at.is_(None) & objects.c.forgotten_at.is_(None) & polled
    )
