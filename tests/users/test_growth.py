"""A member's pages do no more work when others have more. Work is counted in SQLite's steps, and not timed."""

import pytest
import sqlalchemy as sa

from tests.support.inbox import visiting
from tests.users.routes import READS
from tests.users.test_isolation import Walker
from tests.users.world import World, live
from vedette.db.tables import metadata

_REFERRING = {"evaluation_id", "action_id", "edition_id"}
_OF_SOURCE = {"object_id", "poll_id"}
_COPIED = (
    "polls poll_runs objects object_versions member_entries subscriptions evaluations llm_calls editions actions "
    "action_items action_attempts edition_items feedback stops backfills spending interventions"
)


def copy_bob(world, first, last):
    """Each copy has his five watches with all their rows. Half of them share his sources, and half have their own."""
    numbers = f"WITH RECURSIVE n(i) AS (SELECT {first} UNION ALL SELECT i + 1 FROM n WHERE i < {last})"
    for name in _COPIED.split():
        table, is_of_source = metadata.tables[name], name.startswith(("poll", "object"))

        def copied(column, is_of_source=is_of_source):
            if column.name in _REFERRING or column.name == "id":
                return f"{column.name} + i * 1000"
            if column.name in _OF_SOURCE:
                return f"{column.name} + i * 1000 * (i % 2)"
            if column.name in ("source", "dedupe_key"):
                return f"{column.name} || CASE WHEN i % 2 OR {column.name != 'source'} THEN i ELSE '' END"
            return f"replace(\"{column.name}\", 'bob', 'bob' || i)" if isinstance(column.type, sa.Text) else column.name

        owners = " || ".join(f"coalesce(\"{each.name}\", '')" for each in table.c if isinstance(each.type, sa.Text))
        his = "i % 2" if is_of_source else f"{owners} LIKE '%bob%'"
        world.rows(
            f"{numbers} INSERT OR IGNORE INTO {name} SELECT {', '.join(map(copied, table.c))} "
            f"FROM {name}, n WHERE id < 1000 AND {his}"
        )


@pytest.mark.thorough
def test_a_members_pages_cost_the_same_among_ten_thousand_watches(tmp_path, site, receiver, model):
    world, steps = World(tmp_path / "all", None, ("ann", "bob"), (site, receiver, model)), []
    live([world], site, receiver, model)

    def count_steps(connection, _record):
        connection.set_progress_handler(lambda: steps.append(None), 10)

    def work(first, last):
        copy_bob(world, first, last)
        things, done = world.things_of("ann"), {}
        sa.event.listen(sa.Engine, "connect", count_steps)
        try:
            with visiting(world) as inbox:
                for route, asks in READS.items():
                    steps.clear()
                    Walker(world, inbox, "ann").walk({route: asks}, things)
                    done[route] = len(steps)
        finally:
            sa.event.remove(sa.Engine, "connect", count_steps)
        return done

    small, large = work(1, 10), work(11, 2000)
    assert world.column("SELECT count(*) FROM member_entries WHERE section = 'watches'") == [10_009]
    assert {route: (small[route], large[route]) for route in small if large[route] > 1.2 * small[route]} == {}
