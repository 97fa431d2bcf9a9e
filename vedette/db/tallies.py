"""How many rows there are now, by state, for the reports. Unlike a total of `counters.py`, a tally also falls.

The database keeps them with triggers, so that no writer can forget one and no reader has to scan history.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from vedette.db.tables import tallies
from vedette.db.verdict_numbers import start_numbering


@dataclass(frozen=True)
class Tally:
    """The rows of a table that fit `where`, by `name` and `part`. All are SQL about the row `{0}`."""

    subject: str
    table: str
    name: str
    part: str
    where: str = "TRUE"
    amount: str = "0"  # is summed

    def firing_on(self, event: str) -> str:
        """An update matters only if it sets a column that is counted by, which a claim or a renewal does not."""
        columns = sorted(set(re.findall(r"\{0}\.(\w+)", f"{self.name} {self.part} {self.where} {self.amount}")))
        return f"{event} OF {', '.join(columns)}" if event == "update" else event


class Count(NamedTuple):
    total: int = 0
    amount: float = 0


# A change here needs a new revision, even an empty one: `migrate` then counts again.
OBJECTS = Tally("objects", "objects", "{0}.source", "{0}.scope", "{0}.deleted_at IS NULL")
CHANGES = Tally(
    "changes",
    "evaluations",
    "{0}.watch",
    "{0}.status",
    "{0}.backfill_id = 0",
    amount="CASE WHEN {0}.unread_parts > 0 THEN 1 ELSE 0 END",
)
SCREENED = Tally(
    "screened",
    "evaluations",
    "{0}.watch",
    "{0}.condition_version || CASE WHEN {0}.should_notify THEN ' match' WHEN NOT {0}.should_notify THEN ' other' "
    "WHEN {0}.stage = 'gate' THEN ' skip' ELSE ' waiting' END",
    "{0}.backfill_id = 0 AND {0}.gate_chance IS NOT NULL AND {0}.condition_version IS NOT NULL",
    amount="CASE WHEN {0}.gate_chance < 1 THEN 1 ELSE 0 END",
)
CALLS = Tally(
    "calls",
    "llm_calls",
    "{0}.watch",
    "CASE WHEN {0}.cost_usd IS NOT NULL THEN 'priced' WHEN {0}.status = 'outage' THEN 'outage' ELSE 'unpriced' END",
    "{0}.watch IS NOT NULL",
    amount="coalesce({0}.cost_usd, 0)",
)
SENDS = Tally("sends", "actions", "{0}.destination", "{0}.state", "{0}.destination <> ''")
RUNS = Tally("runs", "workflow_runs", "{0}.workflow", "{0}.status")
_ALL = (OBJECTS, CHANGES, SCREENED, CALLS, SENDS, RUNS)
_SIGNS = {"insert": {"new": 1}, "update": {"old": -1, "new": 1}, "delete": {"old": -1}}
_INSERT = "INSERT INTO tallies (subject, name, part, total, amount)"


def counts_of(connection: sa.Connection, tally: Tally, name: str | None = None) -> dict[str, dict[str, Count]]:
    """By name and part. What has no rows is left out."""
    total, group = sa.func.sum(tallies.c.total), (tallies.c.name, tallies.c.part)
    summed = sa.select(*group, total, sa.func.sum(tallies.c.amount)).filter_by(subject=tally.subject)
    summed = summed.where(sa.true() if name is None else tallies.c.name == name)
    counts: dict[str, dict[str, Count]] = defaultdict(dict)
    for row in connection.execute(summed.group_by(*group).having(total != 0)):
        counts[row.name][row.part] = Count(int(row[2]), row[3])
    return dict(counts)


def total_of(connection: sa.Connection, tally: Tally, name: str, part: str) -> int:
    summed = sa.select(sa.func.sum(tallies.c.total)).filter_by(subject=tally.subject, name=name, part=part)
    return int(connection.scalar(summed) or 0)


def drop_triggers(connection: sa.Connection) -> None:
    if connection.dialect.name == "sqlite":
        for name in connection.scalars(sa.text("SELECT name FROM sqlite_master WHERE name GLOB 'tally_*'")).all():
            connection.exec_driver_sql(f"DROP TRIGGER {name}")
    else:
        own = "SELECT proname FROM pg_proc WHERE proname ^@ 'tally_' AND pg_function_is_visible(oid)"
        for name in connection.scalars(sa.text(own)).all():
            connection.exec_driver_sql(f"DROP FUNCTION {name} CASCADE")


def start_tallying(connection: sa.Connection) -> None:
    """Creates the triggers, and counts what is stored."""
    create = _create_for_sqlite if connection.dialect.name == "sqlite" else _create_for_postgres
    connection.execute(tallies.delete())
    for tally in _ALL:
        for event in _SIGNS:
            create(connection, tally, event)
        connection.exec_driver_sql(f"{_INSERT} {_net(tally, {tally.table: 1})}")
    start_numbering(connection)


def _net(tally: Tally, signs: dict[str, int]) -> str:
    """What the rows of these tables add to each count."""
    each = f"SELECT {tally.name} AS name, {tally.part} AS part, {{1}} AS total, {{1}} * {tally.amount} AS amount"
    rows = " UNION ALL ".join(f"{each} FROM {{0}} WHERE {tally.where}".format(*pair) for pair in signs.items())
    return (
        f"SELECT '{tally.subject}' AS subject, name, part, sum(total) AS total, sum(amount) AS amount "
        f"FROM ({rows}) AS signed GROUP BY name, part HAVING sum(total) <> 0 OR sum(amount) <> 0"
    )


def _create_for_sqlite(connection: sa.Connection, tally: Tally, event: str) -> None:
    own = f"subject = '{tally.subject}' AND name = {tally.name} AND part = {tally.part}"
    add = (
        f"UPDATE tallies SET total = total + {{1}}, amount = amount + {{1}} * {tally.amount} "
        f"WHERE {tally.where} AND {own}; {_INSERT} SELECT '{tally.subject}', {tally.name}, {tally.part}, {{1}}, "
        f"{{1}} * {tally.amount} WHERE {tally.where} AND changes() = 0;"
    )
    counted = f"({tally.name}, {tally.part}, {tally.amount}, {tally.where})"
    matters = " OR ".join(f"({tally.where.format(row)})" for row in _SIGNS[event])
    if event == "update":
        matters = f"({matters}) AND {counted.format('old')} IS NOT {counted.format('new')}"
    steps = " ".join(add.format(*pair) for pair in _SIGNS[event].items())
    connection.exec_driver_sql(
        f"CREATE TRIGGER tally_{tally.subject}_{event} AFTER {tally.firing_on(event)} ON {tally.table} "
        f"WHEN {matters} BEGIN {steps} END"
    )


def _create_for_postgres(connection: sa.Connection, tally: Tally, event: str) -> None:
    """A writer adds to a row that no other holds, or makes a new one. So none waits here, and none deadlocks."""
    name, signs = f"tally_{tally.subject}_{event}", _SIGNS[event]
    matters = "TRUE"
    if event == "update":
        # A trigger that sees all of a statement's rows cannot name columns, so one that can switches it on.
        matters = f"current_setting('vedette.{name}', TRUE) = 'on'"
        connection.exec_driver_sql(f"""
            CREATE FUNCTION {name}_switch() RETURNS trigger LANGUAGE plpgsql AS $$
            DECLARE switched text := set_config('vedette.{name}', 'on', TRUE);
            BEGIN RETURN NULL; END $$;
            CREATE TRIGGER {name}_switch BEFORE {tally.firing_on(event)} ON {tally.table}
            EXECUTE FUNCTION {name}_switch()
        """)
    connection.exec_driver_sql(f"""
        CREATE FUNCTION {name}() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
        DECLARE net record;
        BEGIN
            FOR net IN {_net(tally, {f"{row}_rows": sign for row, sign in signs.items()})} LOOP
                UPDATE tallies SET total = total + net.total, amount = amount + net.amount WHERE id = (
                    SELECT id FROM tallies WHERE subject = net.subject AND name = net.name AND part = net.part
                    LIMIT 1 FOR UPDATE SKIP LOCKED
                );
                IF NOT FOUND THEN
                    {_INSERT} VALUES (net.subject, net.name, net.part, net.total, net.amount);
                END IF;
            END LOOP;
            RETURN NULL;
        END $$;
        CREATE TRIGGER {name} AFTER {event} ON {tally.table}
        REFERENCING {" ".join(f"{row} TABLE AS {row}_rows" for row in signs)}
        FOR EACH STATEMENT WHEN ({matters}) EXECUTE FUNCTION {name}()
    """)
