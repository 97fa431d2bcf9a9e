"""The `github` destination: a comment on an issue or a pull request."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx
import orjson

from vedette.core.clock import stamp
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.github.markdown import comment_body, holds
from vedette.destinations.github.settings import GitHubCommentConfig
from vedette.destinations.message import Message, message_of
from vedette.destinations.post import Response, post_once
from vedette.net import github, http

_SECONDS_BETWEEN_WRITES = 1  # as GitHub asks
_CLOCK_ERROR = timedelta(days=1)
_COOLDOWN_WITHOUT_HINT = timedelta(minutes=1)
_LONGEST_REPLY = 30_000_000  # a full page of the longest comments
_MOST_REDIRECTS = 3
_MOVED = (301, 307, 308)
_REMEDY = "Check `repo:` and `number:`, that `token:` may write comments, and that the issue is not locked."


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
            _Call(self.config, datetime.now(UTC)).get(self._url(path))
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
        call, url = _Call(self.config, attempt.now), self._url(f"/issues/{number}/comments")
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


class Unanswered(Exception):
    """A question got no answer, so nothing is sent."""

    def __init__(self, delivery: Delivery) -> None:
        self.delivery = delivery


class _Call:
    """The requests of one attempt. They share its timeout, after which the ledger asks what became of it."""

    def __init__(self, config: GitHubCommentConfig, now: datetime) -> None:
        self._home = httpx.URL(config.base_url)
        self._headers = github.request_headers(config.token)
        self._now = now
        self._deadline = time.monotonic() + config.timeout.total_seconds()

    def post(self, url: str, body: Any) -> Delivery:
        """A redirect, after a rename or a transfer, means that nothing was written."""
        answers: list[Response] = []

        def sort(answer: Response) -> Delivery:
            answers.append(answer)
            return self._sort(answer)

        for _ in range(_MOST_REDIRECTS + 1):
            delivery = post_once(url, body, timedelta(seconds=self._seconds_left), sort, self._headers)
            if not answers or not (url := self._moved_to(answers.pop())):
                break
        return delivery

    def entries(self, url: str) -> Iterator[dict[str, Any]]:
        while url:
            answer, next_link = self.get(url)
            try:
                page = orjson.loads(answer.body)
            except orjson.JSONDecodeError:
                page = None
            url = self._at_home(next_link)
            if not isinstance(page, list) or (next_link and not url):
                raise Unanswered(Delivery(Outcome.NOT_SENT, "The list of comments is not GitHub's. Check `base_url:`."))
            yield from page

    def get(self, url: str) -> tuple[Response, str]:
        """Also gives the link to the next page."""
        for _ in range(_MOST_REDIRECTS + 1):
            try:
                answer, next_link = self._read(url)
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
                detail = f"Could not ask GitHub ({error}). Check `base_url:` and the network."
                raise Unanswered(Delivery(Outcome.NOT_SENT, detail)) from None
            if httpx.codes.is_success(answer.status):
                return answer, next_link
            if not (url := self._moved_to(answer)):
                break
        delivery = self._sort(answer)
        raise Unanswered(
            replace(delivery, outcome=Outcome.NOT_SENT) if delivery.outcome == Outcome.UNKNOWN else delivery
        )

    def _read(self, url: str) -> tuple[Response, str]:
        headers = self._headers | {"Accept-Encoding": "identity"}
        with http.client().stream("GET", url, headers=headers, timeout=self._seconds_left or 0.001) as reply:
            answer = Response(reply.status_code, reply.headers)
            for chunk in reply.iter_raw():
                answer.body.extend(chunk)
                if len(answer.body) > _LONGEST_REPLY or not self._seconds_left:
                    raise httpx.ReadError(f"no full answer within `timeout:` and {_LONGEST_REPLY:,} bytes")
            return answer, reply.links.get("next", {}).get("url", "")

    def _sort(self, answer: Response) -> Delivery:
        body = bytes(answer.body)
        if github.is_rate_limit(answer.status, answer.headers, body):
            until = github.end_of_limit(answer.headers, self._now) or self._now + _COOLDOWN_WITHOUT_HINT
            said = f"{github.describe_reply(answer.status, body)} A rate limit."
            return Delivery(Outcome.NOT_SENT, said, until, is_rate_limit=True)
        if answer.status == httpx.codes.CREATED or "html_url" in answer.json():
            return Delivery(Outcome.SENT, f"GitHub took the comment: {answer.json().get('html_url', '')}")
        if httpx.codes.is_success(answer.status):
            return Delivery(Outcome.UNKNOWN, "The answer is not a comment; it may be a login page. Check `base_url:`.")
        return answer.sort(self._now, _REMEDY, who="GitHub", cause=github.complaint(body))

    def _moved_to(self, answer: Response) -> str:
        return self._at_home(answer.headers.get("location", "")) if answer.status in _MOVED else ""

    def _at_home(self, link: str) -> str:
        """Empty if the link would take the token to another origin."""
        url = self._home.join(link)
        return str(url) if link and (url.scheme, url.netloc) == (self._home.scheme, self._home.netloc) else ""

    @property
    def _seconds_left(self) -> float:
        return max(self._deadline - time.monotonic(), 0)
