"""One separately polled part of a repository."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from vedette.net import github
from vedette.sources.base import Fetch, Page, Record
from vedette.sources.github.api import Repository
from vedette.sources.web.download import Download


@dataclass(frozen=True)
class Part(ABC):
    repository: Repository
    fetch: Fetch
    kinds: Collection[str]
    number: int | None

    @abstractmethod
    def pages(self) -> Iterator[Page]: ...

    @abstractmethod
    def one(self, number: int, *, is_said_gone: bool) -> list[Record]:
        """What an event names, as it is now. A 404 is a deletion only if the event says so too."""

    def is_deleted(self, reply: Download, *, is_said_gone: bool = False) -> bool:
        if reply.status == 410 and "disabled" in github.complaint(reply.body):
            self.repository.raise_for_status(reply)  # the repository's issues are turned off, and may come back
        return reply.status == 410 or (reply.status == 404 and is_said_gone)
