"""All that a user's own source or destination may import. These names keep their meaning in later releases."""

from vedette.core.domain import Item
from vedette.destinations.custom.destination import NotSent, Refused
from vedette.destinations.message import message_of
from vedette.sources.base import SourceDenied, SourceError, SourceGone
from vedette.sources.custom.source import Poll, SourceBusy

__all__ = [
    "Item",
    "NotSent",
    "Poll",
    "Refused",
    "SourceBusy",
    "SourceDenied",
    "SourceError",
    "SourceGone",
    "message_of",
]
