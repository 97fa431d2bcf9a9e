"""The settings of a `slack` destination."""

from typing import Literal

from vedette.destinations.chat_settings import ChatWebhookConfig


class SlackConfig(ChatWebhookConfig):
    type: Literal["slack"]

    def implementation(self) -> type:
        from vedette.destinations.slack.destination import Slack

        return Slack
