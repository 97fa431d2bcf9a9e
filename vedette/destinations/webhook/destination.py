"""The `webhook` destination: one JSON POST for each match."""

from vedette.destinations.base import Attempt, Delivery, Destination, Payload
from vedette.destinations.post import post_once
from vedette.destinations.webhook.settings import WebhookConfig
from vedette.net.probes import connection_obstacle

_REMEDY = "Check `url:` and `headers:`; redirects are not followed."


class Webhook(Destination[WebhookConfig]):
    @property
    def is_keyed(self) -> bool:
        return self.config.idempotent

    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        return post_once(
            self.config.url,
            payload,
            self.config.timeout,
            lambda answer: answer.sort(attempt.now, _REMEDY),
            {**self.config.headers, "Idempotency-Key": payload["id"]},
            refuses_private=self.config.refuses_private,
        )

    def probe(self) -> str | None:
        return connection_obstacle(self.config.url, refuses_private=self.config.refuses_private)
