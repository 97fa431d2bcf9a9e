"""A loopback relay that shows what a client asks of a server, and can break the connection."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

from tests.support.server import stop_serving


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Pipe)
        self.target_port = target_port
        self.port = self.server_address[1]
        self.asked = b""
        self.bytes_answered = 0
        self.goes_down_at = None  # once a request holds these bytes, every connection is dropped
        self.answers = {}  # requests that hold a key get its value after their tag, and the server never sees them
        self.asides = {}  # requests that hold a key get its value as a line before the server's answer
        self.ignores = None  # requests that hold these bytes get no answer

    @property
    def is_down(self):
        return self.goes_down_at is not None and self.goes_down_at in self.asked

    def reset(self):
        self.asked, self.bytes_answered, self.goes_down_at, self.ignores = b"", 0, None, None
        self.answers, self.asides = {}, {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        stop_serving(self)


class _Pipe(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        with suppress(OSError), socket.create_connection(("127.0.0.1", relay.target_port)) as server:
            while not relay.is_down:
                ready = select.select([client, server], [], [])[0][0]
                if not (data := ready.recv(65536)):
                    return
                if ready is server:
                    relay.bytes_answered += len(data)
                    client.sendall(data)
                    continue
                relay.asked += data
                client.sendall(b"".join(b"%s\r\n" % line for key, line in relay.asides.items() if key in data))
                if answer := next((answer for key, answer in relay.answers.items() if key in data), None):
                    client.sendall(b"%s %s\r\n" % (data.split()[0], answer))
                elif not (relay.ignores and relay.ignores in data):
                    server.sendall(data)
