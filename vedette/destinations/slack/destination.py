"""The `slack` destination: an incoming webhook."""

import html
import re
from collections.abc import Iterator, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from vedette.core.text import one_line
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.markup import LONGEST_NOTE, fenced, fit, fit_diff, utf16_length
from vedette.destinations.message import Message, Point, and_more, message_of
from vedette.destinations.post import Response, post_once
from vedette.destinations.slack.settings import SlackConfig
from vedette.net.probes import connection_obstacle

Block = dict[str, Any]

_LONGEST_HEADER = 150
_LONGEST_TEXT = 3000
_MOST_LIST_BLOCKS = 40  # of a message's 50
_LONGEST_LIST = 9000
_REMEDY = "Check that `url:` is a current incoming webhook, and that its channel is open to it."


class Slack(Destination[SlackConfig]):
    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        message = message_of(payload, attempt)
        body = {
            "text": fit(message.subject, _LONGEST_TEXT, _escape),  # what a notification shows
            "mrkdwn": False,
            "unfurl_links": False,
            "unfurl_media": False,
            "blocks": _blocks(message),
        }
        config, sort = self.config, partial(_sort, now=attempt.now)
        return post_once(config.url, body, config.timeout, sort, refuses_private=config.refuses_private)

    def holds(self, message: Message) -> bool:
        return len(list(_entries(message.points))) == len(message.points)

    def probe(self) -> str | None:
        return connection_obstacle(self.config.url, refuses_private=self.config.refuses_private)


def _sort(answer: Response, now: datetime) -> Delivery:
    said = answer.body.decode(errors="replace").strip()
    delivery = answer.sort(now, _REMEDY, who="Slack", cause=said if re.fullmatch("[a-z_]{3,60}", said) else "")
    if delivery.outcome == Outcome.SENT and said != "ok":
        return Delivery(Outcome.UNKNOWN, f"The reply was not Slack's `ok`. {_REMEDY}")
    return delivery


def _blocks(message: Message) -> list[Block]:
    """Slack has no escape for * and _, so the source's words go in plain text, and only links and code in mrkdwn."""
    texts = [
        _plain_lines("\n".join(message.reason_lines)),
        _plain(message.excerpt and f"“{message.excerpt}”"),
        _mrkdwn(fit_diff(message.diff, _LONGEST_TEXT, lambda diff: fenced(_escape(diff)))),
    ]
    return [
        {"type": "header", "text": _plain(message.subject, _LONGEST_HEADER)},
        *_sections(*texts),
        *_list(message.points),
        *_sections(_link(message.url)),
        *_context(_plain(message.criteria)),
        *_context(_link(message.story_url, "Open in the inbox"), _plain(message.footer)),
    ]


def _list(points: Sequence[Point]) -> list[Block]:
    entries = list(_entries(points))
    left_out = len(points) - len(entries)
    return [block for entry in entries for block in entry] + _sections(_plain(and_more(left_out) if left_out else ""))


def _entries(points: Sequence[Point]) -> Iterator[list[Block]]:
    """The blocks of each point that there is room for."""
    room, blocks_left = _LONGEST_LIST, _MOST_LIST_BLOCKS
    for point in points:
        text, note, link = _plain(point.text, LONGEST_NOTE), _plain(point.note, LONGEST_NOTE), _link(point.url)
        is_compact = point.is_cited or (point.url and not point.note)
        entry = _context(text, note, link) if is_compact else [*_sections(text), *_context(note, link)]
        room -= sum(utf16_length(each["text"]) for each in (text, note, link))
        blocks_left -= len(entry)
        if room < 0 or blocks_left < 0:
            return
        yield entry


# Slack refuses a whole message for one empty text.
def _sections(*texts: Block) -> list[Block]:
    return [{"type": "section", "text": text} for text in texts if text["text"]]


def _context(*texts: Block) -> list[Block]:
    elements = [text for text in texts if text["text"]]
    return [{"type": "context", "elements": elements}] if elements else []


def _plain(text: str, room: int = _LONGEST_TEXT) -> Block:
    return _plain_lines(one_line(text), room)


def _plain_lines(text: str, room: int = _LONGEST_TEXT) -> Block:
    return {"type": "plain_text", "text": fit(text, room, _escape), "emoji": False}


def _link(url: str, label: str = "") -> Block:
    link = f"<{_escape(url)}{label and f'|{label}'}>"
    return _mrkdwn(link if url and len(link) <= _LONGEST_TEXT else "")


def _mrkdwn(escaped: str) -> Block:
    return {"type": "mrkdwn", "text": escaped, "verbatim": True}  # or a bare @everyone would be a mention


def _escape(text: str) -> str:
    return html.escape(text, quote=False)
