"""No page does more work as history grows, nor does `status`. Work is counted in SQLite's steps, and not timed."""

import pytest
import sqlalchemy as sa

from tests.support import history
from tests.support.inbox import visiting
from vedette.evaluators.gate import report as gate
from vedette.operations import browse, explain, overview
from vedette.operations import charts as series
from vedette.web.inbox.pages import watches as watches_page

PAGES = [
    "/",
    "/?before=900",
    "/?watch=news",
    "/?watch=quiet",
    "/?watch=news&before=900",
    "/?q=absent",
    "/?watch=news&q=absent",
    "/?urgency=low",
    "/?unread=1",
    "/briefings/1000",
    "/items",
    "/items?q=absent",
    "/items/1",
    "/items/2",
    "/calls/1",
    "/watches",
    "/watches/news?condition=Other&latest=50",
    "/decisions",
    "/operations",
    "/charts",
    "/charts?watch=news",
    "/charts?watch=quiet",
    "/metrics",
]
WINDOWS = [
    (browse, "WINDOW", 50),
    (overview, "RECENT_ROWS", 200),
    (series, "_RECENT_VERSIONS", 200),
    (series, "MOST_POINTS", 10),
    (explain, "_MOST_VERSIONS", 5),
    (gate, "PRICED_VERDICTS", 200),
    (watches_page, "MOST_CHANGES", 200),
]


@pytest.mark.thorough
def test_ten_times_the_history_is_no_more_work(sqlite_project, model, receiver, monkeypatch):
    project, steps = sqlite_project, []
    for window in WINDOWS:
        monkeypatch.setattr(*window)
    history.begin(project, model, receiver)

    def count_steps(connection, _record):
        connection.set_progress_handler(lambda: steps.append(None), 10)

    def steps_of(look, subject):
        steps.clear()
        look(subject)
        return len(steps)

    def work(first, last):
        history.grow(project, first, last)
        sa.event.listen(sa.Engine, "connect", count_steps)
        try:
            with visiting(project) as inbox:
                done = {path: steps_of(inbox.open, path) for path in PAGES}
            return done | {"status": steps_of(project.json, "status")}
        finally:
            sa.event.remove(sa.Engine, "connect", count_steps)

    small, large = work(2, 1000), work(1001, 10_000)
    assert min(small.values()) > 0
    assert {what: (small[what], large[what]) for what in small if large[what] > 1.2 * small[what]} == {}
