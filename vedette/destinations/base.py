"""What a destination does: it formats and sends, and says how sure it is of the result."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar, runtime_checkable

from vedette.config.kinds import class_in
from vedette.destinations.settings import DestinationConfig

if TYPE_CHECKING:
    from vedette.destinations.message import Message

Settings = TypeVar("Settings", bound=DestinationConfig)
Payload = dict[str, Any]


class Outcome(StrEnum):
    SENT = "sent"
    NOT_SENT = "not sent"  # for certain, and another try may work
    REFUSED = "refused"  # another try would be refused too
    UNKNOWN = "unknown"  # it may have arrived


@dataclass(frozen=True)
class Delivery:
    """What is known of one call, to a destination or by a workflow's step."""

    outcome: Outcome
    detail: str
    retry_after: datetime | None = None
    progress: dict[str, Any] | None = None  # what did arrive, such as some recipients; the next attempt gets it
    is_rate_limit: bool = False
    result: Any = None  # of a workflow's step


@dataclass(frozen=True)
class Attempt:
    now: datetime
    progress: dict[str, Any] | None = None
    inbox: str | None = None  # its address, for a link to an alert's story
    is_for_member: bool = False  # who cannot run the commands that a message names


@dataclass(frozen=True)
class Destination(ABC, Generic[Settings]):
    config: Settings

    @property
    def is_keyed(self) -> bool:
        """Whether the receiver drops a second message with the same id."""
        return False

    def holds(self, message: "Message") -> bool:
        """Whether one message has room for all these points."""
        return True

    @abstractmethod
    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        """Makes the request. Each kind has it in `destinations/KIND/destination.py`."""

    @abstractmethod
    def probe(self) -> str | None:
        """What would stop a message, found without sending one."""


@runtime_checkable
class Queryable(Protocol):
    """A destination that can be asked whether a message arrived."""

    # Whether a call can still take effect after its sender has died, so that asking must wait for its timeout.
    is_remote: bool

    def send_unless_present(self, payload: Payload, attempt: Attempt) -> Delivery: ...


def open_destination(config: DestinationConfig) -> Destination[Any]:
    """A kind's class is in the `destination.py` beside its settings."""
    kind: type[Destination[Any]] = class_in(type(config).__module__.replace(".settings", ".destination"), Destination)
    return kind(config)


def guarded_send(send: Callable[..., Delivery], *arguments: Any, what: str = "Sending") -> Delivery:
    """Whatever a call trips over is that call's failure alone."""
    try:
        return send(*arguments)
    except Exception as error:
        return Delivery(Outcome.UNKNOWN, f"{what} broke off ({type(error).__name__}: {error}).")
