"""A poll that stopped by itself is tried once a day. One that the user stopped is not."""

import pytest

from tests.support.dovecot import mail
from tests.support.feeds import feed_source, numbered
from tests.support.github import error
from tests.support.server import Reply


def stopped_feed(project, site, status=401, **settings):
    site.routes["/feed"] = numbered(1)
    project.watch(feed_source(site, **settings))
    project.sync()
    site.routes["/feed"] = Reply(status=status)
    for _ in range(1 if status == 410 else 5):
        project.sync(exits=1)
    assert project.problems() == [("stopped", 1)]
    site.requests.clear()


def tries(project, site, *options, exits=1, **wait):
    site.requests.clear()
    project.wait(**wait)
    project.run(*options, exits=exits)
    return len(site.requests)


@pytest.mark.parametrize("status", [401, 410])
@pytest.mark.parametrize("schedule", [{}, {"cron": "0 * * * *"}, {"every": {"min": "5m", "max": "1h"}}])
def test_a_stopped_poll_is_tried_once_a_day_and_resumes_on_success(project, site, status, schedule):
    stopped_feed(project, site, status, **schedule)
    assert [tries(project, site, hours=hours) for hours in (23, 2, 2)] == [0, 1, 0]
    site.routes["/feed"] = Reply(status=503)
    assert [tries(project, site, hours=hours) for hours in (23, 2)] == [1, 0]
    assert project.problems() == [("stopped", 1)]

    site.routes["/feed"] = numbered(1, 2)
    assert [tries(project, site, hours=hours, exits=0) for hours in (23, 2)] == [1, 1]
    assert project.alerts() == [("n2", "created")]
    assert project.column("SELECT id FROM stops WHERE ended_at IS NULL") == []


@pytest.mark.parametrize("status", [401, 410])
def test_force_tries_a_stopped_poll(project, site, status):
    stopped_feed(project, site, status)
    assert tries(project, site, "--force") == 1
    site.routes["/feed"] = numbered(1, 2)
    project.sync()
    assert project.alerts() == [("n2", "created")]
    site.routes["/feed"] = Reply(status=401)
    project.sync(exits=1)
    assert project.problems() == [("failed", 1)]


def test_a_rate_limit_neither_resumes_a_stopped_poll_nor_ends_its_tries(project, site):
    stopped_feed(project, site)
    site.script = [Reply(status=429, headers={"Retry-After": 120})]
    site.routes["/feed"] = numbered(1)
    project.sync(exits=1)
    assert project.problems() == [("stopped", 1)]
    assert tries(project, site, minutes=3, exits=0) == 1


@pytest.mark.parametrize("stop", [{"after_auth_failures": 5}, {"after_failures": 5}])
def test_a_stop_that_the_user_wrote_is_final(project, site, stop):
    stopped_feed(project, site, stop=stop)
    site.routes["/feed"] = numbered(1)
    for command in ("pause", "resume"):
        project.vedette(command, "news")
    assert tries(project, site, "--force", days=3) == 0
    project.rows("UPDATE polls SET due_at = last_run_at")  # as the upgrade does, which does not know the config
    assert tries(project, site) == 0
    project.vedette("resume", "things")
    assert tries(project, site, exits=0) == 1


def test_daily_tries_count_towards_the_users_limit(project, site):
    stopped_feed(project, site, stop={"after_failures": 7})
    assert [tries(project, site, hours=25) for _ in range(3)] == [1, 1, 0]


@pytest.mark.parametrize("name", ["things", "news"])
def test_a_stopped_poll_is_not_tried_during_a_pause(project, site, name):
    stopped_feed(project, site)
    site.routes["/feed"] = numbered(1)
    project.vedette("pause", name)
    assert tries(project, site, "--force", days=3, exits=None) == 0
    project.vedette("resume", name)
    assert tries(project, site, exits=0) == 1


def test_a_pause_during_the_try_stands(project, site):
    def answer(_):
        project.vedette("pause", "things")
        return numbered(1)

    stopped_feed(project, site)
    site.routes["/feed"] = answer
    project.sync()
    assert project.rows("SELECT status, due_at FROM polls") == [("paused", None)]


def test_an_expired_feed_stays_a_problem_until_it_says_otherwise(sqlite_project, site):
    def publish(*ids, expired):
        items = [{"id": id, "title": id} for id in ids]
        feed = {"version": "https://jsonfeed.org/version/1.1", "title": "A", "items": items, "expired": expired}
        tag = f'"{len(ids)}"'
        site.routes["/feed"] = lambda request: (
            Reply(status=304) if request.headers["If-None-Match"] == tag else Reply(feed, headers={"ETag": tag})
        )

    project = sqlite_project
    publish("a", expired=True)
    project.watch(feed_source(site))
    for _ in range(2):
        assert "expired" in project.sync(exits=1)
    publish("a", "b", expired=False)
    assert tries(project, site, hours=25, exits=0) == 1
    assert project.alerts() == [("b", "created")]


def test_a_tracked_issue_that_was_said_to_be_gone_comes_back(sqlite_project, github):
    project = sqlite_project
    github.repo.put(1)
    project.watch(github.source(number=1), changes=["created", "updated", "deleted"])
    project.sync()
    project.wait(minutes=5)
    with github.answering(lambda _: error(410, "This issue was deleted")):
        project.sync(exits=1)
        project.sync(exits=1)
    project.wait(hours=25)
    project.run()
    assert [change for _, change in project.alerts()] == ["deleted", "created"]


def test_a_mailbox_that_refused_five_logins_is_read_again(sqlite_project, imap_account, imap_relay):
    project = sqlite_project
    project.watch(imap_account.source(port=imap_relay.port, tls="none"))
    project.sync()
    imap_relay.answers[b"LOGIN"] = b"NO [AUTHENTICATIONFAILED] Invalid credentials"
    for _ in range(5):
        project.sync(exits=1)
    assert project.problems() == [("stopped", 1)]
    imap_relay.reset()
    imap_account.add(mail("a"))
    project.wait(hours=25)
    project.run()
    assert len(project.alerts()) == 1
