"""A screenshot is part of its version's `raw`, so it is stored, expires and is forgotten along with that."""

from base64 import b64decode
from typing import Any

_KEY = "screenshot"


def with_screenshot(raw: dict[str, Any] | None, screenshot: str | None) -> dict[str, Any] | None:
    return raw | {_KEY: screenshot} if raw and screenshot else raw


def screenshot_in(raw: Any) -> bytes | None:
    """Another kind of source may have a field of the same name."""
    is_ours = isinstance(raw, dict) and "bytes" in raw and str(raw.get(_KEY)).startswith("UklGR")  # WebP's "RIFF"
    return b64decode(raw[_KEY]) if is_ours else None
