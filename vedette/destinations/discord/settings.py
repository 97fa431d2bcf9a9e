"""The settings of a `discord` destination."""

from typing import Literal

from vedette.destinations.settings import ChatWebhookConfig


class DiscordConfig(ChatWebhookConfig):
    type: Literal["discord"]
