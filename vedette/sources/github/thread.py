"""One tracked issue or pull request, with its comments."""

from collections.abc import Iterator
from dataclasses import replace

from vedette.net.github import PAGE_SIZE
from vedette.sources.base import Page, Record
from vedette.sources.github.api import entries
from vedette.sources.github.part import Part
from vedette.sources.github.records import deletion, issue_id, thread_record
from vedette.sources.web.download import Download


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
