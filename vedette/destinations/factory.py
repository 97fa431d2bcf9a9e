"""The kinds of destination."""

from pkgutil import resolve_name
from typing import Any

from vedette.config.kinds import CUSTOM, kind_of
from vedette.destinations.base import Destination
from vedette.destinations.settings import DestinationConfig

_KINDS = {
    "apprise": "vedette.destinations.apprise.destination:AppriseDestination",
    "discord": "vedette.destinations.discord.destination:Discord",
    "file": "vedette.destinations.file.destination:JsonLinesFile",
    "github": "vedette.destinations.github.destination:GitHubComment",
    "slack": "vedette.destinations.slack.destination:Slack",
    "smtp": "vedette.destinations.smtp.destination:Smtp",
    "webhook": "vedette.destinations.webhook.destination:Webhook",
    CUSTOM: "vedette.destinations.custom.destination:CustomDestination",
}


def open_destination(config: DestinationConfig) -> Destination[Any]:
    kind: type[Destination[Any]] = resolve_name(_KINDS[kind_of(config.type, _KINDS)])
    return kind(config)
