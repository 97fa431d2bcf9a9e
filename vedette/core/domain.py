"""The values that pass between the stages."""

from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal

from vedette.core.text import digest, field_name, one_line

ChangeKind = Literal["created", "updated", "deleted"]
Urgency = Literal["low", "medium", "high"]
Priority = Literal["low", "normal", "high"]
RANKS: dict[Priority, int] = {"high": 0, "normal": 1, "low": 2}
NORMAL_RANK = RANKS["normal"]
LIVE_RANKS = tuple(RANKS.values())
BACKFILL_RANK = 3  # no live claim looks at it, so a long backfill slows none


class Stage(StrEnum):
    MIRROR = "mirror"
    RULES = "rules"
    JUDGMENTS = "judgments"
    ALERTS = "alerts"
    BOARDS = "boards"
    WORKFLOWS = "workflows"
    BRIEFINGS = "briefings"
    NOTICES = "notices"  # to the operator
    BACKFILLS = "backfills"  # where a backfill's versions wait. Its drain carries batches on


WATCH_STAGES = (Stage.RULES, Stage.JUDGMENTS, Stage.ALERTS)  # divided by watch
MEMBER_STAGES = (Stage.MIRROR, *WATCH_STAGES, Stage.BRIEFINGS, Stage.NOTICES)
GATE = "gate"  # the `stage` of what the gate skipped. It works within the judgments stage, and has no queue
PERSON = "person"  # the `stage` of what a person decided, after the judge was unsure
OPERATOR = "operator"  # the one name in the notices stage
BATCHES = "batch"  # and in the backfills stage
BOARD_TASKS = "board_tasks"  # in the metrics: whole attempts at tasks, each of which takes several leases


class PollStatus(StrEnum):
    ACTIVE = "active"
    STOPPED = "stopped"  # it is gone for good, or kept failing
    PAUSED = "paused"  # on purpose: `stops` has the reason
    PARKED = "parked"  # no longer in the config


class StopCause(StrEnum):
    PAUSE = "pause"
    # These are named after the settings behind them.
    AFTER_MATCHES = "after_matches"
    AT = "at"
    WHEN = "when"
    STATES = "states"
    AFTER_FAILURES = "after_failures"
    AFTER_AUTH_FAILURES = "after_auth_failures"


class Absorbed(StrEnum):
    """The kinds of change of form."""

    SPELLING = "spelling"
    TIMESTAMP = "timestamp"  # of the export, and not of the object
    NEW_FIELD = "new field"
    MISSING_FIELD = "missing field"
    RETURNED_FIELD = "returned field"
    RENAMED_FIELD = "renamed field"
    SETTINGS = "settings"  # or an upgrade
    RENUMBERED = "renumbered"
    RETURNED = "returned"  # after a bad listing
    NOISE = "noise"  # of a page. Its kind stands in place of a field


class EvaluationStatus(StrEnum):
    PENDING = "pending"
    HELD = "held"  # one of a flood of changes, about which a person decides
    FILTERED = "filtered"  # the rule is false
    UNMATCHED = "unmatched"  # the judge said no
    UNSURE = "unsure"  # the judge cannot tell, or did not read to the end; a person or another judge decides
    MATCHED = "matched"
    REPEATED = "repeated"  # a match that the watch's `alert:` setting holds back
    SKIPPED = "skipped"  # no verdict, on purpose: `stage` and `reason` say why
    FAILED = "failed"  # no verdict: the rule raised an error, or the answers were unusable
    REFUSED = "refused"  # no verdict: the model would not answer


MATCHING = (EvaluationStatus.MATCHED, EvaluationStatus.REPEATED)
VERDICTS = (*MATCHING, EvaluationStatus.UNMATCHED, EvaluationStatus.UNSURE)
UNDECIDED = (EvaluationStatus.PENDING, EvaluationStatus.HELD, EvaluationStatus.FAILED, EvaluationStatus.REFUSED)
GIVEN_UP = (EvaluationStatus.FAILED, EvaluationStatus.REFUSED)


class JobState(StrEnum):
    FILLING = "filling"
    PREPARED = "prepared"
    SUBMITTING = "submitting"  # the provider may or may not have it
    RUNNING = "running"
    ENDED = "ended"  # what it left unanswered is asked again
    ABANDONED = "abandoned"  # what it left unanswered waits for a person


