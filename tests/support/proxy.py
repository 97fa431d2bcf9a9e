"""An HTTP and SOCKS5 proxy on loopback. It reaches only the loopback ports that a test gives it, by made-up names."""

import base64
import select
import socket
import socketserver
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from tests.support.server import stop_serving


class Proxy(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.ports = {}  # by name
        self.asked = []  # names
        self.login = None  # user:password
        self.tunnels = True  # many allow CONNECT only to port 443
        self.fault = None  # "hangs up" or "is silent"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *_):
        stop_serving(self)

    def reach(self, name):
        self.asked.append(name)
        with suppress(KeyError, OSError):
            return socket.create_connection(("127.0.0.1", self.ports[name]))
        return None


class _Handler(socketserver.StreamRequestHandler):
    rbufsize = 0

    def handle(self):
        with suppress(OSError):
            if self.server.fault:
                while self.request.recv(65536) and self.server.fault == "is silent":
                    pass
            elif target := self._socks() if self.request.recv(1, socket.MSG_PEEK) == b"\x05" else self._http():
                with target:
                    self._pipe(target)

    def _socks(self):
        read, write = self.rfile.read, self.wfile.write

        def text():
            return read(read(1)[0]).decode()

        read(1), text()
        write(b"\x05\x02" if self.server.login else b"\x05\x00")
        if self.server.login:
            is_known = read(1) and f"{text()}:{text()}" == self.server.login
            write(b"\x01\x00" if is_known else b"\x01\x01")
            if not is_known:
                return None
        name = text() if read(4)[3] == 3 else socket.inet_ntoa(read(4))
        read(2)
        target = self.server.reach(name)
        write((b"\x05\x00" if target else b"\x05\x04") + b"\x00\x01" + bytes(6))
        return target

    def _http(self):
        method, address, _ = self.rfile.readline().decode().split()
        head = b"".join(iter(self.rfile.readline, b"\r\n"))
        url = urlsplit(f"//{address}" if method == "CONNECT" else address)
        if self.server.login and base64.b64encode(self.server.login.encode()) not in head:
            return self._refuse("407 Proxy Authentication Required")
        if method == "CONNECT" and not self.server.tunnels:
            return self._refuse("403 Forbidden")
        if not (target := self.server.reach(url.hostname)):
            return self._refuse("502 Bad Gateway")
        if method == "CONNECT":
            self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        else:
            path = url._replace(scheme="", netloc="").geturl() or "/"
            target.sendall(f"{method} {path} HTTP/1.1\r\n".encode() + head + b"\r\n")
        return target

    def _refuse(self, status):
        self.wfile.write(f"HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n".encode())
        self.request.shutdown(socket.SHUT_WR)
        self.rfile.read()

    def _pipe(self, target):
        while data := (ready := select.select([self.request, target], [], [])[0][0]).recv(65536):
            (target if ready is self.request else self.request).sendall(data)
