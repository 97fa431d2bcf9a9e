"""The `github` destination: a comment on an issue or a pull request."""

import re
import time
from datetime import UTC, datetime, timedelta

from vedette.core.clock import stamp
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.github.call import Call, Unanswered
from vedette.destinations.github.markdown import comment_body, holds
from vedette.destinations.github.settings import GitHubCommentConfig
from vedette.destinations.message import Message, message_of
from vedette.net import github

_SECONDS_BETWEEN_WRITES = 1  # as GitHub asks
_CLOCK_ERROR = timedelta(days=1)


class GitHubComment(Destination[GitHubCommentConfig]):
    _free_at = 0.0  # for the next write
    is_remote = True

    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        return self._deliver(payload, attempt, asks_first=False)

    def send_unless_present(self, payload: Payload, attempt: Attempt) -> Delivery:
        return self._deliver(payload, attempt, asks_first=True)

    def holds(self, message: Message) -> bool:
        return holds(message)

    def probe(self) -> str | None:
        path = f"/issues/{self.config.issue}" if self.config.issue else ""
        try:
            Call(self.config, datetime.now(UTC)).get(self._url(path))
        except Unanswered as failed:
            return failed.delivery.detail
        return None

    def _deliver(self, payload: Payload, attempt: Attempt, *, asks_first: bool) -> Delivery:
        if not (number := self.config.issue or self._matched_number(payload)):
            return Delivery(
                Outcome.REFUSED,
                f"The message is not about an issue or a pull request of {self.config.repository} that could take "
                "a comment. Add `number:`, to name the issue that gets every message.",
            )
        call, url = Call(self.config, attempt.now), self._url(f"/issues/{number}/comments")
        try:
            for comment in call.entries(f"{url}?per_page={github.PAGE_SIZE}{_since(payload)}") if asks_first else ():
                if (comment.get("body") or "").startswith(github.marker(payload["id"])):
                    return Delivery(Outcome.SENT, f"The comment was already there: {comment.get('html_url')}")
        except Unanswered as failed:
            return failed.delivery
        time.sleep(max(self._free_at - time.monotonic(), 0))
        delivery = call.post(url, {"body": comment_body(message_of(payload), payload["id"])})
        self._free_at = time.monotonic() + _SECONDS_BETWEEN_WRITES
        return delivery

    def _matched_number(self, payload: Payload) -> int | None:
        # A request for approval must not show the draft to those whom it is for.
        if payload["kind"] not in ("alert", "message") or "approval" in payload or payload["change"] == "deleted":
            return None
        found = re.fullmatch(rf"(?i){re.escape(self.config.repository)}#([0-9]+)", payload["object"]["id"])
        return int(found[1]) if found else None

    def _url(self, path: str) -> str:
        return f"{self.config.base_url}/repos/{self.config.repository}{path}"


def _since(payload: Payload) -> str:
    """A comment is no older than the changes that it tells of, which spares reading the whole of a long thread."""
    seen_at = (payload.get("items") or [payload])[0].get("seen_at")
    return f"&since={stamp(datetime.fromisoformat(seen_at) - _CLOCK_ERROR)}" if seen_at else ""
