"""Lets a source make its next page while the last one is committed, which is time spent waiting for the disk."""

from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor

from vedette.sources.base import Page


class ReadAhead:
    def __init__(self, pages: Iterator[Page]) -> None:
        self._pages = pages
        self._thread: ThreadPoolExecutor | None = None
        self._next: Future[Page | None] | None = None

    def __iter__(self) -> Iterator[Page]:
        while page := self._next.result() if self._next else next(self._pages, None):
            self._next = None
            yield page

    def start_on_next(self) -> None:
        self._thread = self._thread or ThreadPoolExecutor(1)
        self._next = self._thread.submit(next, self._pages, None)

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown()
