"""No connection of a member's reaches a private address. Every name here is made up, and leads to loopback."""

import os
import shutil
import socket

import pytest

from tests.support.needs import absent
from tests.support.pages import typed
from tests.support.proxy import Proxy
from tests.support.server import Reply
from tests.support.smtp_server import PASSWORD, USERNAME
from vedette.net import private

REFUSAL = "private address, which members cannot reach"
PUBLIC, PRIVATE = "127.0.0.1", "127.0.0.2"


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


@pytest.fixture(autouse=True)
def names(monkeypatch):
    """What the guard is told of each name. A connection by name would arrive all the same."""
    known, look_up = (
        {"shop.test": [PUBLIC], "chat.test": [PUBLIC], "inside.test": [PUBLIC, PRIVATE]},
        socket.getaddrinfo,
    )
    monkeypatch.setattr(private, "resolve", lambda host: known.get(host, [PRIVATE]))
    monkeypatch.setattr(private, "is_public", lambda address: address == PUBLIC)
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *more, **named: look_up("127.0.0.1", *more, **named))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return known


def at(server, host, path="/"):
    return server.url(path).replace("127.0.0.1", host)


def guarded_pass(project):
    """What went wrong. The entries were saved while private addresses were allowed."""
    project.configure(members={})
    project.wait(days=1)
    project.sync(exits=None)
    errors = "SELECT last_error FROM polls UNION ALL SELECT last_error FROM actions UNION ALL "
    return str(project.column(f"{errors}SELECT CAST(warnings AS TEXT) FROM polls"))


def change(project, site):
    for text in ("The plan costs ten pounds.", "The plan costs twelve pounds."):
        site.routes["/"] = typed(f"<main><p>{text}</p></main>", "text/html")
        errors = guarded_pass(project)
    return errors


@pytest.mark.parametrize(("kind", "host"), [("page", "inside.test"), ("feed", "127.0.0.1"), ("rest", "2130706433")])
def test_a_source_is_refused(project, ann, site, kind, host):
    url = at(site, host)
    ann.watch(None, source={"type": kind, **({"url": url} if kind == "rest" else {"urls": [url]})})
    assert REFUSAL in guarded_pass(project)
    assert site.requests == []


@pytest.mark.parametrize("way", ["redirect", "refresh", "own name"])
def test_a_public_page_cannot_lead_there(project, ann, site, names, way):
    inside = at(site, "shop.test" if way == "own name" else "inside.test", "/inside")

    def lead(_):
        names["shop.test"] = [PRIVATE]
        refresh = typed(f'<meta http-equiv="refresh" content="0; url={inside}">', "text/html")
        return refresh if way == "refresh" else Reply(status=302, headers={"Location": inside})

    site.routes["/"] = lead
    ann.watch(at(site, "shop.test"))
    assert REFUSAL in guarded_pass(project)
    assert [request.path for request in site.requests] == ["/"]


def test_a_rendered_page_is_refused_and_so_are_its_requests(project, ann, site):
    from vedette.sources.browser.chromium import close_browsers

    if not shutil.which("chromium"):
        absent("install Chromium")
    script = f"<script>fetch('{at(site, 'inside.test', '/fetched')}', {{mode: 'no-cors'}})</script>"
    site.routes["/"] = typed(f"<main>Hello</main>{script}", "text/html")
    ann.watch(at(site, "shop.test"), source={"render": True})
    ann.watch(at(site, "127.0.0.1", "/own"), "other", source={"render": True})
    try:
        assert guarded_pass(project).count(REFUSAL) == 2
    finally:
        close_browsers()
    assert {request.path for request in site.requests} - {"/favicon.ico"} == {"/"}


@pytest.mark.parametrize("kind", ["webhook", "slack", "discord"])
def test_a_destination_gets_only_what_goes_to_a_public_address(project, ann, site, receiver, kind):
    ann.put("destinations", "inside", type=kind, url=at(receiver, "inside.test", "/inside"))
    ann.put("destinations", "outside", type=kind, url=at(receiver, "chat.test", "/outside"))
    ann.watch(at(site, "shop.test"), notify=["inside", "outside"])
    assert REFUSAL in change(project, site)
    reached = {(request.path[:8], request.headers["Host"]) for request in receiver.requests}
    assert reached == {("/outside", f"chat.test:{receiver.port}")}


@pytest.mark.parametrize("tls", ["starttls", "implicit"])
def test_a_mail_server_is_refused(project, ann, site, smtp_server, tls):
    smtp_server.start(tls)
    account = {"username": USERNAME, "password": PASSWORD, "from": "a@example.com", "to": "b@example.com"}
    ann.put("destinations", "mail", type="smtp", host="inside.test", port=smtp_server.port, tls=tls, **account)
    ann.watch(at(site, "shop.test"), notify=["mail"])
    assert REFUSAL in change(project, site)


@pytest.mark.parametrize("kind", ["http", "socks5"])
def test_a_proxy_is_given_the_address_that_was_checked(project, ann, site, receiver, monkeypatch, kind):
    """It would look the name up again, and could be told another."""
    ann.put("destinations", "hook", type="webhook", url=at(receiver, "chat.test"))
    ann.watch(at(site, "shop.test"), notify=["hook"])
    with Proxy() as proxy:
        proxy.ports = {PUBLIC: site.port}
        monkeypatch.setenv("ALL_PROXY", f"{kind}://127.0.0.1:{proxy.port}")
        change(project, site)
    assert (set(proxy.asked), [request.method for request in site.requests]) == ({PUBLIC}, ["GET", "GET", "POST"])


def test_the_config_can_allow_it_and_its_own_sources_need_no_leave(project, ann, site):
    site.routes["/"] = typed("<main><p>Hello there.</p></main>", "text/html")
    ann.watch(at(site, "inside.test"))
    project.sync()
    assert len(site.requests) == 1
    project.configure(sources={"own": {"type": "page", "urls": [at(site, "inside.test")]}})
    assert REFUSAL in guarded_pass(project)
    assert len(site.requests) == 2
