"""Servers that refuse credentials without saying so in their status."""

from vedette.sources.base import SourceDenied
from vedette.sources.download import Download


def raise_for_login(reply: Download) -> None:
    """Jira and Confluence answer an expired token as they would a stranger: with nothing, and a header."""
    reason = reply.headers.get("x-seraph-loginreason", "").upper()
    if "FAILED" in reason or "DENIED" in reason:
        raise SourceDenied(
            "The server did not accept the login, and answered as if there were none (`X-Seraph-LoginReason`). "
            "Check the source's credentials: the token may have expired."
        )
