"""Downloads over TLS and over connections that stay open, and the forms that an answer can take."""

import socket
import ssl
import threading
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import trustme

from tests.support.proxy import Proxy
from vedette.net import proxies
from vedette.sources.base import SourceError
from vedette.sources.settings import HttpSourceConfig
from vedette.sources.web.download import Downloader


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self.server.used.append(self.connection)
        self.send_response(200)
        self.send_header("Content-Length", "5")
        self.end_headers()
        self.wfile.write(b"hello")

    def log_message(self, *_):
        pass


@pytest.fixture
def secure(monkeypatch):
    authority, served, trusted = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.create_default_context()
    authority.issue_cert("localhost", "news.test").configure_cert(served)
    authority.configure_trust(trusted)
    monkeypatch.setattr(proxies, "_trust", lambda: trusted)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket, server.used = served.wrap_socket(server.socket, server_side=True), []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def get(address):
    return Downloader(address, HttpSourceConfig(type="page")).get(address, datetime.now(UTC)).body


def test_a_connection_is_used_again_until_its_server_closes_it(secure):
    address = f"https://localhost:{secure.server_port}/"
    assert [get(address), get(address)] == [b"hello"] * 2
    socket.socket.shutdown(secure.used[0], socket.SHUT_RDWR)
    assert get(address) == b"hello"
    assert secure.used[0] is secure.used[1] is not secure.used[2]


def test_a_certificate_for_another_name_is_refused(secure):
    with pytest.raises(SourceError, match="certificate"):
        get(f"https://127.0.0.1:{secure.server_port}/")


@pytest.mark.parametrize("kind", ["http", "socks5"])
def test_tls_goes_through_a_proxy(secure, monkeypatch, kind):
    with Proxy() as proxy:
        proxy.ports = {"news.test": secure.server_port}
        monkeypatch.setenv("https_proxy", f"{kind}://127.0.0.1:{proxy.port}")
        monkeypatch.setenv("no_proxy", "other.test")
        assert [get("https://news.test/"), get("https://news.test/")] == [b"hello"] * 2
        assert proxy.asked == ["news.test"]


def answering(raw):
    """The address of a server that sends these bytes, and hangs up."""

    def answer():
        with listener, listener.accept()[0] as connection:
            connection.recv(10_000)
            connection.sendall(raw)

    listener = socket.create_server(("127.0.0.1", 0))
    threading.Thread(target=answer, daemon=True).start()
    return f"http://127.0.0.1:{listener.getsockname()[1]}/"


CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nhe\r\n3\r\nllo\r\n"


@pytest.mark.parametrize(
    "raw",
    [
        CHUNKED + b"0\r\n\r\n",
        b"HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nhello",
        b"HTTP/1.0 200\nX-Folded: a\n b\nX-Name: caf\xe9\n\nhello",
        b"HTTP/1.1 200 OK\r\nPHP Warning\r\nX Y: z\r\nContent-Length: 5\r\n\r\nhello and more",
        b"HTTP/1.1 200 OK\r\n" + b"X-Many: a\r\n" * 150 + b"Content-Length: 5\r\n\r\nhello",
    ],
)
def test_each_form_of_an_answer_is_read(raw):
    assert get(answering(raw)) == b"hello"


def test_a_folded_header_is_joined():
    address = answering(b"HTTP/1.1 200 OK\r\nETag: a\r\n\tb \r\nContent-Length: 0\r\n\r\n")
    assert Downloader(address, HttpSourceConfig(type="page")).send("GET", address).headers["etag"] == "a b"


def test_headers_have_a_limit():
    with pytest.raises(SourceError, match="headers are over the limit"):
        get(answering(b"HTTP/1.1 200 OK\r\nX-Long: " + b"a" * 1_000_000))


@pytest.mark.parametrize("raw", [CHUNKED, CHUNKED[:-4], CHUNKED[:25], b"", b"SSH-2.0-OpenSSH\r\n"])
def test_half_an_answer_is_a_failure(raw):
    with pytest.raises(SourceError, match="request failed"):
        get(answering(raw))


def test_a_line_break_in_a_header_is_not_sent(site):
    with pytest.raises(SourceError, match="`X-Key` has a character"):
        Downloader(site.url(), HttpSourceConfig(type="page"), {"X-Key": "a\r\nb: c"}).send("GET", site.url())
    assert site.requests == []
