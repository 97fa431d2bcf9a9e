"""Following one's alerts is no more work as others get more: in SQLite's steps, or rows that PostgreSQL reads."""

import pytest
import sqlalchemy as sa

from tests.support.api import calling, price_page, token_of

_ROWS_READ = (
    "SELECT seq_tup_read + (SELECT sum(pg_stat_get_xact_tuples_returned(indexrelid)) "
    "FROM pg_index WHERE indrelid = relid) FROM pg_stat_xact_user_tables WHERE relname = 'evaluations'"
)


def add_others(project, first, last):
    project.rows(
        "INSERT INTO evaluations (watch, object_id, version, backfill_id, change, status, stage, outages, created_at, "
        "rank, attempts) "
        f"WITH RECURSIVE numbers(n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last}) "
        "SELECT 'ben/w' || n % 7, object_id, n + 10, 0, change, status, stage, 0, created_at, rank, 0 "
        "FROM numbers, evaluations WHERE id = 1"
    )
    if project.database:  # as its own vacuum would
        project.rows("ANALYZE")


@pytest.fixture
def work(project):
    done = []

    def count_steps(connection, _record):
        connection.set_progress_handler(lambda: done.append(1), 10)

    def count_rows(sign):
        def count(connection):
            with connection.connection.cursor() as cursor:
                cursor.execute(_ROWS_READ)
                done.append(sign * int(cursor.fetchone()[0]))

        return count

    # The server adds up over transactions until it next reports, which it never does within one.
    def after_opening(conn, statement, **_):
        if statement.startswith("SET TRANSACTION"):
            conn.info["is_counted"] = True
            count_rows(-1)(conn)

    def before_commit(conn):
        if conn.info.pop("is_counted", False):
            count_rows(1)(conn)

    on_postgres = {"after_cursor_execute": after_opening, "commit": before_commit}
    listeners = on_postgres if project.database else {"connect": count_steps}
    for event, listener in listeners.items():
        sa.event.listen(sa.Engine, event, listener, named=event == "after_cursor_execute")
    yield done
    for event, listener in listeners.items():
        sa.event.remove(sa.Engine, event, listener)


@pytest.mark.thorough
@pytest.mark.parametrize("role", ["admin", "member"])
def test_ten_times_the_alerts_of_others(project, shop, work, role):
    project.configure(members={"allow_private": True})
    with calling(project, token_of(project, "ana", role)) as api:
        api.make("/watches", url=shop.url("/kettle"))
        shop.routes["/kettle"] = price_page(65)
        project.sync()
        costs, cursor = [], api.read("/alerts")["next"]
        for others in [(1, 500), (501, 5000)]:
            add_others(project, *others)
            work.clear()
            assert [len(api.read("/alerts", **query)["items"]) for query in ({}, {"after": cursor})] == [1, 0]
            assert api.read("/alerts", after="now")["next"] == cursor
            costs.append(sum(work))
    assert 0 < costs[1] <= 1.2 * costs[0]
