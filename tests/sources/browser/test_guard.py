"""Where a rendered page's requests may go, and what they carry."""

import socket

import pytest

from tests.sources.browser.sites import html
from tests.support.pages import typed
from tests.support.proxy import Proxy
from tests.support.server import Reply
from vedette.net import private

KINDS = ["fetch", "frame", "image", "named", "redirected", "socket", "worker"]


def reaching_for(site, other):
    """Each kind of request, to another port of loopback."""
    site.routes["/away"] = Reply(status=302, headers={"Location": other.url("/redirected")})
    site.routes["/worker.js"] = typed(f'fetch("{other.url("/worker")}")', "text/javascript")
    return html(f"""<main>Hello</main><img src="{other.url("/image")}"><iframe src="{other.url("/frame")}"></iframe>
        <script>new Worker("/worker.js"); new WebSocket("ws://127.0.0.1:{other.port}/socket");
        for (const address of ["{other.url("/fetch")}", "http://db.inside.test:{other.port}/named", "/away"])
            fetch(address, {{mode: "no-cors"}})</script>""")


def test_no_request_of_a_page_reaches_a_private_address(page, site, other):
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        shown = reaching_for(site, other)
        shown.body += f"""<script>window.open("{other.url("/popup")}");
            const call = new RTCPeerConnection({{iceServers: [{{urls: "stun:127.0.0.1:{udp.getsockname()[1]}"}}]}});
            call.createDataChannel("x"); call.setLocalDescription()</script>"""
        output = page.watch(render=True).check(shown)
        with pytest.raises(BlockingIOError):
            udp.recv(1, socket.MSG_DONTWAIT)
    assert other.requests == []
    assert f"db.inside.test:{other.port}, which is a private address" in output
    assert "allow_private" in page.check(site.routes["/away"], exits=1)
    assert other.requests == []


@pytest.mark.thorough
def test_a_public_name_cannot_turn_private_while_its_page_runs(page, site, monkeypatch):
    """Here the site's address passes for a public one."""
    monkeypatch.setattr(private, "is_public", lambda address: address == "127.0.0.1")
    monkeypatch.setattr(private, "resolve", lambda _: ["127.0.0.2" if site.requests else "127.0.0.1"])
    page.watch(render=True, urls=f"http://shop.inside.test:{site.port}/page")
    assert "private address" in page.check(html("<p>Hello<script>fetch('/second')</script>"))
    assert [request.path for request in site.requests] == ["/page"]


def test_allow_private_lets_them_through_but_credentials_stay_with_their_origin(page, site, other):
    headers = {"X-Api-Key": "key-0123456789", "Cookie": "member=0123456789"}
    address = site.url("/page").replace("//", "//ana:sesame@")
    page.watch(render=True, allow_private=True, headers=headers, urls=address).check(reaching_for(site, other))
    assert sorted({request.path[1:] for request in other.requests} - {"favicon.ico"}) == KINDS
    names = [*headers, "Authorization"]
    sent = {request.path: [request.headers[name] for name in names] for request in site.requests}
    assert sent["/page"] == sent["/away"] == [*headers.values(), "Basic YW5hOnNlc2FtZQ=="]
    assert not [name for request in other.requests for name in names if name in request.headers]


@pytest.mark.parametrize("kind", ["http", pytest.param("socks5", marks=pytest.mark.thorough)])
def test_the_configured_proxy_carries_the_page_and_nothing_of_the_browsers_own(page, site, other, kind, monkeypatch):
    with Proxy() as proxy:
        proxy.ports, proxy.login = {"shop.test": site.port, "live.test": other.port}, "me:open-sesame"
        for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
            monkeypatch.delenv(name.upper(), raising=False)
        monkeypatch.setenv("ALL_PROXY", f"{kind}://{proxy.login}@127.0.0.1:{proxy.port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        shown = """<main>Through the proxy</main><form><input name="email"><input name="city"><input type="password">
            </form><script>new WebSocket("ws://live.test/socket")</script>"""
        assert "| Through the proxy" in page.watch(render=True, urls="http://shop.test/page").check(html(shown))
    assert set(proxy.asked) == {"shop.test", "live.test"}
    assert [request.path for request in other.requests] == ["/socket"]
