"""The `imap` source: the mail in one mailbox."""

import logging
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice

from vedette.core.domain import Item
from vedette.core.text import digest
from vedette.sources.base import Fetch, Page, Record, Source, SourceError
from vedette.sources.imap.cursor import Coverage, Failures
from vedette.sources.imap.mailbox import Mailbox, RawMail
from vedette.sources.imap.parser import parse_mail
from vedette.sources.imap.settings import ImapConfig

NORMALISER_VERSION = 1
_PAGE_SIZE = 100
_FAILURES_OF_AN_OUTAGE = 10
_log = logging.getLogger(__name__)


class ImapSource(Source[ImapConfig]):
    never_changes = True

    @property
    def origin(self) -> object:
        return self.config.model_dump(mode="json", include={"host", "username", "mailbox", "since"})

    @property
    def extraction(self) -> object:
        return ["imap", NORMALISER_VERSION, int(self.config.max_size)]

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        fetch.cursor = fetch.cursor or self.unfinished_cursor(fetch)
        with closing(Mailbox(self.config, self.secrets)) as mailbox:
            numbering = digest([self.origin, mailbox.validity])[:12]
            account = digest([self.config.host, self.config.username, self.config.mailbox])[:12]
            coverage = Coverage(fetch, account, mailbox.validity)
            yield from _Scan(mailbox, fetch, numbering, self.settings_digest, coverage).pages()

    def preview(self, item: Item) -> list[str]:
        return [f"{item.id}: {item.label} (from {item.fields['from'] or 'nobody'})"]


class _Scan:
    """An object's id comes from its content and its fingerprint from its UID.

    So renumbered mail is recognised once it is read, and a listing need not read what is stored.
    """

    def __init__(self, mailbox: Mailbox, fetch: Fetch, numbering: str, settings: str, coverage: Coverage) -> None:
        self._coverage = coverage
        self._mailbox = mailbox
        self._fetch = fetch
        self._numbering = numbering
        self._settings = settings
        cursor = fetch.cursor if fetch.cursor.get("numbering") == numbering else {}
        self._last: int = cursor.get("uid", 0)
        self._failures = Failures(cursor.get("failed", {}), fetch)
        self._lists_all = fetch.wants_everything or not cursor
        self._failures_in_a_row = 0
        self._still_failing: set[int] = set()

    def pages(self) -> Iterator[Page]:
        retried = [] if self._lists_all else self._failures.to_retry
        uids = chain(retried, self._mailbox.uids_after(0 if self._lists_all else self._last))
        checked = 0
        while some := list(islice(uids, _PAGE_SIZE)):
            yield from self._page_of(some)
            if self._failures_in_a_row >= _FAILURES_OF_AN_OUTAGE:
                raise SourceError(f"Too many messages failed for the poll to go on. {self._fetch.skipped.lines()[0]}")
            checked += len(some)
            if checked % (10 * _PAGE_SIZE) == 0:
                _log.info("Checked %s messages so far.", f"{checked:,}")
        if self._lists_all:
            self._failures.keep_only(self._still_failing)
        self._coverage.cover(self._numbering, self._mailbox.newest)
        yield self._page([])
        self._fetch.is_complete = self._lists_all
        self._failures.report()

    def _page_of(self, uids: list[int]) -> Iterator[Page]:
        records: list[Record] = []
        try:
            records.extend(self._recall_and_read(uids))
        except SourceError:
            yield self._page(records)  # or a quota that is smaller than a page would never let the poll get past it
            raise
        yield self._page(records)

    def _page(self, records: list[Record]) -> Page:
        place = {"settings": self._settings, "numbering": self._numbering, "uid": self._last}
        return Page(records, place | {"failed": self._failures.as_json(), "covered": self._coverage.covered})

    def _recall_and_read(self, uids: list[int]) -> Iterator[Record]:
        # Past the cursor nothing stored counts, since it may have been read with other settings.
        passed = [self._place(uid) for uid in uids if uid <= self._last and uid not in self._failures]
        stored = self._fetch.stored.items_by_fingerprint(passed)
        yield from (Record(item, fingerprint=place) for place, item in stored.items())

        unread = [uid for uid in uids if self._place(uid) not in stored]
        for download in self._mailbox.download(unread):
            if item := self._read(download):
                is_news = self._coverage.is_new(download.uid, item)
                yield Record(item, fingerprint=self._place(download.uid), is_news=is_news, is_reread=True)
            self._last = max(self._last, download.uid)
            if self._failures_in_a_row >= _FAILURES_OF_AN_OUTAGE:
                return
        for uid in set(unread) - self._still_failing:
            self._failures.forget(uid)  # it was read, or it has left the mailbox

    def _read(self, download: RawMail) -> Item | None:
        cause = download.failure
        if cause is None:
            try:
                item = parse_mail(download)
            except Exception as error:  # whatever a stranger's mail trips over must not stop the mailbox
                cause = f"{type(error).__name__}: {error}"
            else:
                self._failures_in_a_row = 0
                if download.is_cut:
                    self._fetch.warnings.add(f"Only the start of `{item.label}` was read: it is over `max_size:`.")
                return item
        self._failures.failed(download.uid, cause)
        self._still_failing.add(download.uid)
        self._failures_in_a_row += download.uid > self._last
        return None

    def _place(self, uid: int) -> str:
        return f"{self._numbering}:{uid}"
