"""The private Atom feed of alerts."""

import re
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlencode
from xml.etree.ElementTree import Element, SubElement, tostring
from xml.sax.saxutils import escape

from fastapi import APIRouter, Query, Request, Response

from vedette.core.text import one_line
from vedette.formats.short_diff import cut
from vedette.operations import feeds, following
from vedette.operations.alert_cursor import Alert
from vedette.operations.following import Short
from vedette.operations.manage.inputs import Input
from vedette.web.api.routing import REPEATABLE, Asker, Responses
from vedette.web.origins import FEED_PATH, feed_address, own_address

router = APIRouter(tags=["alerts"])
_MEDIA_TYPE = "application/atom+xml"
_ATOM: Responses = {200: {"content": {_MEDIA_TYPE: {"schema": {"type": "string"}}}}}
_ENTRIES, _LONGEST_TEXT = 100, 4000
_NOT_XML = re.compile("[^\t\n\r -\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")
_WEB_ADDRESS = re.compile(r"https?://[^\s/]", re.IGNORECASE)


class FeedQuery(Input):
    key: Short | None = None
    """From `POST /feed`, in place of a token."""
    watch: Short | None = None
    """Only this watch's alerts."""


@dataclass(frozen=True)
class FeedAddress:
    url: str


@router.post("/feed", status_code=201, dependencies=REPEATABLE)
def create_feed(caller: Asker, request: Request) -> FeedAddress:
    """Gives an address that opens the feed and nothing else. It ends this token's earlier one, and ends with it."""
    key = feeds.create_feed(caller.project, caller.actor)
    return FeedAddress(feed_address(_origin(caller, request), key))


@router.delete("/feed", status_code=204)
def revoke_feed(caller: Asker) -> None:
    feeds.revoke_feed(caller.project, caller.actor)


@router.get("/alerts.atom", response_class=Response, responses=_ATOM)
def get_feed(caller: Asker, wanted: Annotated[FeedQuery, Query()], request: Request) -> Response:
    """The latest 100 alerts."""
    alerts = following.latest(caller.project, wanted.watch, _ENTRIES).items[::-1]
    updated = max((alert["matched_at"] for alert in alerts), default=caller.project.now())
    feed, origin = Element("feed", xmlns="http://www.w3.org/2005/Atom"), _origin(caller, request)
    title = f"Vedette: {wanted.watch or 'alerts'}"
    name = urlencode({"user": caller.actor.name, "watch": wanted.watch or ""})
    _add(feed, id=f"{origin}{FEED_PATH}#{name}", title=title, updated=updated.isoformat(timespec="seconds"))
    _add(SubElement(feed, "author"), name="Vedette")
    SubElement(feed, "link", href=f"{origin}/")
    for alert in alerts:
        _add_entry(feed, alert)
    return Response(_NOT_XML.sub("", f'<?xml version="1.0"?>\n{tostring(feed, "unicode")}'), media_type=_MEDIA_TYPE)


def _add_entry(feed: Element, alert: Alert) -> None:
    entry, reason = SubElement(feed, "entry"), alert["verdict"]["reason"]
    title, updated = one_line(f"{alert['watch']}: {alert['label']}", 200), alert["matched_at"]
    _add(entry, id=f"urn:vedette:alert:{alert['id']}", title=title, updated=updated.isoformat(timespec="seconds"))
    SubElement(entry, "category", term=alert["watch"])
    if _WEB_ADDRESS.match(alert["object"]["url"]):
        SubElement(entry, "link", href=alert["object"]["url"])
    text = cut(alert["text"], _LONGEST_TEXT, is_diff=alert["change"] == "updated")
    SubElement(entry, "content", type="html").text = f"<p>{escape(reason)}</p><pre>{escape(text)}</pre>"


def _add(parent: Element, **texts: str) -> None:
    for name, text in texts.items():
        SubElement(parent, name).text = text


def _origin(caller: Asker, request: Request) -> str:
    return own_address(request, caller.project.whole.config.inbox.url)
