"""The settings of a `slack` destination."""

from typing import Literal

from vedette.destinations.settings import ChatWebhookConfig, DestinationClass


class SlackConfig(ChatWebhookConfig):
    type: Literal["slack"]

    def implementation(self) -> DestinationClass:
        from vedette.destinations.slack.destination import Slack

        return Slack
