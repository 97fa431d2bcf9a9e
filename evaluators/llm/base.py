"""What is said to a model, and what comes back."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any, Protocol

from vedette.core.domain import Verdict
from vedette.evaluators.llm.settings import ModelConfig

Json = dict[str, Any]
Messages = list[Json]


class CallStatus(StrEnum):
    STARTED = "started"
    OK = "ok"
    UNUSABLE = "unusable"  # cut off, invalid, too late, or a request that the server will not take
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
    asks_again: bool = False  # the server wants the request in another form, which the next one will have


class BatchFault(Exception):
    """A request to the Batch API failed. Without a status, it may still have taken effect."""

    def __init__(self, message: str, status: int | None = None, retry_after: datetime | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.retry_after = retry_after


class Respondent(Protocol):
    """Whatever answers messages: a judge, or the writer of a briefing."""

    name: str
    prompt_version: str
    # With the messages, everything that an answer depends on.
    identity: object

    @property
    def model(self) -> ModelConfig | None:
        """None for a judge that costs nothing, which no budget limits."""

    def ask(self, messages: Messages, now: datetime) -> Answer: ...


def without_whole(message: Json) -> Json:
    """An assistant's message may carry `whole`: the same message as its server gave it, to be sent back."""
    return {name: value for name, value in message.items() if name != "whole"}
