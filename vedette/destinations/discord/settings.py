"""The settings of a `discord` destination."""

from typing import Literal

from vedette.destinations.chat_settings import ChatWebhookConfig


class DiscordConfig(ChatWebhookConfig):
    type: Literal["discord"]

    def implementation(self) -> type:
        from vedette.destinations.discord.destination import Discord

        return Discord
