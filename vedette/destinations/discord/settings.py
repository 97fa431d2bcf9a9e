"""The settings of a `discord` destination."""

from typing import Literal

from vedette.destinations.settings import ChatWebhookConfig, DestinationClass


class DiscordConfig(ChatWebhookConfig):
    type: Literal["discord"]

    def implementation(self) -> DestinationClass:
        from vedette.destinations.discord.destination import Discord

        return Discord
