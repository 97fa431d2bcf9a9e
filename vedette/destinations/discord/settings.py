"""The settings of a `discord` destination."""

from typing import Literal

from vedette.destinations.chat_settings import ChatWebhookConfig
from vedette.destinations.settings import DestinationClass


class DiscordConfig(ChatWebhookConfig):
    type: Literal["discord"]

    def implementation(self) -> DestinationClass:
        from vedette.destinations.discord.destination import Discord

        return Discord
