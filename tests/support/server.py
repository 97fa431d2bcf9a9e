"""A scripted HTTP server on loopback, which keeps its own log of requests."""

import contextlib
import json
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    path: str
    headers: object
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.path).query))


@dataclass
class Reply:
    body: object = b""  # bytes, text, JSON data, or a generator of bytes
    status: int = 200
    headers: dict = field(default_factory=dict)


HANG_UP = Reply(status=0)  # reads the request, then closes the connection without a word


class Server:
    def __init__(self, default_status=404):
        self.routes = {}  # by path: a Reply, a body, or a function from the request to either
        self.script = []  # answers for the next requests, before any route
        self.requests = []
        self.closing = threading.Event()
        self._default = Reply(status=default_status)
        self.port = 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.stop()

    def start(self):
        self._http = ThreadingHTTPServer(("127.0.0.1", self.port), _Handler)
        self._http.socket.listen(128)
        self._http.owner = self
        self.port = self._http.server_port
        threading.Thread(target=self._http.serve_forever, daemon=True).start()

    def stop(self):
        stop_serving(self._http)

    def url(self, path="/"):
        return f"http://127.0.0.1:{self.port}{path}"

    @property
    def posted(self):
        return [request.json for request in self.requests if request.method == "POST"]

    @property
    def posted_ids(self):
        return [alert["object"]["id"] for alert in self.posted]

    def answer(self, request):
        self.requests.append(request)
        route = self.routes.get(request.path) or self.routes.get(request.path.partition("?")[0], self._default)
        answer = self.script.pop(0) if self.script else route
        answer = answer(request) if callable(answer) else answer
        return answer if isinstance(answer, Reply) else Reply(answer)


def stop_serving(server):
    with contextlib.suppress(OSError):  # where this does not wake it, it looks twice a second
        server.socket.shutdown(socket.SHUT_RDWR)
    server.shutdown()
    server.server_close()


def free_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(count)]


class Gate:
    """An answer that holds its request until the test opens the gate."""

    def __init__(self, then):
        self.reached = threading.Event()
        self.opened = threading.Event()
        self._then = then

    def __call__(self, request):
        self.reached.set()
        self.opened.wait(60)
        return self._then(request) if callable(self._then) else self._then

    def wait_until_reached(self):
        assert self.reached.wait(60), "no request arrived"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.owner.answer(Request(self.command, self.path, self.headers, body))
        if reply is not HANG_UP:
            with contextlib.suppress(OSError):
                self._send(reply)

    do_POST = do_PATCH = do_PUT = do_GET

    def _send(self, reply):
        body, headers = reply.body, dict(reply.headers)
        if isinstance(body, dict | list):
            body = json.dumps(body)
            headers.setdefault("Content-Type", "application/json")
        if isinstance(body, str):
            body = body.encode()
        if isinstance(body, bytes):
            headers.setdefault("Content-Length", len(body))
            body = [body]
        self.send_response(reply.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        for chunk in body:
            self.wfile.write(chunk)

    def log_message(self, *_):
        pass
