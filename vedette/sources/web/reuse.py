"""Lets several readings of an address, made one after another for one purpose, share a single request."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

_MOST_BYTES = 30_000_000


class Replies:
    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}
        self._bytes = 0

    def __bool__(self) -> bool:
        return bool(self._kept)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """In this thread alone."""
        token = _in_use.set(self)
        try:
            yield
        finally:
            _in_use.reset(token)

    def get(self, key: Hashable) -> Any:
        return self._kept.get(key)

    def keep(self, key: Hashable, reply: object, size: int) -> None:
        self._bytes += size
        if self._bytes <= _MOST_BYTES:
            self._kept[key] = reply


_in_use: ContextVar[Replies | None] = ContextVar("replies", default=None)
replies_in_use: Callable[[], Replies | None] = _in_use.get
