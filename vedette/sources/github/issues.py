"""Issues and pull requests: all of a repository's, which GitHub gives in one list, or one with its comments."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from vedette.core.clock import stamp
from vedette.net.github import PAGE_SIZE
from vedette.sources.base import Page, Record
from vedette.sources.github.api import Part, entries
from vedette.sources.github.records import deletion, issue_id, issue_record, read_each, thread_record
from vedette.sources.web.download import Download

# A change can show up after a later one has.
_OVERLAP = timedelta(minutes=5)
_NEWEST_FIRST = "/issues?state=all&sort=updated&direction=desc"
_OLDEST_FIRST = "/issues?state=all&sort=created&direction=asc"


class Issues(Part):
    def pages(self) -> Iterator[Page]:
        cursor = self.fetch.cursor
        if self.fetch.wants_everything or "since" not in cursor or "resume" in cursor:
            return self._everything()
        return self._changes(cursor["since"])

    def one(self, number: int, *, is_said_gone: bool) -> list[Record]:
        reply = self.repository.get(self.repository.url(f"/issues/{number}"), allowing=(404, 410))
        if self.is_deleted(reply, is_said_gone=is_said_gone) or not self.repository.holds(reply):
            return [deletion(issue_id(self.repository.name, number), self.fetch.now)]
        return [] if reply.status == 404 else self._wanted(self._read([reply.json()]))

    def _everything(self) -> Iterator[Page]:
        """In order of creation, which no edit disturbs. After a rate limit it goes on where it stopped."""
        repository, fetch = self.repository, self.fetch
        if resume := fetch.cursor.get("resume"):
            url, since = resume["url"], resume["since"]
            fetch.has_gaps = True
        else:
            # Taken first, so that the next poll finds whatever changes during the listing.
            since = self._since(self._read(entries(repository.get(repository.url(f"{_NEWEST_FIRST}&per_page=1")))))
            url = repository.url(f"{_OLDEST_FIRST}&per_page={PAGE_SIZE}")
        for reply in repository.pages(url):
            cursor = {"resume": {"url": reply.next_link, "since": since}} if reply.next_link else {"since": since}
            yield Page(self._wanted(self._read(entries(reply))), cursor)
        fetch.is_complete = True

    def _changes(self, since: str | None) -> Iterator[Page]:
        """An edit moves a row to the front, past the first page's newest time, where the next poll finds it."""
        url = self.repository.url(f"{_NEWEST_FIRST}&per_page={PAGE_SIZE}" + (f"&since={since}" if since else ""))
        after = None
        for reply in self.repository.pages(url, self.fetch.cursor.get("etag")):
            if reply.not_modified:
                self.fetch.unchanged = True
                return
            records = self._read(entries(reply))
            if after is None:
                after = {"since": self._since(records) or since}
                # While a late change can still land on another page, the first does not speak for the rest.
                is_settled = all(r.updated_at and r.updated_at < self.fetch.now - _OVERLAP for r in records)
                if after["since"] == since and is_settled:
                    after["etag"] = reply.headers.get("etag")
            yield Page(self._wanted(records), None if reply.next_link else after)

    def _since(self, records: list[Record]) -> str | None:
        times: list[datetime] = [record.updated_at for record in records if record.updated_at]
        return stamp(min(max(times), self.fetch.now) - _OVERLAP) if times else None

    def _read(self, issues: list[Any]) -> list[Record]:
        return read_each(issue_record, issues, self.repository.name, self.fetch)

    def _wanted(self, records: list[Record]) -> list[Record]:
        return [record for record in records if f"{record.item.fields['kind']}s" in self.kinds]


class Thread(Part):
    def pages(self) -> Iterator[Page]:
        # An edited comment may leave its issue as it was, so a complete listing goes without the ETag.
        etag = None if self.fetch.wants_everything else self.fetch.cursor.get("etag")
        reply = self.repository.get(self._url, etag, allowing=(410,))
        if reply.not_modified:
            self.fetch.unchanged = True
        elif self.is_deleted(reply):
            yield Page(self._end(), {})
        else:
            record, is_whole = self._read(reply)
            if not self.fetch.stored.items([self._id]):  # if it has come back, it is older than its deletion
                record = replace(record, ordered=False)
            yield Page([record], {"etag": reply.headers.get("etag") if is_whole else None})

    def one(self, number: int, *, is_said_gone: bool) -> list[Record]:
        reply = self.repository.get(self._url, allowing=(404, 410))
        if self.is_deleted(reply, is_said_gone=is_said_gone):
            return self._end()
        self.repository.raise_for_status(reply)
        return [self._read(reply)[0]]

    @property
    def _url(self) -> str:
        return self.repository.url(f"/issues/{self.number}")

    @property
    def _id(self) -> str:
        return issue_id(self.repository.name, self.number or 0)

    def _read(self, reply: Download) -> tuple[Record, bool]:
        """Also says whether the list of comments has caught up with the issue's count of them."""
        issue, pages = reply.json(), self.repository.pages(f"{reply.url}/comments?per_page={PAGE_SIZE}")
        comments = [comment for page in pages for comment in entries(page)]
        repo = self.repository.name if self.repository.holds(reply) else None
        return thread_record(issue, comments, self._id, repo), len(comments) == issue.get("comments")

    def _end(self) -> list[Record]:
        self.fetch.stop_reason = f"{self._id} is gone from GitHub. Remove it from the source."
        return [deletion(self._id, self.fetch.now)]
