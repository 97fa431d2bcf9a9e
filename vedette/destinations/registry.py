"""The kinds of destination. A new one is a folder with one `Destination` in `destination.py`, and a line here."""

from typing import Annotated

from pydantic import SerializeAsAny

from vedette.config.kinds import Kinds, by_type
from vedette.destinations.apprise.settings import AppriseConfig
from vedette.destinations.custom.settings import CustomDestinationConfig
from vedette.destinations.discord.settings import DiscordConfig
from vedette.destinations.file.settings import FileConfig
from vedette.destinations.github.settings import GitHubCommentConfig
from vedette.destinations.settings import DestinationConfig
from vedette.destinations.slack.settings import SlackConfig
from vedette.destinations.smtp.settings import SmtpConfig
from vedette.destinations.webhook.settings import WebhookConfig

KINDS: list[type[DestinationConfig]] = [
    AppriseConfig,
    DiscordConfig,
    FileConfig,
    GitHubCommentConfig,
    SlackConfig,
    SmtpConfig,
    WebhookConfig,
    CustomDestinationConfig,
]

AnyDestination = Annotated[SerializeAsAny[DestinationConfig], by_type(KINDS), Kinds.of(KINDS)]
