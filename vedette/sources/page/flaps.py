"""`damp_flapping`: a return to a recent version is a change only once it has lasted."""

from datetime import datetime, timedelta

from vedette.sources.base import Cursor

_MOST_VERSIONS = 20


def damp(old: Cursor, content: str, period: timedelta, now: datetime) -> Cursor:
    """The cursor's part. While it has a `returned_at`, the content is held back."""

    def is_recent(moment: str) -> bool:
        return now - datetime.fromisoformat(moment) < period

    left = [(version, at) for version, at in old.get("left", []) if is_recent(at)]
    returned_at = old.get("returned_at")
    if content != old.get("content", content):
        returned_at = now.isoformat() if content in dict(left) else None
        left = [*((version, at) for version, at in left if version != content), (old["content"], now.isoformat())]
    return {
        "left": left[-_MOST_VERSIONS:],
        "returned_at": returned_at if returned_at and is_recent(returned_at) else None,
    }
