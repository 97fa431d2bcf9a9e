import random
from datetime import datetime, timedelta
from email.utils import format_datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.server import Reply
from vedette.polling.policy import Bounds, History, fit_scale, next_wait
from vedette.polling.rhythm import HOUR, Rhythm

DAY = 24 * HOUR
RANGE = {"min": "5m", "max": "1d"}


def pages(site, *names, **settings):
    for name in names:
        site.routes.setdefault(f"/{name}", page("first"))
    return {"type": "page", "urls": [site.url(f"/{name}") for name in names], **settings}


def page(text, **headers):
    return Reply(f"<main><p>{text}</p></main>", headers={"Content-Type": "text/html", **headers})


def polls(project):
    return project.json("status")["sources"]["things"]["polls"]


def minutes_to_wait(project):
    def minutes(poll):
        due, last = (datetime.fromisoformat(poll[key]) for key in ("next_run_at", "last_run_at"))
        return (due - last) / timedelta(minutes=1)

    return [poll["next_run_at"] and minutes(poll) for poll in polls(project)]


def test_each_page_learns_an_interval_of_its_own(project, site):
    project.watch(pages(site, "busy", "quiet", every=RANGE))
    for round in range(8):
        project.wait(hours=2)
        site.routes["/busy"] = page(f"news {round}")
        project.run()
    busy, quiet = minutes_to_wait(project)
    assert 5 <= busy < quiet / 1.5
    assert "adaptive: a change is expected every 2 hours" in project.vedette("status").output
    assert "(adaptive: no change seen yet" in project.vedette("explain", site.url("/quiet")).output


@pytest.mark.parametrize(("priority", "factor"), [("high", 0.5), ("normal", 1), ("low", 2)])
def test_priority_scales_an_adaptive_interval(sqlite_project, site, priority, factor):
    sqlite_project.watch(pages(site, "a", every=RANGE, priority=priority))
    sqlite_project.run()
    assert minutes_to_wait(sqlite_project) == [pytest.approx(21 * factor, rel=0.05)]


def test_a_daily_budget_goes_where_the_changes_are(project, site):
    project.set_time("2030-01-07T10:00:00+00:00")  # long waits end on the hour, so the minute matters
    project.watch(pages(site, "busy", "a", "b", every=RANGE, polls_per_day=72))
    project.run()
    assert minutes_to_wait(project) == pytest.approx([60, 60, 60], rel=0.15)
    for round in range(10):
        site.routes["/busy"] = page(f"news {round}")
        project.run()
        project.wait(hours=1)
    waits = minutes_to_wait(project)
    assert waits[0] < min(waits[1:]) / 1.5
    assert "its share of `polls_per_day`" in polls(project)[0]["next_run_reason"]


@pytest.mark.parametrize(
    ("headers", "minutes"),
    [
        ({"Cache-Control": "public, max-age=7200"}, 120),
        ({"Cache-Control": "max-age=7200", "Age": "3600"}, 60),
        ({"Cache-Control": "max-age=31536000"}, 24 * 60),
        ({"Cache-Control": "no-cache, max-age=7200"}, 21),
        ({"Expires": "0"}, 21),
    ],
)
def test_a_servers_hint_lengthens_the_wait_up_to_max(sqlite_project, site, headers, minutes):
    site.routes["/a"] = page("text", **headers)
    sqlite_project.watch(pages(site, "a", every=RANGE))
    sqlite_project.run()
    assert minutes_to_wait(sqlite_project) == [pytest.approx(minutes, rel=0.05)]


def test_expires_and_a_feeds_ttl_are_hints_too(sqlite_project, site):
    project = sqlite_project
    feed = "<rss version='2.0'><channel><ttl>{}</ttl><item><title>a</title></item></channel></rss>"
    expires = format_datetime(project.now() + timedelta(hours=3), usegmt=True)
    site.routes["/ttl"] = lambda request: (
        Reply(status=304) if request.headers.get("If-None-Match") else Reply(feed.format(90), headers={"ETag": '"1"'})
    )
    site.routes["/expires"] = Reply(feed.format(1), headers={"Expires": expires})
    project.watch({"type": "feed", "urls": [site.url("/ttl"), site.url("/expires")], "every": RANGE})
    for _ in range(2):
        project.sync()
        assert minutes_to_wait(project) == pytest.approx([90, 180], rel=0.02)


def test_a_fixed_interval_is_never_made_clever(sqlite_project, site):
    site.routes["/a"] = page("text", **{"Cache-Control": "max-age=7200"})
    sqlite_project.watch(pages(site, "a", every="10m", priority="high"))
    sqlite_project.run()
    assert minutes_to_wait(sqlite_project) == [10]


