"""A repository's releases. They come in no promised order, so every page is asked for, each with its ETag.

GitHub gives only the first 1,000 or so. A longer list is a window, which releases leave and enter at its far end.
"""

from collections.abc import Iterator
from datetime import datetime

from vedette.net.github import PAGE_SIZE
from vedette.sources.base import Page, Record
from vedette.sources.github.api import Part, entries, refuse_circle
from vedette.sources.github.records import deletion, read_each, release_id, release_record

_PAGES_OF_A_WINDOW = 10
_PAST_THE_WINDOW = 422


class Releases(Part):
    def pages(self) -> Iterator[Page]:
        repository, fetch = self.repository, self.fetch
        known = {} if fetch.wants_everything else fetch.cursor.get("pages", {})
        pages: dict[str, list[str | None]] = {}
        visited: set[str] = set()
        url: str | None = repository.url(f"/releases?per_page={PAGE_SIZE}")
        published: list[str] = []
        is_unchanged, is_window = True, False
        while url:
            refuse_circle(url, visited)
            etag, next_link = known.get(url, (None, None))
            reply = repository.get(url, etag, allowing=(_PAST_THE_WINDOW,) if pages else ())
            if reply.status == _PAST_THE_WINDOW:
                is_window = True
                break
            if not reply.not_modified:
                releases, next_link, is_unchanged = entries(reply), reply.next_link, False
                # A full last page stays the same when another comes after it.
                may_go_on = not next_link and len(releases) >= PAGE_SIZE
                etag = None if may_go_on else reply.headers.get("etag")
                is_window = may_go_on and len(visited) >= _PAGES_OF_A_WINDOW
                records = read_each(release_record, releases, repository.name, fetch)
                published += [record.item.unhashed["published"] for record in records]
                yield Page(self._without_old_unknown(records))
            pages[url], url = [etag, next_link], next_link
        if is_window and fetch.wants_everything and published:
            yield from self._keep_unlisted(far_end=published[-1])
        window_since = fetch.cursor.get("window_since") or (max(published, default=None) if is_window else None)
        yield Page([], {"pages": pages, "window_since": window_since})
        fetch.unchanged, fetch.is_complete = is_unchanged, fetch.wants_everything

    def one(self, number: int, *, is_said_gone: bool) -> list[Record]:
        reply = self.repository.get(self.repository.url(f"/releases/{number}"), allowing=(404,))
        if self.is_deleted(reply, is_said_gone=is_said_gone):
            return [deletion(release_id(self.repository.name, number), self.fetch.now)]
        if reply.status == 404:
            return []
        return read_each(release_record, [reply.json()], self.repository.name, self.fetch)

    def _without_old_unknown(self, records: list[Record]) -> list[Record]:
        """A deletion lets an old release slide into the window, and that one is not new."""
        if not (since := self.fetch.cursor.get("window_since")):
            return records
        stored = self.fetch.stored.items([record.item.id for record in records])
        return [each for each in records if each.item.id in stored or each.item.unhashed["published"] >= since]

    def _keep_unlisted(self, far_end: str) -> Iterator[Page]:
        """Keeps from deletion what has only left the window. A release that ought to be in it is asked for."""
        for item in self.fetch.stored.items(self.fetch.stored.missing_ids()).values():
            if (published := item.unhashed["published"]) < far_end:
                yield Page([Record(item, updated_at=datetime.fromisoformat(published))])
            else:
                yield Page(self.one(int(item.id.rpartition("/")[2]), is_said_gone=False))
