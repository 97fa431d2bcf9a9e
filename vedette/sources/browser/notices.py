"""What a site says about a login, in English, on a page that holds little else."""

import re

_LOGGED_OUT = re.compile(
    r"\b(session|login) (has )?(expired|timed out|ended)|\b(been|are|were) (logged|signed) out"
    r"|\b(please|must|need to) (log|sign) ?in\b|\b(log|sign) ?in (again|to (continue|see|view))",
    re.IGNORECASE,
)
_REFUSED = re.compile(
    r"\b(invalid|incorrect|wrong|bad) (\w+ (or|and) )?(password|credentials|login)\b"
    r"|\b(login|sign[ -]?in|authentication) failed|\bpassword (is )?(invalid|incorrect|wrong)",
    re.IGNORECASE,
)


def says_logged_out(text: str) -> bool:
    """A mistake costs only another login."""
    return len(text) < 1000 and bool(_LOGGED_OUT.search(text))


def says_refused(text: str) -> bool:
    """A mistake fails every poll, so the page must be shorter."""
    return len(text) < 300 and bool(_REFUSED.search(text) or _LOGGED_OUT.search(text))
