"""Old polls that found nothing are summed up by day, and whatever counts them says the same."""

import pytest

from tests.support.server import Reply
from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.operations.charts import object_history
from vedette.retention import sweeper

HTML = {"Content-Type": "text/html"}


@pytest.fixture
def polled(project, site, monkeypatch):
    """Twelve polls over two days, of which one fails and one finds a change."""
    monkeypatch.setattr(sweeper, "BATCH_SIZE", 3)  # so that a day is added up from several batches
    project.set_time("2027-03-01T17:00:00+00:00")
    project.watch({"type": "page", "urls": site.url(), "every": "1h"})
    for text in ["one"] * 3 + [None] + ["one"] * 4 + ["two"] * 4:
        site.routes["/"] = Reply(f"<main>{text}</main>", 200 if text else 500, HTML)
        project.sync(exits=0 if text else 1)
        project.wait(hours=1)
    project.vedette("pause", "things")
    return project


def chart(project):
    with open_project(load_config(project.path), project.now) as opened:
        history = object_history(opened, 1)
    return [at.day for at, _ in history["polls"]], sum(has_failed for _, has_failed in history["polls"])


def roll_up(project):
    project.wait(days=8)
    assert project.json("run", "--no-marts")["expired"]["polls"] == 8


def test_their_rows_go_and_the_chart_keeps_them(polled):
    assert polled.count("poll_runs WHERE cursor_after IS NOT NULL") == 3
    assert chart(polled) == ([1] * 7 + [2] * 5, 1)
    roll_up(polled)
    assert polled.column("SELECT id FROM poll_runs ORDER BY id") == [1, 8, 9, 12]
    assert polled.rows("SELECT polls, failed FROM poll_days ORDER BY day") == [(6, 1), (2, 0)]
    assert chart(polled) == ([1] * 7 + [2] * 5, 1)


@pytest.mark.thorough
def test_the_marts_say_the_same(polled):
    def marts():
        counted = "day, polls, failed_polls, polls_with_changes, items_checked, items_changed, round(mean_seconds, 6)"
        queries = (
            f"select {counted} from polling order by day",
            "from detection_delay",
            "select count(*) from stg_polls",
        )
        return [polled.vedette("sql", "--json", query).stdout for query in queries]

    before = marts()
    roll_up(polled)
    polled.vedette("resume", "things")  # which makes them stale
    after = marts()
    assert after[:2] == before[:2]
    assert after[2] != before[2]
