"""A clock that runs a year ahead for a while, and is then put right."""

from tests.support.feeds import feed_source, numbered
from tests.support.model_server import error
from tests.support.passing import passing
from tests.support.server import Gate, Reply


def test_polls_verdicts_and_alerts_do_not_wait_for_the_wrong_time_to_come_again(project, site, model, receiver):
    project.watch(feed_source(site, every="1h"), receiver, model, existing="judge")
    model.keyword, site.routes["/feed"] = "Entry", numbered()
    project.run()
    project.wait(days=365)
    site.routes["/feed"], model.script, receiver.script = numbered(1, 2), [error(503)], [Reply(status=429)]
    project.run(exits=1)
    assert project.count("actions WHERE state = 'done'") == 0

    project.wait(days=-365)
    site.routes["/feed"] = numbered(1, 2, 3)
    assert "The clock has gone back by 365 days" in project.run()
    assert sorted(receiver.posted_ids[1:]) == ["n1", "n2", "n3"]
    assert "clock" not in project.run()
    assert len(site.requests) == 3


def test_a_retry_after_keeps_its_length(sqlite_project, site):
    project = sqlite_project
    project.watch(feed_source(site))
    site.routes["/feed"], site.script = numbered(1), [Reply(status=429, headers={"Retry-After": "3600"})]
    project.wait(days=365)
    project.run(exits=1)
    project.wait(days=-365)
    project.run(exits=1)
    assert len(site.requests) == 1
    project.wait(minutes=61)
    project.run()
    assert len(site.requests) == 2


def test_briefings_and_a_watch_with_an_end_date_come_back(sqlite_project, receiver):
    project = sqlite_project
    project.set_time("2040-03-01T07:00Z")
    project.watch(receiver=receiver, notify=[], stop={"at": "2040-12-31"})
    project.configure(briefings={"morning": {"cron": "0 8 * * *", "notify": "hook"}})
    project.export(["1", "Old"])
    project.run()
    for moment in ("2041-03-01T09:00Z", "2041-03-02T09:00Z", "2040-03-01T07:30Z"):
        project.set_time(moment)
        project.export(["1", "Old"], ["2", "New"])
        project.run(exits=None)
    assert project.alerts() == [("2", "created")]
    assert project.json("status")["briefings"]["morning"]["next_at"] == "2040-03-02T08:00:00Z"


def test_a_call_that_outlives_its_lease_and_was_not_taken_is_sent_again(project, receiver):
    receiver.script = [gate := Gate(Reply(status=429))]
    project.configure(lease="1h")
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "Down"])
    with passing(project, gate):
        gate.wait_until_reached()
        project.wait(hours=2)
        project.run(exits=None)
        assert project.column("SELECT state FROM actions") == ["unknown"]
    project.sync()
    assert (receiver.posted_ids, project.column("SELECT state FROM actions")) == (["1", "1"], ["done"])