def test_state_rules_come_first(project, site, receiver):
    states = [
        {"when": "item.body == 'active'", "every": "1m"},
        {"when": "item.body == 'waiting'", "every": "1h"},
        {"when": "item.body == 'finished'", "every": "never"},
    ]
    site.routes["/job"] = page("waiting", **{"Cache-Control": "max-age=86400"})
    project.watch(pages(site, "job", every=RANGE, states=states), receiver)
    project.sync()
    project.sync()
    assert minutes_to_wait(project) == [60]
    assert polls(project)[0]["next_run_reason"] == "state: item.body == 'waiting'"

    site.routes["/job"] = page("active")
    project.sync()
    assert minutes_to_wait(project) == [1]

    site.routes["/job"] = page("finished")
    project.sync()
    asked = len(site.requests)
    project.wait(days=30)
    project.sync()
    assert (len(site.requests), len(receiver.requests)) == (asked, 2)
    assert "paused. It is finished: item.body == 'finished'" in project.vedette("status").output

    site.routes["/job"] = page("active")
    project.vedette("resume", site.url("/job"))
    project.run()
    assert minutes_to_wait(project) == [1]


def test_states_hurry_a_listing_and_never_end_it(sqlite_project):
    project = sqlite_project
    states = [{"when": "item.title == 'active'", "every": "1m"}, {"when": "true", "every": "never"}]
    project.watch({"type": "files", "path": "exports/*.csv", "key": "id", "every": "30m", "states": states})
    project.export(["1", "done"], ["2", "active"])
    project.sync()
    assert minutes_to_wait(project) == [1]
    project.export(["1", "done"], ["2", "done"])
    project.sync()
    assert minutes_to_wait(project) == [30]


def test_a_state_rule_that_fails_is_reported_and_loses_no_poll(sqlite_project, site):
    project = sqlite_project
    project.watch(pages(site, "a", every="10m", states={"when": "item.stage == 1", "every": "never"}))
    assert "There is no field `stage`" in project.sync(exits=1)
    assert minutes_to_wait(project) == [10]
    project.watch(pages(site, "a", every="10m"))
    assert "stage" not in project.sync()


def test_an_overdue_poll_runs_once(project, site):
    project.watch(pages(site, "a", every={"min": "1m", "max": "5m"}))
    project.run()
    project.wait(days=3)
    project.run()
    project.run()
    assert len(site.requests) == 2


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"every": {"min": "1d", "max": "5m"}}, "sources.things.every.min: it is longer than `max`"),
        ({"every": {"min": "5m"}}, "sources.things.every.max"),
        ({"every": "5m", "polls_per_day": 10}, "needs a range"),
        ({"cron": "0 9 * * *", "states": [{"when": "true", "every": "1m"}]}, "keeps to its times"),
        ({"states": [{"when": "true", "every": "often"}]}, "not a duration"),
        ({"stop": {"at": "next week"}}, "not a date"),
    ],
)
def test_a_wrong_schedule_names_its_key(sqlite_project, site, settings, said):
    sqlite_project.watch(pages(site, "a", **settings))
    assert said in sqlite_project.run(exits=2)


def office_hours_rhythm():
    chance, rhythm = random.Random(1), Rhythm()
    for day in range(300):
        changed_at = day * DAY + chance.uniform(9, 12) * HOUR
        after = changed_at - chance.uniform(0, 6) * HOUR
        rhythm = rhythm.with_change(after, after + 6 * HOUR)
    return rhythm


def test_polls_move_to_the_end_of_the_busy_hours():
    rhythm = office_hours_rhythm()
    for start in range(0, 24, 3):
        due = start * HOUR + rhythm.wait(start * HOUR, DAY)
        assert 11 <= due % DAY / HOUR <= 14
    assert rhythm.wait(10 * HOUR, 600) < 600 < rhythm.wait(22 * HOUR, 600)


@pytest.mark.parametrize("polls_per_day", [20, 100, 1000])
def test_a_budget_is_kept_under_a_rhythm(polls_per_day):
    rhythm, bounds, gaps = office_hours_rhythm(), Bounds(300, 7 * DAY), {HOUR: 2, DAY: 8, 30 * DAY: 10}
    scale, chance, spent = fit_scale(gaps, rhythm, bounds, polls_per_day / DAY), random.Random(2), 0
    for gap, count in gaps.items():
        now = 0
        while (now := now + next_wait(gap, rhythm, now, bounds, scale, chance.random())) < 56 * DAY:
            spent += count
    assert 0.85 < spent / 56 / polls_per_day < 1.05


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.floats(1, 1e5), st.floats(1, 1e3), st.lists(st.tuples(st.floats(-1e5, 1e7), st.booleans()), max_size=12))
def test_the_wait_keeps_its_bounds_whatever_the_clock_does(shortest, width, steps):
    bounds, now = Bounds(shortest, shortest * width), 1.8e9
    history, rhythm = History.starting(now), Rhythm()
    for step, has_changed in steps:
        before, now = now, now + step
        if has_changed:
            history, rhythm = history.with_change(before, now), rhythm.with_change(before, now)
        assert (
            bounds.shortest <= next_wait(history.expected_gap(now, bounds), rhythm, now, bounds, 1, 1) <= bounds.longest
        )
