"""Picks the type of source for a web address."""

import contextlib
import os
import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urljoin
from zoneinfo import ZoneInfo

from selectolax.lexbor import LexborHTMLParser

from vedette.config.values import web_url, without_credentials
from vedette.core.secrets import Secrets
from vedette.sources.base import SourceError
from vedette.sources.feed import arxiv
from vedette.sources.feed.parser import NotAFeed, parse_feed
from vedette.sources.feed.settings import FeedConfig
from vedette.sources.notion.settings import notion_id
from vedette.sources.web.documents import format_of
from vedette.sources.web.download import Download, Downloader

_GITHUB = re.compile(
    r"https?://(?:www\.)?github\.com/(?!(?:orgs|topics|features|settings|marketplace|advisories|trending)/)"
    r"(?P<repo>[\w-]+/[\w.-]+?)(?:\.git)?"
    r"(?:/(?:issues|pull)/(?P<number>\d+)(?:/.*)?|/(?P<list>issues|pulls|releases)(?:/latest)?)?/?(?P<query>\?.*)?(?:#.*)?",
    re.ASCII | re.IGNORECASE,
)
_NOTION = re.compile(r"https?://([\w-]+\.)*notion\.(so|site|com)/", re.IGNORECASE)
_FEED_TYPES = ("application/atom+xml", "application/rss+xml", "application/feed+json", "application/rdf+xml")
_MOST_LINKS_TRIED = 3


@dataclass(frozen=True)
class Choice:
    settings: dict[str, Any]
    reason: str


def by_address(address: str, wanted: str | None) -> Choice | None:
    """None if only the content can tell."""
    if wanted == "page":
        return Choice({"type": "page", "urls": [address]}, "Watching the page's text.")
    if wanted == "github" or (not wanted and _GITHUB.fullmatch(address)):
        return _github(address)
    if wanted == "notion" or (not wanted and _NOTION.match(address) and notion_id(address)):
        settings = {"type": "notion", "database": address, "token": "${NOTION_TOKEN}"}
        return Choice(settings, "Watching the rows of a Notion database, with the token in NOTION_TOKEN.")
    if arxiv.is_query(address):
        return Choice({"type": "feed", "urls": [address]}, "Watching the results of an arXiv query.")
    return None


def by_content(address: str, as_feed: FeedConfig, wanted: str | None, secrets: Secrets, now: datetime) -> Choice:
    """`address` is as it was written, and `as_feed` holds it with its variables filled in."""
    home = as_feed.urls[0]
    reply = Downloader(home, as_feed).get(home, now)
    feed = Choice({"type": "feed", "urls": [address]}, "Watching the feed's entries.")
    if _is_feed(reply):
        return feed
    failure = ""
    for link in _feed_links(reply)[:_MOST_LINKS_TRIED]:
        # Once it is in the config it counts as the user's own address, so here it must pass the guard for links.
        downloader = Downloader(home, as_feed, reads_links=True)
        try:
            if not _is_feed(downloader.get(link, now)):
                raise SourceError("It is not a feed.")
        except SourceError as error:
            failure = f" The feed that it links to, {link}, could not be read. {error}"
            continue
        # A page must not name the user's variables, whose brace the config's reader also spells as U+E000.
        written = secrets.redact(link.replace("${", "$%7B").replace("\ue000", "%EE%80%80"))
        if downloader.is_home(link) and (login := re.match(r"\w+://([^/]*@)", address)):
            written = written.replace("://", f"://{login[1]}", 1)
        reason = "Watching the feed that the page links to. Use `--type page` for the page's own text."
        return Choice({"type": "feed", "urls": [written]}, reason)
    if wanted == "feed":
        return feed  # its dry run says what is wrong
    hints = {"HTML": " Use `--select` for a part of it.", "JSON": " Set `path:` for a part of it."}
    reason = f"Watching the page's text.{hints.get(format_of(reply), '')}{failure}"
    return Choice({"type": "page", "urls": [address]}, reason)


def _github(address: str) -> Choice:
    settings: dict[str, Any] = {"type": "github", "repo": address}
    reason = "Watching it through GitHub's API."
    if found := _GITHUB.fullmatch(address):
        settings["repo"] = f"{found['repo']}#{found['number']}" if found["number"] else found["repo"]
        if found["list"]:
            settings["kinds"] = [found["list"].lower()]
        if found["list"] and found["query"]:
            reason += " The address's filter is left out: use `--where`."
    if os.environ.get("GITHUB_TOKEN", "").strip():
        return Choice(settings | {"token": "${GITHUB_TOKEN}"}, f"{reason} The token is the one in GITHUB_TOKEN.")
    return Choice(settings, f"{reason} Without a `token:`, GitHub allows 60 requests an hour.")


def _is_feed(reply: Download) -> bool:
    # Many a JSON API has a list called `items` too.
    if b"{" in reply.body.lstrip()[:4] and b"jsonfeed.org" not in reply.body:
        return False
    try:
        parse_feed(reply.body, reply.charset, reply.url, ZoneInfo("UTC"))
    except NotAFeed:
        return False
    return True


def _feed_links(reply: Download) -> list[str]:
    """Those in the page's head, feeds of comments apart."""
    links = []
    for node in LexborHTMLParser(reply.body).css("link[rel~=alternate i][href]"):
        href, kind, title = (node.attributes.get(name) or "" for name in ("href", "type", "title"))
        is_of_comments = "/comments/" in href or "comments feed" in title.lower()
        if kind.partition(";")[0].strip().lower() in _FEED_TYPES and not is_of_comments:
            with contextlib.suppress(ValueError):
                links.append(without_credentials(web_url(urljoin(reply.url, href.strip()))))
    return list(dict.fromkeys(links))
