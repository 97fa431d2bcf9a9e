"""The settings of the chat destinations, whose address is their secret."""

import re
from typing import Annotated, ClassVar, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator

from vedette.config.destinations.base import CHAT_RATE, DestinationConfig, OptionalRate
from vedette.config.values import WebUrl


class _ChatWebhookConfig(DestinationConfig):
    reaches_people: ClassVar[bool] = True

    url: WebUrl
    """The channel's incoming webhook. It is a secret, and is never stored or shown."""
    rate: OptionalRate = CHAT_RATE

    def secret_values(self) -> list[str | None]:
        token = urlsplit(self.url).path.rstrip("/").rpartition("/")[2]
        return [self.url, token]


class SlackConfig(_ChatWebhookConfig):
    type: Literal["slack"]


class DiscordConfig(_ChatWebhookConfig):
    type: Literal["discord"]


def _one_apprise_url(value: str) -> str:
    if not re.match(r"\w+://", value.strip()):
        raise ValueError("not an Apprise URL. Write it in full, such as ntfys://ntfy.example.com/alerts.")
    if re.search(r"[\s,]\w+://", value.strip()):
        raise ValueError("more than one URL. Give each its own destination, so that one's failure repeats no other.")
    return value.strip()


class AppriseConfig(DestinationConfig):
    reaches_people: ClassVar[bool] = True

    type: Literal["apprise"]
    url: Annotated[str, AfterValidator(_one_apprise_url)]
    """One Apprise URL. It is a secret, and is never stored or shown."""
    rate: OptionalRate = CHAT_RATE

    def secret_values(self) -> list[str | None]:
        return [self.url]
