"""The settings of a `webhook` destination."""

from typing import Literal

from pydantic import Field

from vedette.config.values import Headers, WebUrl
from vedette.destinations.settings import DestinationConfig


class WebhookConfig(DestinationConfig):
    type: Literal["webhook"]
    url: WebUrl
    """Gets a JSON POST. Redirects are not followed."""
    headers: Headers = Field(default_factory=dict)
    """Sent with each request."""
    idempotent: bool = False
    """Set it only if the receiver drops a second request with the same `Idempotency-Key`."""
