"""What sources, destinations and models share of HTTP."""

import functools
import re
from collections.abc import Mapping
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http.cookiejar import CookieJar, DefaultCookiePolicy
from importlib.metadata import version

import httpx

from vedette.net import proxies

LONGEST_COOLDOWN = timedelta(days=1)
USER_AGENT = f"Vedette/{version('vedette')}"


@functools.cache
def client() -> httpx.Client:
    """For what destinations look up. One client serves them all, so none may leave cookies for another."""
    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))
    return httpx.Client(headers={"User-Agent": USER_AGENT}, cookies=no_cookies, transport=proxies.Transport())


def retry_after(header: str | None, now: datetime) -> datetime | None:
    """When a `Retry-After` of seconds or of a date ends, or None if it is absent or junk."""
    header = (header or "").strip()
    if re.fullmatch(r"\d+\.?\d*", header, re.ASCII):
        seconds = float(header)
    elif moment := parse_date(header):
        seconds = (moment - now).total_seconds()
    else:
        return None
    return now + timedelta(seconds=min(max(seconds, 0), LONGEST_COOLDOWN.total_seconds()))


def describe_status(status: int) -> str:
    return f"{status} {httpx.codes.get_reason_phrase(status)}".strip()


def fresh_for(headers: Mapping[str, str], now: datetime) -> timedelta | None:
    """How much longer the server says that its answer stays the same, as RFC 9111 counts it."""
    control = headers.get("cache-control", "").lower()
    if "no-cache" in control or "no-store" in control:
        return None
    if found := re.search(r'\bmax-age="?(\d{1,9})', control):
        age = headers.get("age", "")
        return timedelta(seconds=int(found[1]) - (int(age[:9]) if age.isdecimal() else 0))
    expires = parse_date(headers.get("expires", ""))
    return expires - (parse_date(headers.get("date", "")) or now) if expires else None


def parse_date(header: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(header)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC)
