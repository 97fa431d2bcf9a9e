"""A version's `raw`: the document that it was read from, so that other settings can read it again."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from vedette.sources.web.documents import format_of
from vedette.sources.web.download import Download

_LARGEST = 2_000_000
# Most of a page's bytes. Scripts that hold data stay, since selectors read them.
_CODE = re.compile(rb"<(script|style)\b(?![^>]{0,300}json).*?(?:</\1\s*>|\Z)", re.DOTALL | re.IGNORECASE)


def snapshot(reply: Download, redact: Callable[[str], str]) -> dict[str, Any] | None:
    kind = format_of(reply)
    body = _CODE.sub(rb"<\1></\1>", reply.body) if kind == "HTML" else reply.body
    if kind == "PDF" or len(body) > _LARGEST:
        return None
    return {
        "type": reply.headers.get("content-type", ""),
        "charset": reply.charset,
        "bytes": redact(body.decode("latin-1")),
    }


def restored(raw: dict[str, Any], like: Download) -> Download:
    """From a snapshot, or from the `html` of one entry of a list."""
    if "html" in raw:
        # The byte-order mark outranks the source's `encoding`.
        return replace(like, headers={}, body=raw["html"].encode("utf-8-sig"), charset=None)
    headers = {"content-type": raw["type"]}
    return replace(like, headers=headers, body=raw["bytes"].encode("latin-1", "replace"), charset=raw["charset"])
