"""The settings of a `webhook` source, whose objects are pushed."""

from typing import Any, ClassVar, Literal, Self

from pydantic import model_validator

from vedette.config.values import mistake
from vedette.sources.json_settings import JsonRecords
from vedette.sources.settings import SourceConfig

_FLAT: dict[str, Any] = {"records": "@", "updated_at": "updated_at", "deleted": "deleted", "fields": {}}
_USUAL_PATHS: dict[str, dict[str, Any]] = {
    "standard": {
        "records": "(type && timestamp && data) || @",
        "updated_at": "updated_at || envelope.timestamp",
    },
    "stripe": {
        "records": "data.object || related_object",
        "key": ["id || envelope.id"],
        "updated_at": "envelope.created",
        "fields": {"title": "envelope.type", "body": "description", "url": "hosted_invoice_url || receipt_url"},
    },
    "slack": {
        "records": "event",
        # An edit or a deletion is an event of its own, which names its message by the message's time.
        "key": ["channel.id || channel", "deleted_ts || message.ts || ts || envelope.event_id"],
        "updated_at": "event_ts || envelope.event_time",
        "deleted": "subtype == 'message_deleted'",
        "fields": {
            "body": "message.text || text",
            "channel": "channel || item.channel",
            "user": "message.user || user",
        },
    },
}


class PushedConfig(SourceConfig, JsonRecords):
    is_polled: ClassVar[bool] = False

    type: Literal["webhook"]

    @model_validator(mode="after")
    def _is_pushed(self) -> Self:
        if not self.webhook:
            raise mistake("webhook", "this key is required. Add one such as {scheme: token, secret: ${PUSH_TOKEN}}.")
        if self.every or self.cron:
            raise mistake("every" if self.every else "cron", "a pushed source has nothing to poll. Remove the line.")
        return self

    @property
    def paths(self) -> JsonRecords:
        """Those that are written, and for the rest those that suit the sender."""
        usual = _FLAT | _USUAL_PATHS.get(self.webhook.scheme if self.webhook else "", {})
        written = self.model_dump(include={"records", "key", "updated_at", "deleted"}, exclude_defaults=True)
        merged = {"fields": usual["fields"] | self.fields, "ignore": sorted({*self.ignore, "updated_at", "deleted"})}
        return JsonRecords.model_construct(**usual | written | merged)
