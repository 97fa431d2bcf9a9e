"""What a judge does: it puts a change into questions, and answers each."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from vedette.config.watches import Examples
from vedette.core.domain import Change, Verdict
from vedette.evaluators.judge.settings import Extract
from vedette.evaluators.llm.settings import ModelConfig

Messages = list[dict[str, str]]
Lessons = tuple[tuple[str, bool], ...]  # marked texts, newest first, each with whether it should alert


@dataclass(frozen=True)
class Brief:
    """What the user told the judge."""

    condition: str
    examples: Examples
    preferences: str | None = None
    language: str | None = None
    lessons: Lessons = ()  # only the local judge reads these
    extract: Extract = field(default_factory=dict)


@dataclass(frozen=True)
class Questions:
    """One question for each part of a change that will be read."""

    parts: list[Messages]
    unread_parts: int = 0


class CallStatus(StrEnum):
    STARTED = "started"
    OK = "ok"
    UNUSABLE = "unusable"  # cut off, invalid, or a request that the server will not take
    REFUSED = "refused"
    OUTAGE = "outage"  # nothing to do with this item, so it uses up no attempt


@dataclass(frozen=True)
class Answer:
    status: CallStatus
    verdict: Verdict | None = None
    error: str | None = None
    retry_after: datetime | None = None
    output: str | None = None
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost_usd: float | None = None
    timed_out: bool = False  # the provider may have gone on, and billed it
    is_rate_limit: bool = False


class CannotJudge(Exception):
    """No question can be asked about this change until the config changes."""


class BatchFault(Exception):
    """A request to the Batch API failed. Without a status, it may still have taken effect."""

    def __init__(self, message: str, status: int | None = None, retry_after: datetime | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class Judge(Protocol):
    name: str
    prompt_version: str
    # With the messages, everything that an answer depends on.
    identity: object
    model: ModelConfig | None  # None for a judge that costs nothing, which no budget limits

    def questions(self, brief: Brief, change: Change) -> Questions: ...

    def ask(self, messages: Messages, now: datetime) -> Answer: ...
