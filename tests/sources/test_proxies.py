"""Proxies from the environment. Every name here is made up, and only the test's own proxy knows it."""

import os
import socket

import pytest

from tests.support import workflows
from tests.support.feeds import entry, numbered, rss
from tests.support.proxy import Proxy
from tests.support.server import Reply
from vedette.net import private

KINDS = pytest.mark.parametrize("kind", ["http", "socks5"])
FEED = {"type": "feed", "urls": "http://news.test/feed"}


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


@pytest.fixture
def kind():
    return "socks5"


@pytest.fixture
def proxy(kind, site, receiver, monkeypatch):
    look_up = socket.getaddrinfo

    def loopback_only(host, *more, **named):
        if host not in ("127.0.0.1", b"127.0.0.1", "localhost"):
            raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return look_up(host, *more, **named)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    with Proxy() as proxy:
        proxy.ports = {"news.test": site.port, "mirror.test": site.port, "chat.test": receiver.port}
        monkeypatch.setenv("ALL_PROXY", f"{kind}://127.0.0.1:{proxy.port}")
        yield proxy


def alert_to(project, **destination):
    project.export(("1", "OUTAGE"))
    project.watch(existing="judge", notify="chat")
    project.configure(destinations={"chat": destination})


@pytest.mark.parametrize("kind", ["http", "socks5", "socks5h", "socks"])
def test_a_source_the_model_a_destination_and_a_step_all_take_the_proxy(project, proxy, site, receiver, model):
    proxy.ports["model.test"] = model.port
    site.routes["/feed"] = rss(entry("1", title="OUTAGE"))
    project.watch(FEED, receiver, model.config(base_url="http://model.test/v1"), existing="judge", run="flow")
    project.configure(destinations={"hook": {"type": "webhook", "url": "http://chat.test/hook"}})
    workflows.define(project, workflows.post(receiver, url="http://chat.test/step"))
    project.vedette("check")
    assert receiver.requests == []
    project.sync()
    assert sorted(request.path for request in receiver.requests) == ["/hook", "/step"]


@KINDS
def test_apprise_takes_the_proxy(project, proxy, receiver):
    alert_to(project, type="apprise", url="json://chat.test:8080/hook")
    project.vedette("check")
    project.sync()
    assert len(receiver.posted) == 1


@KINDS
@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize("type", ["webhook", "slack"])
def test_check_finds_a_destination_as_the_proxy_does(project, proxy, receiver, scheme, type):
    alert_to(project, type=type, url=f"{scheme}://chat.test/hook")
    project.vedette("check")
    alert_to(project, type=type, url=receiver.url("/hook").replace("http", scheme))  # which the proxy cannot reach
    assert "Could not connect through the proxy" in project.vedette("check", exits=1).output
    assert receiver.requests == []


@pytest.mark.parametrize("kind", ["http"])
def test_plain_http_needs_no_tunnel(project, proxy):
    proxy.tunnels = False
    alert_to(project, type="webhook", url="http://chat.test/hook")
    project.vedette("check")
    alert_to(project, type="webhook", url="https://chat.test/hook")
    assert "403" in project.vedette("check", exits=1).output


@pytest.mark.parametrize("exempt", ["127.0.0.1", "example.test, 127.0.0.0/8,fd00::/8", "*"])
def test_no_proxy_exempts_everything_alike(project, proxy, site, receiver, model, monkeypatch, exempt):
    monkeypatch.setenv("NO_PROXY", exempt)
    site.routes["/feed"] = rss(entry("1", title="OUTAGE"))
    project.watch(FEED | {"urls": site.url("/feed")}, receiver, model, existing="judge")
    project.vedette("check")
    project.sync()
    assert (len(receiver.posted), proxy.asked) == (1, [])


@KINDS
def test_a_redirect_and_a_link_may_lead_to_a_name_that_only_the_proxy_knows(project, proxy, site):
    site.routes["/feed"] = Reply(status=302, headers={"Location": "http://mirror.test/moved"})
    site.routes["/moved"] = rss(entry("1", "http://mirror.test/story"))
    site.routes["/story"] = Reply("<article>The whole story</article>", headers={"Content-Type": "text/html"})
    project.watch(FEED | {"follow": True}, existing="judge")
    project.sync()
    assert "The whole story" in project.item("1")["body"]


@pytest.mark.parametrize(
    "name", ["127.0.0.1", "127.0.0.1.", "0x7f.0x1", "localhost", "app.localhost", "wiki", "wiki.internal.", "nas.local"]
)
def test_what_is_known_to_be_private_stays_closed_behind_a_proxy(project, proxy, site, name):
    proxy.ports[name] = site.port
    site.routes["/feed"] = Reply(status=302, headers={"Location": f"http://{name}:{site.port}/moved"})
    site.routes["/moved"] = numbered(1)
    project.watch(FEED)
    assert "allow_private" in project.sync(exits=1)
    assert proxy.asked == ["news.test"]
    project.watch(FEED | {"allow_private": True})
    project.sync()


def test_an_exempt_name_is_still_checked_and_pinned(project, proxy, site, monkeypatch):
    monkeypatch.setenv("NO_PROXY", "mirror.test")
    site.routes["/feed"] = Reply(status=302, headers={"Location": f"http://mirror.test:{site.port}/moved"})
    site.routes["/moved"] = numbered(1)
    project.watch(FEED)
    assert "not known" in project.sync(exits=1)
    monkeypatch.setattr(private, "resolve", lambda host: ["127.0.0.1"])
    assert "allow_private" in project.sync(exits=1)
    monkeypatch.setattr(private, "is_public", lambda address: True)
    project.sync()
    assert set(proxy.asked) == {"news.test"}


@KINDS
def test_a_proxy_that_wants_a_login_is_named_and_nothing_is_lost(project, proxy, site, receiver, kind, monkeypatch):
    proxy.login, site.routes["/feed"] = "me:open-sesame", numbered(1)
    alert_to(project, type="webhook", url="http://chat.test/hook")
    project.configure(sources=project.config["sources"] | {"feed": FEED})
    monkeypatch.setenv("ALL_PROXY", f"{kind}://me:wrong-sesame@127.0.0.1:{proxy.port}")
    output = project.sync(exits=1)
    assert "ALL_PROXY" in output
    assert "sesame" not in output

    monkeypatch.setenv("ALL_PROXY", f"{kind}://{proxy.login}@127.0.0.1:{proxy.port}")
    project.sync()
    assert len(receiver.posted) == 1


@KINDS
@pytest.mark.parametrize("fault", ["hangs up", "is silent"])
def test_an_alert_that_never_got_past_the_proxy_is_not_in_doubt(project, proxy, fault):
    proxy.fault = fault
    alert_to(project, type="webhook", url="https://chat.test/hook", timeout="1s")
    project.sync(exits=1)
    assert project.column("SELECT state FROM actions") == ["pending"]


def test_a_silent_socks_proxy_does_not_hang_a_check(project, proxy):
    proxy.fault = "is silent"
    alert_to(project, type="discord", url="https://chat.test/api/webhooks/1/abcdefgh", timeout="1s")
    assert "the timeout of 1s passed" in project.vedette("check", exits=1).output


@pytest.mark.parametrize("kind", ["socks4"])
def test_a_proxy_of_another_kind_is_named_by_all_that_need_it(project, proxy, receiver, model):
    project.watch(FEED, receiver, model)
    assert project.vedette("check", exits=1).output.count("socks5://") == 3
