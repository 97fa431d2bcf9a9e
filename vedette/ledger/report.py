"""What became of an action."""

from datetime import datetime
from typing import TypedDict


class AttemptReport(TypedDict):
    started_at: datetime
    outcome: str | None
    detail: str | None


class ActionReport(TypedDict):
    id: str
    destination: str
    state: str
    error: str | None
