"""The `file` destination: one line of JSON for each message, or a section of Markdown."""

import fcntl
import os
from typing import BinaryIO

import orjson

from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.file.settings import FileConfig
from vedette.destinations.markup import as_markdown
from vedette.destinations.message import message_of


class JsonLinesFile(Destination[FileConfig]):
    is_remote = False

    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        return self._append(payload, unless_present=False)

    def send_unless_present(self, payload: Payload, attempt: Attempt) -> Delivery:
        return self._append(payload, unless_present=True)

    def probe(self) -> str | None:
        path = self.config.path
        nearest = next(each for each in (path, *path.parents) if each.exists())
        if nearest.is_dir() == (nearest == path) or not os.access(nearest, os.W_OK):
            return f"Cannot write a file at {path}. Check `path:` and the permissions."
        return None

    def _append(self, payload: Payload, *, unless_present: bool) -> Delivery:
        entry = line = orjson.dumps(payload)
        if self.config.format == "markdown":
            line = f"<!-- {payload['id']} -->".encode()  # last, so that only a whole section counts as present
            entry = f"{as_markdown(message_of(payload))}\n".encode() + line + b"\n"
        try:
            self.config.path.parent.mkdir(parents=True, exist_ok=True)
            with self.config.path.open("a+b") as file:
                # Under the lock, no other worker is between looking and writing.
                fcntl.flock(file, fcntl.LOCK_EX)
                file.seek(0)
                if unless_present and any(stored.rstrip() == line for stored in file):
                    return Delivery(Outcome.SENT, "The line was already in the file.")
                file.write((b"\n" if _ends_mid_line(file) else b"") + entry + b"\n")
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            return Delivery(Outcome.NOT_SENT, f"Could not write {self.config.path.name} ({error.strerror}).")
        return Delivery(Outcome.SENT, "The line was written.")


def _ends_mid_line(file: BinaryIO) -> bool:
    size = file.seek(0, os.SEEK_END)
    return size > 0 and os.pread(file.fileno(), 1, size - 1) != b"\n"
