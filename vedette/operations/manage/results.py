"""What the operations give back. None of it holds a secret."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Generic, Literal, TypeVar

from vedette.operations.manage.inputs import Alert
from vedette.sources.detection import Feed
from vedette.sources.page.parts import Part

Status = Literal["starting", "watching", "failing", "paused", "stopped"]


@dataclass(frozen=True)
class Sample:
    """An item as it was read, cut short. It is a source's text, and so is untrusted."""

    id: str
    title: str
    text: str
    url: str
    fields: dict[str, Any]
    passes_rule: bool
    verdict: Literal["match", "no match", "unsure"] | None = None  # if the condition was tried on it
    reason: str | None = None


@dataclass(frozen=True)
class Preview:
    url: str
    type: str
    summary: str  # what would be watched, in a sentence or two
    items: int
    passing: int  # of them, those for which the rule holds now
    samples: list[Sample]
    rule_error: str | None = None  # a watch with this rule would be refused
    parts: list[Part] = field(default_factory=list)
    feeds: list[Feed] = field(default_factory=list)
    records: str | None = None  # these three, for a JSON list
    key: str | None = None
    other_keys: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class StopSettings:
    after_matches: int | None
    at: str | None
    when: str | None


@dataclass(frozen=True)
class WatchCard:
    id: str  # its name
    revision: str
    title: str | None
    url: str | None  # without credentials; None unless it watches one address or path
    type: str
    watching: str  # in words, for any kind of source
    sources: list[str]
    select: str | None
    key: str | None
    every: str | None  # as it can be given again; None for a range, fixed times or a source that is not polled
    schedule: str  # in words
    condition: str | None
    where: str | None
    alert: Alert
    notify: list[str]
    stop: StopSettings | None
    status: Status
    health: str  # how it is doing, in a sentence or two
    problems: list[str]
    last_checked_at: datetime | None
    next_check_at: datetime | None
    last_match_at: datetime | None


@dataclass(frozen=True)
class DestinationCard:
    id: str  # its name
    revision: str
    title: str | None
    type: str
    target: str  # a host or the recipients
    watches: list[str]
    briefings: list[str]
    problems: list[str]
    to: list[str] = field(default_factory=list)  # from here on, for mail
    sender: str | None = None
    host: str | None = None
    port: int | None = None
    tls: str | None = None
    username: str | None = None


@dataclass(frozen=True)
class BriefingCard:
    id: str  # its name
    revision: str
    title: str | None
    cron: str
    timezone: str
    watches: list[str]  # empty for all
    notify: list[str]
    instructions: str | None
    when_empty: Literal["send", "skip"]
    next_at: datetime | None


Card = TypeVar("Card", WatchCard, DestinationCard, BriefingCard)


@dataclass(frozen=True)
class Saved(Generic[Card]):
    card: Card
    notes: list[str] = field(default_factory=list)  # what the asker should know
    is_repeat: bool = False  # the very same was there already, so nothing was saved
    preview: Preview | None = None  # what a watch read before it was saved


@dataclass(frozen=True)
class SendResult:
    ok: bool
    message: str
