"""Gives each watch of a member its source. Those that read a public address in the same way get the same one."""

from dataclasses import dataclass
from datetime import datetime
from typing import cast

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.config.member_entries import Parsed, Settings, is_private, parse_entry
from vedette.config.watches import WatchConfig
from vedette.core.domain import PollStatus, Stage
from vedette.core.names import PRIVATE, RENDERED, SHARED
from vedette.core.text import digest
from vedette.db.database import upsert
from vedette.db.sealing import keyed_digest, seal
from vedette.db.tables import member_entries, polls, subscriptions
from vedette.db.wakeups import announce
from vedette.evaluators.rules.fields import RuleFields
from vedette.polling.subscribers import IS_SUBSCRIBED, NEW_WATCH, end_subscriptions, follow_subscribers
from vedette.sources.settings import SourceConfig
from vedette.stops.state import align_member_polls


@dataclass(frozen=True)
class NamedSource:
    name: str
    settings: Settings
    parsed: Parsed

    @property
    def is_private(self) -> bool:
        return self.name.startswith(PRIVATE)


def name_source(file: ConfigFile, user: str, watch: Settings) -> NamedSource:
    settings = watch.get("source") or {}
    parsed = parse_entry(file.config, user, "sources", settings)
    source = parsed.entry
    assert isinstance(source, SourceConfig)
    meaning = digest([source.model_dump(mode="json", exclude_defaults=True, exclude={"every"}), repr(source.interval)])
    # A rule that asks whether a field is absent makes its absence a change, for every watch of the source.
    rules = cast(WatchConfig, parse_entry(file.config, user, "watches", watch).entry)
    meaning = digest([meaning, sorted(RuleFields(rules.where, rules.stop.when).absent)])
    if is_own := is_private(parsed, settings):
        meaning = keyed_digest(file, f"{user} {meaning}")
    return NamedSource(
        (PRIVATE if is_own else SHARED) + meaning[:24] + RENDERED * source.needs_browser, settings, parsed
    )


def subscribe(
    connection: sa.Connection,
    file: ConfigFile,
    user: str,
    watch: str,
    source: NamedSource,
    before: Settings | None,
    now: datetime,
) -> None:
    """`before` is what the watch has read until now."""
    _store(connection, file, user, source, now)
    own = IS_SUBSCRIBED & (subscriptions.c.watch == watch)
    held = {row.source: row for row in connection.execute(subscriptions.select().where(own))}
    if source.name in held and not held[source.name].is_leaving:
        return
    others = own & (subscriptions.c.source != source.name)
    if before and {**before, "every": None} == {**source.settings, "every": None}:
        # What changed since the last poll would be lost in the new baseline, so the old source is polled once more.
        leaving = subscriptions.update().where(others, subscriptions.c.first_run_id.is_not(None))
        for name in connection.scalars(leaving.values(is_leaving=True).returning(subscriptions.c.source)).all():
            _poll_now(connection, name, now)
        others &= ~subscriptions.c.is_leaving
    end_subscriptions(connection, others, now)
    if source.name in held:
        connection.execute(subscriptions.update().filter_by(id=held[source.name].id).values(is_leaving=False))
    else:
        connection.execute(subscriptions.insert().values(member=user, watch=watch, source=source.name))
    _poll_now(connection, source.name, now)
    follow_subscribers(connection, source.name)
    align_member_polls(connection, [source.name, *held], now)


def _store(connection: sa.Connection, file: ConfigFile, user: str, source: NamedSource, now: datetime) -> None:
    written = dict(source.settings)
    columns: Settings = {"member": user, "sealed": seal(file, written)} if source.is_private else {"settings": written}
    adding = upsert(connection, member_entries).values(section="sources", name=source.name, edition="", **columns)
    adding = adding.values(created_at=now, updated_at=now)
    connection.execute(adding.on_conflict_do_update(index_elements=["name", "section"], set_=columns))
    assert isinstance(source.parsed.entry, SourceConfig)
    [target] = source.parsed.entry.targets(source.parsed.secrets)
    poll = {"source": source.name, "scope": target.scope, "host": target.host, "settings_digest": source.name}
    poll |= {"status": PollStatus.PARKED, "due_reason": NEW_WATCH, "turn": user}
    connection.execute(upsert(connection, polls).values(poll).on_conflict_do_nothing())


def _poll_now(connection: sa.Connection, source: str, now: datetime) -> None:
    """A later baseline would hide what changes until then. One that is due already keeps its place."""
    due_at = sa.case((polls.c.due_at <= now, polls.c.due_at), else_=sa.literal(now, polls.c.due_at.type))
    status = sa.case((polls.c.status == PollStatus.STOPPED, polls.c.status), else_=PollStatus.ACTIVE.value)
    # The row is written either way, so a poll that is ending waits for this commit, and then sees the new subscriber.
    connection.execute(
        polls.update().filter_by(source=source).values(status=status, due_at=due_at, due_reason=NEW_WATCH)
    )
    announce(connection, Stage.MIRROR)
