"""The limits of a download, and where credentials and links may go. Every name resolves to loopback."""

import gzip
import socket
import threading
import tracemalloc
from datetime import UTC, datetime

import pytest

from tests.support.server import Reply, Server
from vedette.net import private
from vedette.sources.base import SourceError
from vedette.sources.settings import HttpSourceConfig
from vedette.sources.web.download import Downloader

GZIP = {"Content-Encoding": "gzip"}


def get(home, address=None, reads_links=False, **settings):
    downloader = Downloader(home, HttpSourceConfig(type="page", **settings), {"X-Token": "t"}, reads_links)
    return downloader.get(address or home, datetime.now(UTC))


def redirect(address):
    return Reply(status=307, headers={"Location": address})


@pytest.fixture
def elsewhere():
    with Server(default_status=200) as server:
        yield server


@pytest.fixture
def looked_up(monkeypatch):
    names = []
    monkeypatch.setattr(private, "resolve", lambda host: names.append(host) or ["127.0.0.1"])
    return names


def test_a_gzip_bomb_is_not_unpacked(site):
    site.routes["/"] = Reply(gzip.compress(bytes(50_000_000), 1), headers=GZIP)
    tracemalloc.start()
    try:
        with pytest.raises(SourceError, match="max_size"):
            get(site.url(), max_size="100KB")
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(iter(lambda: b"x" * 10_000, None)), "max_size"),
        (Reply(gzip.compress(b"text")[:-4], headers=GZIP), "cut off"),
        (Reply("plain text", headers=GZIP), "request failed"),
        (Reply("short", headers={"Content-Length": 100}), "request failed"),
        (Reply("packed", headers={"Content-Encoding": "br"}), "packed with br"),
        (redirect("http://[bad"), "request failed"),
    ],
)
def test_a_bad_response_names_its_cause(site, reply, said):
    site.routes["/"] = reply
    with pytest.raises(SourceError, match=said):
        get(site.url(), max_size="100KB")


def test_a_browsers_headers_do_not_ask_for_other_packings(site):
    site.routes["/"] = Reply(gzip.compress(b"x" * 1000), headers=GZIP)
    assert get(site.url(), max_size=1000, headers={"accept-encoding": "br"}).body == b"x" * 1000
    assert site.requests[0].headers.get_all("Accept-Encoding") == ["gzip"]


def test_headers_that_never_end_time_out():
    over = threading.Event()

    def drip(listener):
        with listener.accept()[0] as connection:
            connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            for _ in range(200):
                if not over.wait(0.05):
                    connection.sendall(b"x")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, args=[listener], daemon=True).start()
        with pytest.raises(SourceError, match="timeout:"):
            get(f"http://127.0.0.1:{listener.getsockname()[1]}/", timeout="0.5s")
        over.set()


@pytest.mark.parametrize("by", ["redirect", "paging link"])
def test_credentials_stay_with_their_origin(site, elsewhere, by):
    home = site.url().replace("//", "//me:password@")
    site.routes["/"] = redirect("/next")
    if by == "redirect":
        site.routes["/next"] = redirect(elsewhere.url())
        get(home, headers={"Cookie": "c"})
    else:
        site.routes["/next"] = Reply(headers={"Link": f'<{elsewhere.url()}>; rel="next"', "Set-Cookie": "a=b"})
        get(home, get(home, headers={"Cookie": "c"}).next_link, headers={"Cookie": "c"})
    sent = [[name in each.headers for name in ("Authorization", "Cookie", "X-Token")] for each in site.requests]
    assert sent == [[True] * 3] * 2
    assert {"authorization", "cookie", "x-token"}.isdisjoint(map(str.lower, elsewhere.requests[0].headers))


def test_a_body_does_not_follow_a_redirect_to_another_origin(site, elsewhere):
    site.routes["/"] = redirect(elsewhere.url())
    Downloader(site.url(), HttpSourceConfig(type="rest")).send("POST", site.url(), body={"key": "secret"})
    assert [(request.method, request.body) for request in elsewhere.requests] == [("GET", b"")]


def test_a_redirect_to_a_private_address_needs_leave(site, elsewhere, looked_up):
    site.routes["/"] = redirect(f"http://localhost:{elsewhere.port}/")
    with pytest.raises(SourceError, match="allow_private"):
        get(site.url())
    assert (looked_up, elsewhere.requests) == (["localhost"], [])
    assert get(site.url(), allow_private=True).status == 200


def test_an_entrys_link_cannot_reach_another_port_of_the_host(site, elsewhere, looked_up):
    with pytest.raises(SourceError, match="allow_private"):
        get(site.url(), elsewhere.url(), reads_links=True)
    assert elsewhere.requests == []


@pytest.mark.parametrize("has_bypassed_proxy", [False, True])
def test_the_address_that_was_checked_is_the_one_used(site, elsewhere, monkeypatch, has_bypassed_proxy):
    """The second server stands in for a public host, under a name that only the injected resolver knows."""
    answers = [["127.0.0.1"]]
    monkeypatch.setattr(private, "resolve", lambda host: answers.pop())
    monkeypatch.setattr(private, "is_public", lambda address: True)
    if has_bypassed_proxy:
        monkeypatch.setenv("http_proxy", site.url())
        monkeypatch.setenv("no_proxy", "news.test")
    connect, hosts = socket.create_connection, []

    def connect_to_loopback(address, *arguments, **options):
        hosts.append(address[0])
        return connect(("127.0.0.1", address[1]), *arguments, **options)

    monkeypatch.setattr(socket, "create_connection", connect_to_loopback)
    get(site.url(), f"http://news.test:{elsewhere.port}/")
    assert (hosts, elsewhere.requests[0].headers["Host"]) == (["127.0.0.1"], f"news.test:{elsewhere.port}")


@pytest.mark.parametrize(
    "spelling", ["127.0.0.2", "::1", "::ffff:127.0.0.1", "::127.0.0.1", "64:ff9b::7f00:1", "2002:7f00:1::"]
)
def test_loopback_is_private_in_every_spelling(spelling):
    assert not private.is_public(spelling)