class ActionState(StrEnum):
    PENDING = "pending"
    STARTED = "started"
    DONE = "done"
    UNKNOWN = "unknown"  # it may or may not have arrived; a person decides
    DEAD = "dead"  # refused, or out of attempts
    DROPPED = "dropped"  # a person gave it up
    MERGED = "merged"  # a summary carries its match


class ActionKind(StrEnum):
    ALERT = "alert"
    SUMMARY = "summary"  # of a burst of alerts
    BRIEFING = "briefing"  # an edition, or one part of it
    NOTICE = "notice"  # to the operator
    MESSAGE = "message"  # from a workflow to a destination
    STEP = "step"  # a workflow's own effect, which has no destination


SHORT_ID = 12  # the characters of an id that a person is shown


class RunStatus(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    WAITING = "waiting"  # for a time, a person, a job or a delivery
    RETRYING = "retrying"
    QUARANTINED = "quarantined"  # it no longer means what it did; a person decides
    DONE = "done"
    FAILED = "failed"
    REJECTED = "rejected"
    CANCELLED = "cancelled"


class ClaimState(StrEnum):
    CLAIMING = "claiming"  # locked here, and perhaps not yet on the board
    RECOVERING = "recovering"  # the board shows an expired claim that nobody holds
    RUNNING = "running"
    ENDING = "ending"  # its outcome is decided, and perhaps not yet on the board
    ENDED = "ended"


class ClaimOutcome(StrEnum):
    COMPLETED = "completed"
    RETRIED = "retried"
    FAILED = "failed"
    CANCELLED = "cancelled"  # on the board, during its run
    WITHDRAWN = "withdrawn"  # before any run


class Role(StrEnum):
    ADMIN = "admin"
    MEMBER = "member"  # has watches of their own, and sees no others
    VIEWER = "viewer"  # reads the config file's


class Decision(StrEnum):
    APPROVED = "approved"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"  # the run ended, or asks for something else now


@dataclass(frozen=True)
class Item:
    """One object of any source, as it stood at one time."""

    id: str
    title: str = ""
    body: str = ""
    url: str = ""
    fields: dict[str, Any] = field(default_factory=dict)
    # Rules can read these values, but they are in neither the hash, the diff nor the prompt.
    unhashed: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def content_hash(self) -> str:
        return digest([self.title, self.body, self.url, self.fields])

    @property
    def label(self) -> str:
        names = (self.fields.get(field) for field in ("name", "subject", "summary"))
        name = next((name for name in names if name and isinstance(name, str)), "")
        return one_line(self.title or self.body or name, 100) or self.id

    def value_of(self, name: str) -> Any:
        """By the name that rules use, or as its file spells it."""
        values = self.flat()
        return values.get(name, values.get(field_name(name)))

    def flat(self) -> dict[str, Any]:
        """The item as rules and receivers see it."""
        own = {"id": self.id, "title": self.title, "body": self.body, "url": self.url}
        return {**self.unhashed, **self.fields, **own}


@dataclass(frozen=True, slots=True)
class Change:
    kind: ChangeKind
    item: Item
    previous: Item | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    should_notify: bool | None  # None if the judge is unsure
    urgency: Urgency
    reason: str
    confidence: float  # in `should_notify`. If the judge is unsure, how likely a match is
    evidence: str | None = None
    extracted: dict[str, Any] | None = None  # None unless the watch has `extract:`

    @classmethod
    def unsure(cls, likelihood: float, reason: str) -> "Verdict":
        return cls(None, "medium", reason, likelihood)

    @property
    def is_unsure(self) -> bool:
        return self.should_notify is None

    @property
    def likelihood(self) -> float:
        """Of a match."""
        return 1 - self.confidence if self.should_notify is False else self.confidence

    def shown(self) -> dict[str, Any]:
        """As receivers and reports get it."""
        return {name: value for name, value in asdict(self).items() if name != "extracted" or value is not None}

    def after(self, earlier: "Verdict | None") -> "Verdict":
        """With the values that only an earlier part of a long item held."""
        if not (self.extracted and earlier and earlier.extracted):
            return self
        known = {name: value for name, value in self.extracted.items() if value is not None}
        return replace(self, extracted=earlier.extracted | known)
