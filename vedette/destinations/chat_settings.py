"""The settings of the chat destinations, whose address is their secret."""

from typing import ClassVar
from urllib.parse import urlsplit

from vedette.config.values import WebUrl
from vedette.destinations.settings import CHAT_RATE, DestinationConfig, OptionalRate


class ChatWebhookConfig(DestinationConfig):
    reaches_people: ClassVar[bool] = True

    url: WebUrl
    """The channel's incoming webhook. It is a secret, and is never stored or shown."""
    rate: OptionalRate = CHAT_RATE

    def secret_values(self) -> list[str | None]:
        token = urlsplit(self.url).path.rstrip("/").rpartition("/")[2]
        return [self.url, token]
