"""The settings of a `slack` destination."""

from typing import Literal

from vedette.destinations.settings import ChatWebhookConfig


class SlackConfig(ChatWebhookConfig):
    type: Literal["slack"]
