"""Notices that a feed's window has moved past entries that were never seen."""

from collections.abc import Collection, Sequence

from vedette.sources.base import Cursor, Fetch, Record

_ALARM = (
    "The feed shares no entry with its last fetch, so entries between the two may have been missed. "
    "Poll it more often, or use an address that lists more entries."
)


def watch_for_gap(records: Sequence[Record], known: Collection[str], fetch: Fetch) -> Cursor:
    """Sets the alarm, and gives what the next poll must remember. `known` has the records' ids that are stored."""
    # After an edit, entries that are no news belong to another feed.
    could_miss_any = fetch.earlier.get("has_entries") and (fetch.cursor or any(each.is_news for each in records))
    if records and could_miss_any and not known:
        fetch.alarm = _ALARM
    return {"has_entries": bool(records)}
