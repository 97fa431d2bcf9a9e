"""Requests about one repository, what GitHub's refusals mean, and what its separately polled parts share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from vedette.net import github
from vedette.sources.base import Fetch, Page, Record, SourceBusy, SourceDenied, SourceError
from vedette.sources.github.settings import GitHubConfig
from vedette.sources.web.download import Download, Downloader


class Repository:
    """It is asked for by its id, which a rename keeps and a new repository of the old name does not get."""

    def __init__(self, config: GitHubConfig, name: str, fetch: Fetch) -> None:
        self.name = name  # as the config has it
        self._config = config
        self._fetch = fetch
        self._downloader = Downloader(config.base_url, config, github.request_headers(config.token))
        self.id: int = fetch.cursor.get("repository", 0)
        self.current_name: str = fetch.cursor.get("name", name)

    def look_up(self) -> None:
        found = self.get(self.url() if self.id else f"{self._config.base_url}/repos/{self.name}").json()
        if not (isinstance(found, dict) and isinstance(found.get("id"), int) and "full_name" in found):
            raise SourceError("The answer is not a GitHub repository. Check `base_url:`.")
        self.id, self.current_name = found["id"], found["full_name"]

    def url(self, path: str = "") -> str:
        return f"{self._config.base_url}/repositories/{self.id}{path}"

    def holds(self, reply: Download) -> bool:
        """False if a redirect led to another repository, as it does after a transfer."""
        return f"/repositories/{self.id}/" in reply.url

    def get(self, url: str, etag: str | None = None, allowing: tuple[int, ...] = ()) -> Download:
        if not self._downloader.is_home(url):
            raise SourceError("A link to the next page leads away from `base_url:`, and was not followed. Check it.")
        reply = self._downloader.send("GET", url, {"If-None-Match": etag} if etag else {})
        if reply.status not in allowing:
            self.raise_for_status(reply)
        return reply

    def pages(self, url: str, etag: str | None = None) -> Iterator[Download]:
        """`etag` is that of the first page. Links are followed unchanged, as they hold opaque cursors."""
        visited = {url}
        yield (reply := self.get(url, etag))
        while reply.next_link and not reply.not_modified:
            refuse_circle(reply.next_link, visited)
            yield (reply := self.get(reply.next_link))

    def raise_for_status(self, reply: Download) -> None:
        if reply.status < 400:
            return reply.raise_for_status(self._fetch.now)
        answer = github.describe_reply(reply.status, reply.body)
        if github.is_rate_limit(reply.status, reply.headers, reply.body):
            advice = "" if self._config.token else " A `token:` raises the limit from 60 requests an hour to 5,000."
            until = github.end_of_limit(reply.headers, self._fetch.now)
            raise SourceBusy(f"{answer} This is a rate limit, and polling resumes by itself.{advice}", until)
        if reply.status in (401, 403):
            raise SourceDenied(f"{answer} Check the credentials: `token:` must be valid and may read {self.name}.")
        if reply.status == 404:
            raise SourceError(
                f"{answer} It says so of what is private too, so nothing counts as deleted. "
                f"Check `repo:` and `number:`, and that the credentials in `token:` may read {self.name}."
            )
        if reply.status == 410:
            raise SourceError(f"{answer} Turn issues on in the repository, or remove it from the source.")
        return reply.raise_for_status(self._fetch.now)


def refuse_circle(link: str, visited: set[str]) -> None:
    if link in visited:
        raise SourceError("The links to the next page run in a circle. Check `base_url:` and any proxy.")
    visited.add(link)


def entries(reply: Download) -> list[Any]:
    if not isinstance(found := reply.json(), list):
        raise SourceError("The answer is not a list; it may be a proxy's error. Check `base_url:`.")
    return found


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
