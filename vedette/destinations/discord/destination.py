"""The `discord` destination: a channel's webhook."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

import httpx

from vedette.core.clock import system_clock
from vedette.core.text import one_line
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.discord.settings import DiscordConfig
from vedette.destinations.markup import Markup, fenced, fit
from vedette.destinations.message import Message, message_of
from vedette.destinations.post import Response, post_once
from vedette.net import http

# Together they stay under the 6,000 characters of a message's embeds.
_LONGEST_TITLE = 256
_LONGEST_DESCRIPTION = 4096
_REMEDY = "Check that `url:` is a current webhook; one for a forum channel needs `?thread_id=`."
# Discord links a bare address as it stands, so a backslash inside one would break it.
_ADDRESS_OR_MARKUP = re.compile(r"(https?://\w[\w./?=&%#:~+-]+)|[\\*_~`|\[\]<>]|(?<![^\n]) *[#-]")


def _escape(line: str) -> str:
    return _ADDRESS_OR_MARKUP.sub(lambda found: found[1] or f"{found[0][:-1]}\\{found[0][-1]}", line)


# Links show their address: inside a [label](address), Discord turns escaping off.
_MARKDOWN = Markup(text=_escape, link="<{}>".format, diff=lambda diff: fenced(diff, "diff"))


class Discord(Destination[DiscordConfig]):
    # Discord blocks a client that keeps calling a deleted webhook, so one 404 answers for the rest of the pass.
    _gone: Delivery | None = None

    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        message = message_of(payload, attempt)
        embed = {
            "title": fit(message.subject, _LONGEST_TITLE, _escape),
            "description": _MARKDOWN.body(message, _LONGEST_DESCRIPTION),
        }
        body = {"embeds": [embed], "allowed_mentions": {"parse": []}}
        # Without `wait`, Discord answers 204 even for a message that it did not save.
        url = str(httpx.URL(self.config.url).copy_set_param("wait", "true"))
        return self._gone or self._call("POST", url, body, lambda answer: self._sort(answer, attempt.now))

    def holds(self, message: Message) -> bool:
        return _MARKDOWN.holds(message, _LONGEST_DESCRIPTION)

    def probe(self) -> str | None:
        """A GET describes the webhook, and posts nothing."""
        now = system_clock()
        answer = self._call("GET", self.config.url, None, lambda answer: answer.sort(now, _REMEDY, who="Discord"))
        return None if answer.outcome == Outcome.SENT else answer.detail

    def _call(self, method: str, url: str, body: object, sort: Callable[[Response], Delivery]) -> Delivery:
        return post_once(url, body, self.config.timeout, sort, {}, method, refuses_private=self.config.refuses_private)

    def _sort(self, answer: Response, now: datetime) -> Delivery:
        said = answer.json()
        delivery = answer.sort(now, _REMEDY, who="Discord", cause=one_line(str(said.get("message", "")), 200))
        if delivery.outcome == Outcome.SENT and "id" not in said:
            return Delivery(Outcome.UNKNOWN, f"The reply did not hold the saved message. {_REMEDY}")
        if answer.status == httpx.codes.NOT_FOUND:
            self._gone = delivery
        if answer.status == httpx.codes.TOO_MANY_REQUESTS:
            waits = [delivery.retry_after, http.retry_after(str(said.get("retry_after", "")), now)]
            return replace(delivery, retry_after=max(filter(None, waits), default=None))
        return delivery
