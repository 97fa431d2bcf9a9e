"""Who may reach the inbox, and what they may put in the config."""

import re

import pytest

from tests.support.inbox import TOKENS, Visitor, visiting
from tests.support.server import free_ports
from vedette.web.inbox.server import inbox_app


@pytest.fixture
def project(sqlite_project):
    sqlite_project.watch(existing="judge")
    sqlite_project.export(["1", "First"])
    return sqlite_project


def routes():
    return [(re.sub(r"\{\w+\}", "1", route.path), min(route.methods)) for route in inbox_app(None).routes]


def test_the_command_serves_until_it_is_stopped(project):
    (port,) = free_ports(1)
    with project.spawn("inbox", "--port", str(port)) as process, Visitor(f"http://127.0.0.1:{port}") as visitor:
        try:
            assert visitor.url in process.stdout.readline()
            assert visitor.open("/").texts("main h2") == ["Nothing has matched yet"]
            assert "cannot listen" in project.vedette("inbox", "--port", str(port), exits=2).output
        finally:
            process.terminate()
    assert process.returncode == 0


def test_beyond_loopback_it_does_not_start_without_tokens(project):
    assert "needs a token for each person" in project.vedette("inbox", "--host", "0.0.0.0", exits=2).output
    project.configure(inbox={"url": "https://inbox.example.com"})
    assert "needs a token for each person" in project.vedette("inbox", exits=2).output
    project.configure(inbox={"tokens": {"ana": "short"}})
    assert "at least 16 characters" in project.vedette("inbox", exits=2).output


def test_a_foreign_host_or_origin_is_refused_on_every_route(project):
    with visiting(project) as inbox:
        for path, method in routes():
            for host in ("evil.example", "localhost.evil.example", "evil.example@127.0.0.1", "[::1"):
                assert (
                    inbox.request(method, path, headers={"Host": host, "Origin": f"http://{host}"}).status_code == 421
                )
            for headers in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}) if method == "POST" else ():
                assert inbox.post(path, data={"name": "news"}, headers=headers).status_code == 403
        assert inbox.get("/", headers={"Host": "localhost:8471"}).status_code == 200
    assert project.count("stops") == 0


def test_tokens_guard_every_route_and_follow_the_config(project):
    project.configure(inbox={"url": "https://inbox.example.com", "tokens": TOKENS})
    with visiting(project) as inbox:
        for path, method in routes():
            status = inbox.request(method, path, headers={"Origin": inbox.url}).status_code
            assert status == (200 if (path, method) in [("/sign-in", "GET"), ("/inbox.css", "GET")] else 401), path
        assert inbox.submit("/sign-in", token="ana-0123456789abcdeé").status_code == 401
        proxied = {"Host": "inbox.example.com", "Authorization": f"Bearer {TOKENS['ben']}"}
        assert inbox.post("/pause", data={"name": "news"}, headers=proxied, follow_redirects=False).status_code == 303
        assert project.column("SELECT made_by FROM interventions") == ["ben"]

        assert inbox.submit("/sign-in", token=TOKENS["ana"], back="//evil.example").url == f"{inbox.url}/"
        assert TOKENS["ana"] not in str(inbox.cookies)
        project.write("vedette.yaml", "inbox: [")
        assert inbox.get("/").status_code == 200
        project.configure(inbox={"url": "https://inbox.example.com", "tokens": {"ben": TOKENS["ben"]}})
        assert inbox.get("/").status_code == 401
        project.configure(inbox={"url": "https://inbox.example.com"})
        assert inbox.get("/").status_code == 403


def test_a_visitor_reaches_no_variable_and_no_file_outside_the_project(project, site, monkeypatch):
    monkeypatch.setenv("API_KEY", "a-secret-value")
    project.export(["1", "First"], name="more/orders.csv")
    before = project.path.read_text()
    with visiting(project) as inbox:
        for address in (site.url("/?k=${API_KEY}"), site.url("/?k=$\ue000API_KEY\ue001"), "../*.csv", "~/a.csv", ""):
            assert inbox.submit("/add", url=address).status_code == 400
        assert "does not write" in inbox.submit("/watches/news/edit", condition="${API_KEY}").text
        assert (project.path.read_text(), site.requests) == (before, [])
        assert "Added the watch <code>orders_watch" in inbox.submit("/add", url="more/orders.csv").text
    assert project.json("status")["sources"]["orders"]["objects"] == 1


def test_bad_input_gets_an_answer(project):
    project.run()
    with visiting(project) as inbox:
        for path in ("/?before=x", f"/?before={10**30}", "/?urgency=x", f"/?q={'x' * 999}"):
            assert inbox.get(path).status_code == 400, path
        for path in ("/items/9", "/calls/9", "/trials/9", "/watches/x", "/nowhere"):
            assert inbox.get(path).status_code == 404, path
        for path, method in routes():
            assert method != "POST" or inbox.submit(path, name="\0").status_code in (200, 400, 401, 404), path
        assert inbox.submit("/feedback", watch="news", object=1, version=2, mark="missed").status_code == 400
        assert inbox.submit("/read", read=["1"] * 999).status_code == 413


def signed_in(inbox, name):
    inbox.cookies.clear()
    inbox.submit("/sign-in", token=TOKENS[name])
    (cookie,) = inbox.cookies.values()
    return cookie


def works(inbox, cookie):
    inbox.cookies.clear()
    inbox.cookies.set(f"vedette_{inbox.base_url.port}", cookie)
    return {200: True, 401: False}[inbox.get("/").status_code]


def test_signing_out_ends_that_session_for_good_and_no_other(project):
    project.configure(inbox={"tokens": TOKENS})
    with visiting(project) as inbox:
        elsewhere, ended = signed_in(inbox, "ana"), signed_in(inbox, "ana")
        assert works(inbox, ended)
        inbox.submit("/sign-out")
        assert [works(inbox, each) for each in (ended, elsewhere)] == [False, True]
    with visiting(project) as inbox:
        again = signed_in(inbox, "ana")
        assert [works(inbox, each) for each in (ended, elsewhere, again)] == [False, True, True]
        assert not any(works(inbox, each) for each in project.column("SELECT digest FROM sessions"))
        project.wait(days=31)
        assert not works(inbox, again)
