"""Reads the head of an HTTP response, and leaves its body to `http.client`.

That reads a head as mail, which takes a third of a request's CPU time and drops every header after a malformed one.
"""

import re
from http import HTTPStatus
from http.client import BadStatusLine, HTTPException, HTTPResponse, RemoteDisconnected

_LARGEST_HEAD = 1_000_000  # bytes
_STATUS_LINE = re.compile(rb"\s*HTTP/(1\.\d|0\.9)\s+([1-9]\d\d)(?:\s(.*))?", re.DOTALL)
_WITHOUT_BODY = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)


class Response(HTTPResponse):
    fields: list[tuple[bytes, bytes]]  # the headers, as they came
    named: dict[str, str]  # by their names in lower case. Of those with one name, the last holds
    _room = _LARGEST_HEAD

    def begin(self) -> None:
        """It passes over interim responses, such as early hints."""
        version = self._read_head()
        while self.status < HTTPStatus.OK:
            version = self._read_head()
        self.named = {name.lower().decode("latin-1"): value.decode("latin-1") for name, value in self.fields}
        length, connection = self.named.get("content-length", ""), self.named.get("connection", "").lower()
        self.chunked, self.chunk_left = self.named.get("transfer-encoding", "").lower() == "chunked", None
        self.length = int(length) if length.isdecimal() and not self.chunked else None
        if self.status in _WITHOUT_BODY:
            self.chunked, self.length = False, 0
        is_kept = "close" not in connection if version >= b"1.1" else "keep-alive" in connection
        self.will_close = not is_kept or (self.length is None and not self.chunked)

    def _read_head(self) -> bytes:
        """Gives the version of HTTP."""
        if not (line := self._line()):
            raise RemoteDisconnected("Remote end closed connection without response")
        if not (found := _STATUS_LINE.fullmatch(line)):
            raise BadStatusLine(line.decode("latin-1"))
        self.status, self.reason = int(found[2]), (found[3] or b"").strip().decode("latin-1")
        self.fields = []
        while (line := self._line()) not in (b"\r\n", b"\n"):
            if not line:
                raise HTTPException("the server hung up before the end of its headers")
            name, colon, value = line.partition(b":")
            if line[0] in b" \t" and self.fields:  # it continues the header before it
                name, value = self.fields.pop()
                self.fields.append((name, (value + b" " + line.strip()).strip()))
            elif colon:
                self.fields.append((name.strip(), value.strip()))
        return found[1]

    def _line(self) -> bytes:
        line = self.fp.readline(self._room)
        self._room -= len(line)
        if not self._room:
            raise HTTPException(f"the headers are over the limit of {_LARGEST_HEAD:,} bytes")
        return line
