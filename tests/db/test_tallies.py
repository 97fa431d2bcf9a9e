"""The running counts behind `status` equal a count of the rows, whatever wrote them."""

import random
from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.support import history
from tests.support.workspace import Workspace
from vedette.config.load import load_config
from vedette.db.database import Database, database_url
from vedette.db.tallies import drop_triggers, start_tallying

EDITS = [
    "UPDATE evaluations SET status = 'failed', should_notify = NULL, unread_parts = 2",
    "UPDATE evaluations SET status = 'matched', should_notify = TRUE, unread_parts = 0",
    "UPDATE evaluations SET backfill_id = 1 - backfill_id",
    "UPDATE evaluations SET watch = 'quiet'",
    "UPDATE evaluations SET attempts = 2",
    "UPDATE llm_calls SET cost_usd = NULL",
    "UPDATE llm_calls SET cost_usd = NULL, status = 'outage'",
    "UPDATE llm_calls SET cost_usd = 0.25",
    "UPDATE llm_calls SET watch = NULL",
    "DELETE FROM llm_calls",
    "UPDATE objects SET deleted_at = '2027-01-01 00:00:00'",
    "UPDATE objects SET deleted_at = NULL",
    "UPDATE actions SET state = 'dropped'",
    "UPDATE workflow_runs SET status = 'cancelled'",
]


def opened(project):
    return closing(Database(database_url(load_config(project.path))))


def assert_status_counts_the_rows(project):
    status = project.json("status")
    news, live = status["watches"]["news"], "evaluations WHERE watch = 'news' AND backfill_id = 0"
    shown = {
        live: news["changes"],
        f"{live} AND status = 'matched'": news["matched"],
        f"{live} AND status = 'failed'": news["unjudged"],
        f"{live} AND unread_parts > 0": news["partly_read"],
        f"{live} AND gate_chance > 0 AND should_notify IS NOT NULL": news["gate"]["asked"],
        f"{live} AND gate_chance < 1 AND should_notify IS NOT NULL": news["gate"]["audits"],
        f"{live} AND gate_chance < 1 AND should_notify": news["gate"]["matches_in_audits"],
        f"{live} AND stage = 'gate' AND should_notify IS NULL": news["gate"]["skipped"],
        "llm_calls WHERE watch = 'news'": news["calls"],
        "llm_calls WHERE watch = 'news' AND cost_usd IS NULL AND status != 'outage'": news["calls_of_unknown_cost"],
        "objects WHERE deleted_at IS NULL": status["sources"]["things"]["objects"],
        "actions WHERE state = 'done'": status["destinations"]["hook"]["done"],
        "workflow_runs WHERE status = 'done'": status["workflows"]["flow"]["done"],
    }
    assert shown == {rows: project.count(rows) for rows in shown}
    assert [news["cost_usd"]] == pytest.approx(
        project.column("SELECT sum(cost_usd) FROM llm_calls WHERE watch = 'news'")
    )


def test_any_edit_and_a_recount_leave_the_counts_right(project, model, receiver):
    history.begin(project, model, receiver)
    history.grow(project, 2, 1000)
    chance = random.Random(7)
    for edit in chance.sample(EDITS * 2, 2 * len(EDITS)):
        project.rows(f"{edit} WHERE id % {chance.choice([3, 7, 11])} = {chance.randrange(3)} AND id > 1")
    assert_status_counts_the_rows(project)
    with opened(project) as database, database.write() as connection:  # as a later migration does
        drop_triggers(connection)
        connection.execute(sa.text("DELETE FROM llm_calls WHERE id > 900"))
        start_tallying(connection)
    assert_status_counts_the_rows(project)


def test_after_a_move_to_postgresql_writers_do_not_wait_for_a_count(tmp_path, postgres_url, model, receiver):
    project = Workspace(tmp_path)
    history.begin(project, model, receiver)
    history.grow(project, 2, 1000)
    project.database = postgres_url
    project.configure()
    project.apply()
    assert_status_counts_the_rows(project)
    with opened(project) as database, database.write() as first, database.write() as second:
        for connection, number in [(first, 5), (second, 6), (first, 7)]:
            connection.execute(sa.text("SET LOCAL lock_timeout = '1s'"))
            connection.execute(sa.text(f"UPDATE evaluations SET status = 'matched' WHERE id = {number}"))
    assert_status_counts_the_rows(project)


@pytest.mark.parametrize(("column", "fires"), [("lease_token", False), ("status", True)])
def test_no_trigger_fires_for_a_lease(project, column, fires):
    project.watch()
    project.apply()
    plan = project.rows(f"EXPLAIN {'ANALYZE' if project.database else ''} UPDATE evaluations SET {column} = 'x'")
    assert ("tally_" in str(plan)) == fires
