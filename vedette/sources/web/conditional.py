"""Conditional requests for one address, which survive wrong validators and remember a permanent move."""

from collections.abc import Callable
from datetime import datetime, timedelta

from vedette.config.address_credentials import mark_of, masked
from vedette.net import http
from vedette.sources.base import Cursor, Fetch, SourceError
from vedette.sources.web.download import Download, Downloader, raise_for_login
from vedette.sources.web.snapshots import saved_reply

# Some servers answer 304 whatever has changed, which only a request without validators can show.
_VALIDATORS_TRUSTED_FOR = timedelta(hours=6)
_VALIDATORS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


def download_if_changed(downloader: Downloader, fetch: Fetch, accept: str) -> Download | None:
    if fetch.snapshot:
        return saved_reply(fetch.snapshot[0], downloader.home)
    cursor = _made_for(downloader.home, fetch.cursor)
    conditions = _conditions(cursor, fetch.now)
    reply = downloader.get(cursor.get("moved_to") or downloader.home, fetch.now, {"Accept": accept, **conditions})
    raise_for_login(reply)
    if reply.not_modified and not conditions:
        raise SourceError("The server answered 304 to a request without validators. It will be tried again.")
    fetch.fresh_for = http.fresh_for(reply.headers, fetch.now)
    return None if reply.not_modified else reply


def cursor_after(address: str, reply: Download, content: str, fetch: Fetch, redact: Callable[[str], str]) -> Cursor:
    """`content` is a digest of what was read from the reply."""
    old = _made_for(address, fetch.cursor)
    validators = {name: reply.headers[name] for name in _VALIDATORS if name in reply.headers}
    # A validator that stayed the same over a change is wrong, and is not sent again.
    stuck = validators.items() & old.get("validators", {}).items() if content != old.get("content") else set()
    distrusted = sorted({*old.get("distrusted", []), *(name for name, _ in stuck)})
    # So is a date in the future, for as long as it stays the same: even once its time has come.
    modified = validators.get("last-modified", "")
    is_ahead = modified == old.get("ahead") or (http.parse_date(modified) or fetch.now) > fetch.now
    moved_to = reply.url if reply.has_moved else old.get("moved_to")
    return {
        "address": mark_of(address),
        "validators": {name: value for name, value in validators.items() if name not in distrusted},
        "distrusted": distrusted,
        "ahead": modified if is_ahead else None,
        "content": content,
        "downloaded_at": fetch.now.isoformat(),
        "moved_to": moved_to if moved_to and masked(redact(moved_to)) == moved_to else None,
    }


def to_read_again(cursor: Cursor) -> Cursor:
    """With it, even an unchanged document is fetched and read."""
    return {**cursor, "validators": {}, "received": None} if "validators" in cursor else cursor


def _made_for(address: str, cursor: Cursor) -> Cursor:
    """What the server said to another credential does not hold for this one."""
    return cursor if cursor.get("address") in (None, mark_of(address)) else {}


def _conditions(cursor: Cursor, now: datetime) -> dict[str, str]:
    if "address" not in cursor or now - datetime.fromisoformat(cursor["downloaded_at"]) > _VALIDATORS_TRUSTED_FOR:
        return {}
    return {_VALIDATORS[name]: value for name, value in cursor["validators"].items() if value != cursor["ahead"]}
