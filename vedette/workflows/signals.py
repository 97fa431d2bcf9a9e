"""The ways in which a step ends without a result."""

from dataclasses import dataclass
from datetime import datetime

from vedette.core.domain import RunStatus


class StepFailed(Exception):
    """Another try would fail too."""


@dataclass
class TryAgain(Exception):
    cause: str
    not_before: datetime | None = None
    uses_attempt: bool = True  # an outage or an empty budget does not


class Paused(Exception):
    """The run is stored and its lease is over. The step starts again from its top when the run is next claimed."""


@dataclass
class RunEnded(Exception):
    status: RunStatus
    reason: str


class Damaged(Exception):
    """A stored value is not what its hash says."""
