"""Fetching: validators, rests, redirects and limits."""

import gzip
from datetime import timedelta
from email.utils import format_datetime

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.server import Reply, Server

MONDAY = "Mon, 01 Jan 2024 09:00:00 GMT"


def conditional(body, etag):
    def answer(request):
        return Reply(status=304) if request.headers["If-None-Match"] == etag else Reply(body, headers={"ETag": etag})

    return answer


def test_validators_go_back_unchanged_and_a_304_is_not_an_empty_list(project, site):
    site.script = [Reply(numbered(1), headers={"ETag": 'W/"é1"', "Last-Modified": MONDAY}), Reply(status=304)]
    project.watch(feed_source(site))
    project.sync()
    project.sync()
    sent = site.requests[1].headers
    assert (sent["If-None-Match"], sent["If-Modified-Since"]) == ('W/"é1"', MONDAY)
    assert project.column("SELECT status FROM poll_runs ORDER BY id") == ["ok", "unchanged"]
    assert project.count("objects") == 1


def test_a_validator_that_always_changes_causes_no_alert(project, site):
    project.watch(feed_source(site))
    for etag in "123":
        site.routes["/feed"] = conditional(numbered(1), etag)
        project.sync()
    assert project.count("object_versions") == 1


def test_a_validator_that_never_changes_is_found_out(project, site):
    project.watch(feed_source(site))
    for newest, hours in ((1, 0), (2, 7), (3, 0)):
        site.routes["/feed"] = conditional(numbered(1, newest), '"stuck"')
        project.wait(hours=hours)
        project.sync()
    assert project.alerts() == [("n2", "created"), ("n3", "created")]


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply("<html><body>Sign in</body></html>", headers={"ETag": "bad"}), "not RSS"),
        (Reply(numbered(1, 2)[:-60], headers={"ETag": "bad"}), "cut off"),
        (Reply('{"items": [', headers={"ETag": "bad"}), "not valid JSON"),
        (Reply({"error": "no"}), "not RSS"),
        (Reply(""), "not RSS"),
        (Reply(status=304), "304"),
        (Reply(status=401), "credentials"),
        (Reply(status=404), "404"),
        (Reply(status=500), "500"),
        (Reply(status=302, headers={"Location": "/feed"}), "redirects"),
        (Reply(status=302, headers={"Location": "file:///etc/hostname"}), "request failed"),
    ],
)
def test_a_bad_response_is_a_failed_poll_and_no_baseline(sqlite_project, site, reply, said):
    site.routes["/feed"] = reply
    sqlite_project.watch(feed_source(site))
    assert said in sqlite_project.sync(exits=1)

    site.routes["/feed"] = numbered(1, 2)
    sqlite_project.sync()
    assert site.requests[-1].headers["If-None-Match"] is None
    assert (sqlite_project.count("objects"), sqlite_project.alerts()) == (2, [])


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_rests_the_whole_host_and_then_it_resumes(project, site, as_date):
    until = format_datetime(project.now() + timedelta(seconds=120), usegmt=True)
    site.script = [Reply(status=429, headers={"Retry-After": until if as_date else 120})]
    site.routes |= {"/a": numbered(1), "/b": numbered(2)}
    with Server() as elsewhere:
        elsewhere.routes["/c"] = numbered(3)
        project.watch({"type": "feed", "urls": [site.url("/a"), site.url("/b"), elsewhere.url("/c")]})
        project.run(exits=1)
        project.wait(seconds=100)
        project.sync(exits=1)
        project.vedette("retry")
        project.vedette("check", exits=1)
        assert (len(site.requests), project.count("objects")) == (1, 1)

        project.wait(seconds=21)
        project.run()
    assert project.count("objects") == 3


@pytest.mark.parametrize("header", ["soon", "-5", "9" * 400, ""])
def test_a_senseless_retry_after_does_not_stop_polling_for_good(sqlite_project, site, header):
    site.script = [Reply(status=429, headers={"Retry-After": header}), numbered(1)]
    sqlite_project.watch(feed_source(site))
    sqlite_project.run(exits=1)
    sqlite_project.wait(hours=25)
    sqlite_project.run()
    assert sqlite_project.count("objects") == 1


@pytest.mark.parametrize(("status", "paths"), [(301, ["/feed", "/new", "/new"]), (302, ["/feed", "/new"] * 2)])
def test_only_a_permanent_redirect_is_remembered(project, site, status, paths):
    site.routes |= {"/feed": Reply(status=status, headers={"Location": "/new"}), "/new": numbered(1)}
    project.watch(feed_source(site))
    project.sync()
    project.sync()
    assert [request.path for request in site.requests] == paths
    assert project.column("SELECT scope FROM objects") == [site.url("/feed")]


def test_credentials_do_not_follow_a_redirect_to_another_origin(sqlite_project, site):
    with Server() as elsewhere:
        elsewhere.routes["/new"] = numbered(1)
        site.routes["/feed"] = Reply(status=308, headers={"Location": elsewhere.url("/new")})
        url = site.url("/feed").replace("//", "//me:password@")
        sqlite_project.watch({"type": "feed", "urls": [url], "headers": {"X-Key": "secret"}})
        sqlite_project.sync()
        sqlite_project.sync()
    assert site.requests[0].headers["X-Key"] == "secret"
    assert site.requests[0].headers["Authorization"].startswith("Basic")
    assert [(r.headers["X-Key"], r.headers["Authorization"]) for r in elsewhere.requests] == [(None, None)] * 2


def test_a_dripping_response_times_out_and_the_other_feed_is_read(sqlite_project, site):
    def drip():
        while not site.closing.wait(0.05):
            yield b" "

    site.routes |= {"/slow": lambda _: Reply(drip()), "/feed": numbered(1)}
    sqlite_project.watch(feed_source(site, "/slow", "/feed", timeout="1s"))
    assert "timeout:" in sqlite_project.sync(exits=1)
    assert sqlite_project.count("objects") == 1


def test_the_size_limit_counts_unpacked_bytes(sqlite_project, site):
    site.routes["/feed"] = Reply(gzip.compress(b" " * 5_000_000), headers={"Content-Encoding": "gzip"})
    sqlite_project.watch(feed_source(site, max_size="100KB"))
    assert "max_size" in sqlite_project.sync(exits=1)
