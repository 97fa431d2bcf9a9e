"""Enters an edition in the ledger, in as many parts as each destination needs to show every item."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from datetime import datetime

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.names import short_name
from vedette.db.tables import Row, action_items
from vedette.destinations.base import Destination, Payload, open_destination
from vedette.destinations.message import message_of
from vedette.destinations.settings import DestinationConfig
from vedette.ledger.intents import queue_action

_MOST_IN_A_PART = 200
_WIDEST_NUMBER = 9999  # stands in for the count of parts until that is known


def queue_edition(connection: sa.Connection, config: Config, edition: Row, whole: Payload, now: datetime) -> None:
    for name in config.briefings[edition.briefing].notify:
        for part in _parts(whole, open_destination(config.destinations[name])):
            cause: list[object] = ["edition", edition.id, part["part"]]
            # Due with its edition, so that the drain which wrote it sends it too.
            sent = _as_theirs(part, whole) if edition.turn else part
            action_id = queue_action(connection, name, cause, sent, now, edition_id=edition.id, due_at=edition.due_at)
            if carried := [{"evaluation_id": item["id"]} for item in part["items"]]:
                carrying = action_items.insert().values(
                    destination=name, briefing=edition.briefing, action_id=action_id
                )
                connection.execute(carrying, carried)


def _as_theirs(part: Payload, whole: Payload) -> Payload:
    """With a member's own names, and without the numbers of rows, which tell how many others have."""
    numbers = {item["id"]: number for number, item in enumerate(whole["items"], 1)}
    return part | {
        "briefing": short_name(part["briefing"]),
        "edition": None,
        "items": [
            item | {"id": numbers[item["id"]]} | dict.fromkeys(["watch", "source"], short_name(item["watch"]))
            for item in part["items"]
        ],
        "statements": [each | {"items": [numbers[cited] for cited in each["items"]]} for each in part["statements"]],
    }


def _parts(whole: Payload, destination: Destination[DestinationConfig]) -> list[Payload]:
    if destination.holds(message_of(whole)):
        return [whole]
    shares = list(_shares(whole, destination))
    return [_part(whole, items, number, len(shares)) for number, items in enumerate(shares, 1)]


def _shares(whole: Payload, destination: Destination[DestinationConfig]) -> Iterator[Sequence[Payload]]:
    story_of = {cited: statement for statement in whole["statements"] for cited in statement["items"]}
    waiting, number = whole["items"], 1

    def overflows(count: int) -> bool:
        return not destination.holds(message_of(_part(whole, waiting[:count], number, _WIDEST_NUMBER)))

    while waiting or number == 1:
        count = bisect_left(range(1, min(len(waiting), _MOST_IN_A_PART) + 1), True, key=overflows)
        # A story is split only if it fills a part by itself.
        if count < len(waiting) and (story := story_of.get(waiting[count]["id"])):
            count = sum(item["id"] not in story["items"] for item in waiting[:count]) or count
        # In a very short message, the opening words may leave no room for an item.
        count = count if number == 1 else max(count, 1)
        yield waiting[:count]
        waiting, number = waiting[count:], number + 1


def _part(whole: Payload, items: Sequence[Payload], number: int, parts: int) -> Payload:
    ids = {item["id"] for item in items}
    cut = (each | {"items": [cited for cited in each["items"] if cited in ids]} for each in whole["statements"])
    return whole | {
        "items": items,
        "statements": [each for each in cut if each["items"]],
        "part": number,
        "parts": parts,
    }
