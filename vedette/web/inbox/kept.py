"""What one page leaves for the next, where it fits in neither an address nor the page."""

import secrets
import threading
from collections import defaultdict, deque
from typing import Generic, TypeVar

T = TypeVar("T")
_MOST = 10  # of each reader


class Kept(Generic[T]):
    """In memory only. A key is of use to nobody but the reader for whom it was made."""

    def __init__(self) -> None:
        self._latest: dict[str, deque[tuple[str, T]]] = defaultdict(lambda: deque(maxlen=_MOST))
        self._lock = threading.Lock()

    def keep(self, reader: str, value: T) -> str:
        with self._lock:
            self._latest[reader].append((key := secrets.token_hex(8), value))
        return key

    def find(self, reader: str, key: str) -> T | None:
        with self._lock:
            return dict(self._latest.get(reader, ())).get(key)
