"""A page that holds nothing but a `meta` refresh is a redirect."""

import re

LONGEST_STUB = 300  # characters of text
_LARGEST_STUB = 100_000  # bytes
_LONGEST_DELAY = 15  # seconds. A longer one ends a session, or turns the pages of a display
_MENTION = re.compile(rb"-(?i:equiv\s*=\s*.?refresh)")  # a start that has no case is quick to look for
_CONTENT = re.compile(r"\s*(\d{1,9})[\d.]*\s*[;,\s]\s*(?:url\s*=\s*)?['\"]?([^'\"]+)", re.IGNORECASE)


def refresh_target(body: bytes, content_type: str) -> str | None:
    if len(body) > _LARGEST_STUB or "html" not in (content_type.lower() or "html") or not _MENTION.search(body):
        return None
    from vedette.sources.html import main_text, parse

    tree = parse(body.decode(errors="replace"))
    tag = tree.css_first("meta[http-equiv=refresh i]:not(noscript *)")
    found = _CONTENT.match(tag.attributes.get("content") or "") if tag else None
    is_stub = found and int(found[1]) <= _LONGEST_DELAY and len(main_text(tree)) <= LONGEST_STUB
    return found[2].strip() if found and is_stub else None
