"""The `destinations:` section."""

from typing import Annotated

from pydantic import SerializeAsAny

from vedette.config.kinds import CUSTOM, Kinds, by_type
from vedette.destinations.settings import DestinationConfig

KINDS = {
    "apprise": "vedette.destinations.apprise.settings:AppriseConfig",
    "discord": "vedette.destinations.discord.settings:DiscordConfig",
    "file": "vedette.destinations.file.settings:FileConfig",
    "github": "vedette.destinations.github.settings:GitHubCommentConfig",
    "slack": "vedette.destinations.slack.settings:SlackConfig",
    "smtp": "vedette.destinations.smtp.settings:SmtpConfig",
    "webhook": "vedette.destinations.webhook.settings:WebhookConfig",
    CUSTOM: "vedette.destinations.custom.settings:CustomDestinationConfig",
}

AnyDestination = Annotated[SerializeAsAny[DestinationConfig], by_type(KINDS), Kinds.at(KINDS)]
