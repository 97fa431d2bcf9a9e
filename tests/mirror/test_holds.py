"""A flood of changes waits for one decision."""

import pytest

from tests.support.listings import Csv, changed, orders
from tests.support.workspace import TICKETS
from vedette.mirror.objects import Mirror

SMALL = TICKETS | {"hold_above": 5}


@pytest.fixture
def poll(project):
    def publish(rows, exits=0):
        Csv(project, None).publish(rows)
        return project.sync(exits)

    return publish


def held(project):
    return [problem for problem in project.json("status")["problems"] if problem["kind"] == "held"]


def ids(receiver):
    return sorted(int(alert["object"]["id"]) for alert in receiver.posted)


def test_by_default_a_flood_is_held_and_says_what_it_is(project, poll, model, receiver):
    project.watch(receiver=receiver, model=model)
    poll(orders(300))
    said = poll(orders(300, status="OUTAGE"), exits=1)
    [problem] = held(project)
    assert (problem["count"], model.posted, receiver.posted) == (300, [], [])
    for fact in ("300 of 300", "all changed `status` from paid to OUTAGE", "about 300 calls, for about $0.", "--judge"):
        assert fact in said
    assert "1 (`- status: paid`, `+ status: OUTAGE`); " in said
    assert "300 changes (300 held)" in project.vedette("status", exits=1).output
    assert "held" in project.vedette("explain", "7").output

    project.vedette("resolve", problem["id"][:12], "--skip")
    project.sync()
    assert (model.posted, receiver.posted) == ([], [])
    assert "skipped already" in project.vedette("resolve", problem["id"], "--judge", exits=None).output


def test_new_objects_and_later_changes_go_on_and_nothing_is_lost(project, poll, receiver):
    project.watch(SMALL, receiver, alert="once")
    project.configure(max_backlog=1)
    poll(orders(10))
    poll(orders(11, status="late"), exits=1)
    assert ids(receiver) == [11]
    poll(changed(orders(11, status="late"), 3, status="refunded"), exits=1)
    assert ids(receiver) == [3, 11]

    project.vedette("resolve", held(project)[0]["id"], "--judge")
    project.run()
    assert ids(receiver) == list(range(1, 12))


@pytest.mark.parametrize(
    ("source", "rows", "changes"), [(SMALL, 8, 5), (SMALL, 20, 10), (TICKETS | {"hold_above": "never"}, 201, 201)]
)
def test_what_is_not_both_many_and_most_goes_on(project, poll, receiver, source, rows, changes):
    project.watch(source, receiver)
    poll(orders(rows))
    poll(orders(rows, status=lambda n: "late" if n <= changes else "paid"))
    assert len(project.json("alerts", "--limit", "500")) == changes


def test_it_is_counted_after_the_rules_and_a_modest_watch_is_not_kept_waiting(project, poll, receiver):
    project.watch(SMALL, receiver, where='item.id == "2"')
    poll(orders(10))
    poll(orders(10, status="late"))
    assert ids(receiver) == [2]

    project.config["watches"] |= {"all": {"source": "things", "notify": "hook"}, "free": {"source": "things"}}
    project.configure()
    poll(orders(10, status="lost"), exits=1)
    assert (ids(receiver), [each["name"] for each in held(project)]) == ([2, 2], ["all"])
    assert project.json("status")["watches"]["free"]["matched"] == 10


def test_a_rule_that_is_narrowed_meanwhile_applies(project, poll, receiver):
    project.watch(SMALL, receiver)
    poll(orders(10))
    poll(orders(10, status="late"), exits=1)
    project.watch(SMALL, receiver, where='item.id == "2"')
    project.vedette("resolve", "--all", "--judge")
    project.run()
    assert ids(receiver) == [2]


def test_a_flood_that_a_mended_rule_lets_through_is_held_too(project, poll, receiver):
    project.watch(SMALL, receiver, where="item.status > 3")
    poll(orders(10))
    poll(orders(10, status="late"), exits=1)
    project.watch(SMALL, receiver, where='item.status == "late"')
    project.run(exits=1)
    assert (project.problems(), receiver.posted) == ([("held", 10)], [])


def test_held_deletions_end_when_the_objects_return(project, poll, receiver):
    project.watch(SMALL, receiver, changes=["created", "deleted"])
    poll(orders(10))
    poll(orders(2))
    assert "were deleted" in poll(orders(2), exits=1)
    poll(orders(10))
    assert receiver.posted == []


def test_a_crash_in_the_middle_of_a_flood_lets_none_of_it_through(project, poll, receiver, monkeypatch):
    project.watch(receiver=receiver)
    poll(orders(1100))
    update, calls = Mirror.update, []

    def crashing(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise MemoryError
        return update(*arguments)

    monkeypatch.setattr(Mirror, "update", crashing)
    with pytest.raises(MemoryError):
        poll(orders(1100, status="late"))
    project.sync(exits=1)
    assert (project.problems(), receiver.posted) == ([("held", 1100)], [])
