"""What a member can read of the sources, which others may watch too.

It is what they would have if the source were theirs alone: it starts with their own first poll, its versions are
counted from there, and it pauses with their watches. Only the columns that are named are shown.
"""

from collections.abc import Collection, Mapping, Sequence

from vedette.core.domain import LIVE_RANKS
from vedette.db.tables.columns import micros
from vedette.users.shadowing import EVERYTHING, Shadow, listed, quoted
from vedette.users.stretches import Stretch

_ASKED_FOR = "('a watch begins', 'forced', 'resumed', 'retry')"  # perhaps by someone else
_SCHEDULE = "'its schedule'"
_OF_FIELDS = "('missing field', 'returned field', 'renamed field')"
_NO_END = 2**62


class SharedShadows:
    def __init__(self, user: str, stretches: Sequence[Stretch], complete: Collection[str]) -> None:
        """`complete` has the sources that list all their objects. Of another, such as a feed, nobody knows which of
        the stored ones it still showed at the member's first poll, so they see an object once it has changed."""
        self._user, self._stretches, self._complete = quoted(user), stretches, listed(complete)
        self._sources = listed(each.source for each in stretches)
        self._ids = f"({', '.join(str(each.subscription_id) for each in stretches) or 0})"

    def skipped(self, object_id: str) -> str:
        own = f"k.member = {self._user} AND k.object_id = {object_id} AND k.subscription_id + 0 IN {self._ids}"
        return f"coalesce((SELECT k.total FROM stored.skipped_versions k WHERE {own}), 0)"

    def shadows(self) -> dict[str, Shadow]:
        since = self._of_poll(self._began("p", "since"))
        own_poll = f"t.poll_id IN (SELECT p.id FROM stored.polls p WHERE p.source IN {self._sources})"
        first_run = self._of_poll(self._began("p", "first_run_id"))
        return {
            "blocks": EVERYTHING,  # one is only ever looked up from a version
            "objects": self._objects(),
            "object_versions": self._versions(),
            "polls": self._polls(),
            "poll_runs": Shadow(
                f"{own_poll} AND t.id BETWEEN {first_run} AND {self._of_poll(self._last_run('p'))} "
                f"AND (t.reason NOT IN {_ASKED_FOR} OR t.changed > 0 OR t.id = {first_run})",
                {"reason": _SCHEDULE, "status": "CASE t.status WHEN 'unchanged' THEN 'ok' ELSE t.status END"},
                only="id poll_id started_at finished_at error",
            ),
            "alarms": Shadow(f"{own_poll} AND t.raised_at > {since}", only="id poll_id message raised_at ends_at"),
            "field_names": Shadow(own_poll),
            "absorbed": Shadow(
                f"{own_poll} AND t.kind IN {_OF_FIELDS} AND t.last_at > {since}", only="poll_id kind field last_at"
            ),
        }

    def _objects(self) -> Shadow:
        its = f"v.object_id = t.id AND {self._in_time('v', 't')}"
        last = f"(SELECT max(v.version) FROM stored.object_versions v WHERE {its})"
        latest = f"CASE WHEN {self._last_run('t')} = {_NO_END} THEN t.version ELSE {last} END"
        return Shadow(
            f"t.source IN {self._sources} AND {self._is_seen('t')}",
            {"source": self._name(), "version": f"{latest} - {self.skipped('t.id')}"},
            only="id scope external_id title url unhashed content_hash external_updated_at missing_since deleted_at "
            "forgotten_at",
        )

    def _versions(self) -> Shadow:
        def of_object(value: str) -> str:
            return f"(SELECT {value} FROM stored.objects o WHERE o.id = t.object_id)"

        first_run = of_object(self._began("o", "first_run_id"))
        since = of_object(self._by_source("o", {s.source: micros(s.since) for s in self._stretches if s.since}, 0))
        is_news = f"t.change <> 'deleted' AND t.poll_run_id > {self._began('o', 'first_run_id')}"  # it is quicker
        is_seen = of_object(
            f"CASE WHEN {self._in_time('t', 'o')} AND ({is_news} OR {self._is_seen('o')}) THEN 1 END = 1"
        )
        at_first = {"change": "'created'", "silent": "'baseline'", "absorbed": "NULL"}
        at_first |= {"seen_at": since, "poll_run_id": first_run}
        is_first = f"t.change = 'updated' AND t.version = {self.skipped('t.object_id')} + 1"  # it was gone until then
        later = {"change": f"CASE WHEN {is_first} THEN 'created' ELSE t.change END"}
        return Shadow(
            f"t.object_id IN (SELECT o.id FROM stored.objects o WHERE o.source IN {self._sources}) "
            f"AND t.version > {self.skipped('t.object_id')} AND {is_seen}",
            {"version": f"t.version - {self.skipped('t.object_id')}"}
            | {
                name: f"CASE WHEN t.poll_run_id <= {first_run} THEN {value} ELSE {later.get(name, f't.{name}')} END"
                for name, value in at_first.items()
            },
            only="id object_id block_id line has_raw external_updated_at erased",
        )

    def _polls(self) -> Shadow:
        subscribed = f"SELECT 1 FROM stored.subscriptions s WHERE s.member = {self._user} AND s.source = t.source"
        subscribed += " AND s.ended_at IS NULL"
        stopped = "SELECT 1 FROM stored.stops e WHERE e.watch = s.watch AND e.ended_at IS NULL"
        is_wanted = f"EXISTS ({subscribed} AND NOT EXISTS ({stopped}))"
        # How polls went before their own first is neither their success nor their failure.
        has_begun = f"{is_wanted} AND EXISTS ({subscribed} AND s.first_run_id IS NOT NULL)"
        was_tried = f"{is_wanted} AND EXISTS ({subscribed} AND (s.first_run_id IS NOT NULL OR s.failures > 0))"
        status = f"CASE WHEN {was_tried} THEN t.status WHEN {is_wanted} THEN 'active' "
        status += f"WHEN EXISTS ({subscribed}) THEN 'paused' ELSE 'parked' END"
        failures = subscribed.replace("SELECT 1", "SELECT max(s.failures)")
        attempts = f"CASE WHEN {has_begun} THEN t.attempts WHEN {is_wanted} THEN ({failures}) ELSE 0 END"
        shown_while = {
            is_wanted: "due_at lease_token lease_expires_at",
            was_tried: "last_run_at last_error",
            has_begun: "last_success_at alarm warnings empty_since",
        }
        return Shadow(
            f"t.source IN {self._sources}",
            {"source": self._name(), "status": status, "due_reason": _SCHEDULE, "attempts": attempts}
            | {"rank": str(LIVE_RANKS[0])}  # without one, it would never count as overdue
            | {name: f"CASE WHEN {when} THEN t.{name} END" for when, of in shown_while.items() for name in of.split()},
            only="id scope interval_seconds missed_events",
        )

    def _is_seen(self, row: str) -> str:
        """An object that was gone at their first poll has no version left, but for that of its deletion."""
        skipped, first_run = self.skipped(f"{row}.id"), self._began(row, "first_run_id")
        return (
            f"EXISTS (SELECT 1 FROM stored.object_versions v WHERE v.object_id = {row}.id AND v.version > {skipped} "
            f"AND (v.change <> 'deleted' OR v.version > {skipped} + 1) AND {self._in_time('v', row)} "
            f"AND v.poll_run_id > CASE WHEN {row}.source IN {self._complete} THEN 0 ELSE 1 END * {first_run})"
        )

    def _in_time(self, version: str, row: str) -> str:
        return f"{version}.poll_run_id <= {self._last_run(row)}"

    def _began(self, row: str, column: str) -> str:
        """Null until their first poll has worked."""
        own = f"s.member = {self._user} AND s.source = {row}.source AND s.id + 0 IN {self._ids}"
        return f"(SELECT s.{column} FROM stored.subscriptions s WHERE {own})"

    def _last_run(self, row: str) -> str:
        ends = {each.source: each.last_run_id for each in self._stretches if each.last_run_id is not None}
        return self._by_source(row, ends, _NO_END)

    def _name(self) -> str:
        return self._by_source("t", {each.source: quoted(each.shown_as) for each in self._stretches}, "''")

    @staticmethod
    def _by_source(row: str, values: Mapping[str, object], otherwise: object) -> str:
        cases = " ".join(f"WHEN {quoted(source)} THEN {value}" for source, value in values.items())
        return f"CASE {row}.source {cases} ELSE {otherwise} END" if values else str(otherwise)

    @staticmethod
    def _of_poll(value: str) -> str:
        return f"(SELECT {value} FROM stored.polls p WHERE p.id = t.poll_id)"
