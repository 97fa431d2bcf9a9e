"""Tells the type of source from a web address or its content, and finds the feeds that a page links to."""

import contextlib
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urljoin
from zoneinfo import ZoneInfo

from selectolax.lexbor import LexborHTMLParser

from vedette.config.values import web_url, without_credentials
from vedette.core.secrets import Secrets
from vedette.core.text import clean_text, one_line
from vedette.sources.base import SourceError
from vedette.sources.feed import arxiv
from vedette.sources.feed.parser import NotAFeed, parse_feed
from vedette.sources.notion.settings import notion_id
from vedette.sources.page.settings import PageConfig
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


@dataclass(frozen=True)
class Feed:
    """One that a page links to, and that could be read."""

    url: str
    title: str  # the page's own text


def by_address(address: str, wanted: str | None, *, reads_variables: bool = True) -> Choice | None:
    """None if only the content can tell. With `reads_variables`, it takes a service's token from the environment."""
    if wanted == "github" or (not wanted and _GITHUB.fullmatch(address)):
        return _github(address, has_token=reads_variables and bool(os.environ.get("GITHUB_TOKEN", "").strip()))
    if wanted == "notion" or (not wanted and reads_variables and _NOTION.match(address) and notion_id(address)):
        settings = {"type": "notion", "database": address, "token": "${NOTION_TOKEN}"}
        return Choice(settings, "Watching the rows of a Notion database, with the token in NOTION_TOKEN.")
    if wanted in (None, "feed") and arxiv.is_query(address):
        return Choice({"type": "feed", "urls": [address]}, "Watching the results of an arXiv query.")
    return None


def linked_feeds(address: str, config: PageConfig, reply: Download, secrets: Secrets, now: datetime) -> Iterator[Feed]:
    """`address` is the page's as it was written, and `config` holds it with its variables filled in."""
    # Once it is saved a link counts as the user's own address, so here it must pass the guard for links.
    downloader = Downloader(config.urls[0], config, reads_links=True)
    for link, title in list(_feed_links(reply).items())[:_MOST_LINKS_TRIED]:
        with contextlib.suppress(SourceError):
            if is_feed(downloader.get(link, now)):
                # A page must not name the user's variables, whose brace the config's reader also spells as U+E000.
                written = secrets.redact(link.replace("${", "$%7B").replace("\ue000", "%EE%80%80"))
                if downloader.is_home(link) and (login := re.match(r"\w+://([^/]*@)", address)):
                    written = written.replace("://", f"://{login[1]}", 1)
                yield Feed(written, one_line(clean_text(secrets.redact(title)), 100))


def _github(address: str, *, has_token: bool) -> Choice:
    settings: dict[str, Any] = {"type": "github", "repo": address}
    reason = "Watching it through GitHub's API."
    if found := _GITHUB.fullmatch(address):
        settings["repo"] = f"{found['repo']}#{found['number']}" if found["number"] else found["repo"]
        if found["list"]:
            settings["kinds"] = [found["list"].lower()]
        if found["list"] and found["query"]:
            reason += " The address's filter is left out: use a rule."
    if has_token:
        return Choice(settings | {"token": "${GITHUB_TOKEN}"}, f"{reason} The token is the one in GITHUB_TOKEN.")
    return Choice(settings, f"{reason} Without a token, GitHub allows 60 requests an hour.")


def is_feed(reply: Download) -> bool:
    # Many a JSON API has a list called `items` too.
    if b"{" in reply.body.lstrip()[:4] and b"jsonfeed.org" not in reply.body:
        return False
    try:
        parse_feed(reply.body, reply.charset, reply.url, ZoneInfo("UTC"))
    except NotAFeed:
        return False
    return True


def _feed_links(reply: Download) -> dict[str, str]:
    """Those in the page's head, with their titles, feeds of comments apart."""
    links: dict[str, str] = {}
    for node in LexborHTMLParser(reply.body).css("link[rel~=alternate i][href]"):
        href, kind, title = (node.attributes.get(name) or "" for name in ("href", "type", "title"))
        is_of_comments = "/comments/" in href or "comments feed" in title.lower()
        if kind.partition(";")[0].strip().lower() in _FEED_TYPES and not is_of_comments:
            with contextlib.suppress(ValueError):
                links.setdefault(without_credentials(web_url(urljoin(reply.url, href.strip()))), title)
    return links
