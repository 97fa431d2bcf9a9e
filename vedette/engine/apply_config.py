"""Makes one config the one in force. Nothing here deletes data."""

from datetime import datetime

import sqlalchemy as sa

from vedette.boards.schedule import wake_boards
from vedette.briefings.schedule import plan_edition
from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.core.domain import PollStatus
from vedette.core.errors import ConfigSuperseded
from vedette.db import activity
from vedette.db.config_in_force import MOVED, digest_in_force
from vedette.db.leases import Condition
from vedette.db.renames import carry_renamed
from vedette.db.tables import installation, objects, polls, rhythms
from vedette.evaluators.evaluations import queue_objects, rerank, retry_with_new_condition, wake_for_budget
from vedette.members.store import follow_timezone
from vedette.polling.addresses import carry_over_addresses
from vedette.polling.targets import schedule_targets
from vedette.queues.cooldowns import carry_cooldowns, end_own_cooldowns
from vedette.stops.state import end_edited_stops, end_stops_of_mended_polls
from vedette.users.tokens import refuse_taken_names


def put_in_force(connection: sa.Connection, file: ConfigFile, now: datetime) -> None:
    if connection.dialect.name == "postgresql":
        # It waits for the transactions under the old config, and later ones wait for it: see `require_in_force`.
        connection.exec_driver_sql(f"LOCK TABLE {installation.name} IN EXCLUSIVE MODE")
    if (in_force := digest_in_force(connection) or "") == file.digest:
        return  # another process that started at the same time has done it
    if in_force.startswith(MOVED):
        raise ConfigSuperseded
    refuse_taken_names(connection, file.config.inbox.tokens)
    connection.execute(installation.update().values(config_digest=file.digest, config_applied_at=now))
    carry_renamed(connection, file)
    carry_cooldowns(connection, file.config.destinations, now)
    carry_over_addresses(connection, file)
    schedule_targets(connection, file, now)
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
    follow_timezone(connection, file, now)
    wake_boards(connection, file.config.boards, now)
    wake_for_budget(connection, now)  # the edit may have raised a budget
    end_own_cooldowns(connection)  # the edit may be what mends a model or a destination
    activity.mark_marts_stale(connection, now)


def _present_objects(watch: WatchConfig) -> Condition:
    polled = sa.exists().where(
        polls.c.source == objects.c.source, polls.c.scope == objects.c.scope, polls.c.status != PollStatus.PARKED
    )
    absence = objects.c["deleted_at", "forgotten_at", "is_unpolled"]
    return sa.and_(objects.c.source.in_(watch.source), *(column.is_(None) for column in absence), polled)
