"""The poll of a sitemap, which finds the pages of a site. Each of those then has a poll of its own."""

import zlib
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import urldefrag, urlsplit
from xml.etree import ElementTree

from protego import Protego

from vedette.config.address_credentials import credentials_in
from vedette.config.values import host_of, web_url
from vedette.core.text import clean_text, digest, index_key, one_line, plural
from vedette.sources.base import Fetch, FoundPage, Page, SourceBusy, SourceError
from vedette.sources.page.settings import PageConfig
from vedette.sources.web.base import WebSource
from vedette.sources.web.download import Downloader

MOST_SITEMAPS = 100
_LARGEST = 50 * 2**20  # unpacked, as the protocol has it
_ROBOT = "Vedette"

Entries = list[tuple[str, str | None]]  # addresses, with their `lastmod`


class SitemapSource(WebSource[PageConfig]):
    @property
    def origin(self) -> object:
        return [self.target.scope, self.config.paths]

    @property
    def extraction(self) -> object:
        return "sitemap"

    def read(self, fetch: Fetch) -> Iterator[Page]:
        found: dict[str, FoundPage] = {}
        left_out: Counter[str] = Counter()
        # What could not be read or fetched before is not news when at last it can be.
        was_barred, barred = set(fetch.cursor.get("barred", ())), []
        waiting, seen = [(self.target.address, "barred" not in fetch.cursor)], {self.target.address}
        while waiting:
            address, is_old = waiting.pop(0)
            try:
                parts, pages = self._entries(address, fetch)
            except SourceError as error:
                if address == self.target.address or isinstance(error, SourceBusy):
                    raise
                fetch.skipped.add(self.redact(f"{one_line(address, 200)}: {error}"))
                barred += [_mark(address)] * is_old
                continue
            for written, lastmod in [*parts, *pages]:
                if not (url := self._of_this_site(written, is_page=not parts)):
                    left_out["they are on another host, too long, or hold a credential"] += 1
                elif not (parts or self.config.is_among_paths(url)):
                    continue
                elif not self._is_allowed(url, fetch):
                    left_out["robots.txt forbids them"] += 1
                    barred.append(_mark(url))
                elif not parts:
                    found.setdefault(url, FoundPage(lastmod, is_new=not (is_old or _mark(url) in was_barred)))
                elif url not in seen:
                    seen.add(url)
                    waiting.append((url, is_old or _mark(url) in was_barred))
            self._require_within_limits(len(found), len(seen))

        notes = [f"Left out: {count:,} of its addresses, since {why}." for why, count in left_out.items()]
        if not found:
            raise SourceError(" ".join(["The sitemap lists no page to watch. Check its address and `paths:`.", *notes]))
        for note in notes:
            fetch.warnings.add(note)
        fetch.found = found
        yield Page([], {"barred": barred[: self.config.max_pages + MOST_SITEMAPS]}, is_last=True)

    def _require_within_limits(self, pages: int, sitemaps: int) -> None:
        if pages > self.config.max_pages:
            raise SourceError(
                f"The sitemap lists over the limit of {plural(self.config.max_pages, 'page')}, so no new one is added. "
                "Narrow it with `paths:`, or raise `max_pages:`."
            )
        if sitemaps > MOST_SITEMAPS + 1:
            raise SourceError(f"The index lists over the limit of {MOST_SITEMAPS} sitemaps. Name one of them.")

    @cached_property
    def _downloader(self) -> Downloader:
        return Downloader(self.target.address, self.config)

    def _entries(self, address: str, fetch: Fetch) -> tuple[Entries, Entries]:
        """An index's sitemaps, or else a sitemap's pages."""
        body = _unpacked(self._downloader.get(address, fetch.now).body).removeprefix(b"\xef\xbb\xbf").strip()
        if body.startswith(b"http"):
            return [], [(line, None) for line in body.decode(errors="replace").split()]
        try:
            root = ElementTree.fromstring(body)
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise SourceError(f"It is no sitemap, or a broken one ({error}). Check the address.") from None
        kind = root.tag.rpartition("}")[2]
        if kind not in ("sitemapindex", "urlset"):
            raise SourceError(
                "It is no sitemap; it may be an error page. The site's /robots.txt may name the right one."
            )
        entries = [
            (node.findtext("{*}loc") or "", (node.findtext("{*}lastmod") or "").strip()[:40] or None) for node in root
        ]
        return (entries, []) if kind == "sitemapindex" else ([], entries)

    def _of_this_site(self, written: str, *, is_page: bool) -> str | None:
        """A page that is found gets the source's `headers` and its trust, so it must be of the site that was named."""
        try:
            url = urldefrag(web_url(clean_text(written))).url
        except ValueError:
            return None
        home, parts = urlsplit(self.target.address), urlsplit(url)
        if parts.netloc.lower().removeprefix("www.") != host_of(self.target.address).removeprefix("www."):
            return None
        if is_page and (index_key(url) != url or any(credentials_in(url)) or self.redact(url) != url):
            return None  # its address is its scope, which is stored and shown
        return parts._replace(scheme="https").geturl() if home.scheme == "https" else url

    @cached_property
    def _robots(self) -> dict[str, Protego]:
        return {}

    def _is_allowed(self, url: str, fetch: Fetch) -> bool:
        address = urlsplit(url)._replace(path="/robots.txt", query="").geturl()
        if address not in self._robots:
            reply = self._downloader.send("GET", address)
            # RFC 9309: a site with no such file allows everything, and one that cannot give it allows nothing.
            if reply.status == 429:
                reply.raise_for_status(fetch.now)
            if reply.status >= 500:
                raise SourceError(f"The site's robots.txt gave a {reply.status}. It will be tried again.")
            self._robots[address] = Protego.parse(reply.body.decode("utf-8-sig", "replace") * (reply.status < 300))
        return self._robots[address].can_fetch(url, _ROBOT)


def _mark(address: str) -> str:
    return digest(address)[:12]


def _unpacked(body: bytes) -> bytes:
    if not body.startswith(b"\x1f\x8b"):
        return body
    unpacker = zlib.decompressobj(16 + zlib.MAX_WBITS)
    try:
        unpacked = unpacker.decompress(body, _LARGEST)
    except zlib.error as error:
        raise SourceError(f"The packed sitemap is damaged ({error}). Tell the site's owner.") from None
    if not unpacker.eof:
        raise SourceError("The packed sitemap is cut off, or over the limit of 50 MB. Tell the site's owner.")
    return unpacked
