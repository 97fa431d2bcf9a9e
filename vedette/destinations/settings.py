"""The settings that destinations share."""

from datetime import timedelta
from typing import Annotated, Any, ClassVar, Literal, get_args
from urllib.parse import urlsplit

from pydantic import BeforeValidator, Field

from vedette.config.values import Duration, Entry, OneOrMore, Section, WebUrl
from vedette.core.domain import Urgency

_EVERY_URGENCY = list(get_args(Urgency))


class Rate(Section):
    messages: Annotated[int, Field(ge=1)]
    """So many messages in any stretch of `per`. The last is one summary of all the alerts that wait."""
    per: Duration
    """The length of that stretch."""


def _rate(value: Any) -> Any:
    if value in ("none", False):
        return None
    if not isinstance(value, dict):
        raise ValueError("write a rate such as {messages: 10, per: 1m}, or none.")
    return value


OptionalRate = Annotated[Rate | None, BeforeValidator(_rate, json_schema_input_type=Rate | Literal["none", False])]
CHAT_RATE = Rate.model_construct(messages=10, per=timedelta(minutes=1))
MAIL_RATE = Rate.model_construct(messages=10, per=timedelta(minutes=10))


class DestinationConfig(Entry):
    reaches_people: ClassVar[bool] = False  # chat and mail, where a labelled repeat is better than a loss

    type: str
    """The kind of destination."""
    urgency: Annotated[list[Urgency], OneOrMore, Field(min_length=1)] = _EVERY_URGENCY
    """The urgencies that it takes. It is a list, not a threshold."""
    rate: OptionalRate = None
    """Past it, a burst becomes one summary."""
    timeout: Duration = timedelta(seconds=30)
    """Of one attempt, from connecting to the end of the reply."""
    max_attempts: Annotated[int, Field(ge=1)] = 12
    """Attempts before an alert is dead."""
    on_unknown: Literal["ask", "resend"] = "ask"
    """`resend` retries an alert that may have arrived, at the risk of a duplicate."""


class ChatWebhookConfig(DestinationConfig):
    reaches_people: ClassVar[bool] = True

    url: WebUrl
    """The channel's incoming webhook. It is a secret, and is never stored or shown."""
    rate: OptionalRate = CHAT_RATE

    def secret_values(self) -> list[str | None]:
        token = urlsplit(self.url).path.rstrip("/").rpartition("/")[2]
        return [self.url, token]
