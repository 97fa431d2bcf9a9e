"""The settings that sources share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import BeforeValidator, ByteSize, Field, model_validator

from vedette.config.values import Cron, Duration, Entry, Headers, OneOrMore, Timezone, mistake
from vedette.core.domain import Priority
from vedette.core.secrets import Secrets
from vedette.polling.settings import Every, Range, StateRule
from vedette.sources.endpoint_settings import EndpointConfig, Scheme
from vedette.stops.settings import SourceStop

_USUAL_INTERVAL = timedelta(minutes=15)
_RECONCILIATION_INTERVAL = timedelta(hours=1)


def _asset_key(value: Any) -> Any:
    parts = value.strip().split("/") if isinstance(value, str) else value
    if not parts or not isinstance(parts, list) or "" in parts:
        raise ValueError("write the asset's key, such as [support, tickets] or support/tickets.")
    return parts


AssetKey = Annotated[list[str], BeforeValidator(_asset_key, json_schema_input_type=str | list[str])]


@dataclass(frozen=True)
class Target:
    """One separately fetched thing of a source."""

    scope: str  # stored and shown, so it holds no secret
    address: str
    host: str | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)  # its own, as JSON data
    problem: str | None = None  # why it cannot be fetched; its polls fail with this


class SourceConfig(Entry):
    # If not, it has no schedule and no baseline. Its first poll only starts the clock of `expect_change_within`.
    is_polled: ClassVar[bool] = True
    icon: ClassVar[str | None] = None  # its kind in Dagster, if that is not its `type`

    type: str
    """The kind of source."""
    every: Every | None = None
    """The time from the end of one poll to the next, or a range within which it adapts. Default: `15m`, or `1h` with
    `webhook:`, or from `15m` to `1d` for a sitemap's pages."""
    cron: Cron | None = None
    """In place of `every`: fixed times as five fields, such as `"0 9 * * 1-5"`, in the top-level `timezone`."""
    polls_per_day: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """A budget that the source's adaptive polls share."""
    states: Annotated[list[StateRule], OneOrMore] = Field(default_factory=list)
    """Rules that set the interval by an object's state. The first that holds applies."""
    priority: Priority = "normal"
    """Its place among due polls. Without `polls_per_day`, it also halves or doubles an adaptive interval."""
    stop: SourceStop = Field(default_factory=SourceStop)
    """When its polls end."""
    timezone: Timezone | None = None
    """The zone of the source's times that name none, or in a feed, one that RFC 822 lacks. Default: `UTC`."""
    happened_at: Annotated[str, Field(min_length=1)] | None = None
    """The field that dates an object. Backfills, Dagster's partitions and charts go by it. Default: the time at which
    each version was seen."""
    webhook: EndpointConfig | None = None
    """Receive the sender's events, and poll only as a backstop."""
    asset: AssetKey | None = None
    """The key of your own Dagster asset that fills it, as a list or with `/`. It is polled when that materialises."""
    expect_change_within: Duration | None = None
    """A source that stays unchanged for longer is a problem, of which the operator hears."""
    hold_above: Annotated[int, Field(ge=1, strict=True)] | Literal["never"] = 200
    """If one poll would send more changes of known objects than this, and more than half of them, to a model or a
    destination, they wait for your decision."""

    @model_validator(mode="before")
    @classmethod
    def _default_scheme(cls, data: Any) -> Any:
        """A source that is named after a sender needs no `scheme:`."""
        endpoint = data.get("webhook") if isinstance(data, dict) else None
        if not isinstance(endpoint, dict) or endpoint.get("scheme") is not None:
            return data
        if data.get("type") not in ("github", "notion"):
            schemes = ", ".join(get_args(Scheme))
            raise mistake("webhook.scheme", f"this key is required. Say how the sender signs, with one of: {schemes}.")
        return data | {"webhook": endpoint | {"scheme": data["type"]}}

    @model_validator(mode="after")
    def _one_schedule(self) -> Self:
        if self.cron and self.every:
            raise mistake("cron", "a source has `every:` or `cron:`, not both. Remove one.")
        if self.cron and self.states:
            raise mistake("states", "a `cron:` schedule keeps to its times. Use `every:`, or remove `states:`.")
        if self.polls_per_day and not isinstance(self.every, Range):
            raise mistake("polls_per_day", "it needs a range to share out. Add `every: {min: 5m, max: 1d}`.")
        return self

    @property
    def interval(self) -> Range | timedelta:
        return self.every or (_RECONCILIATION_INTERVAL if self.webhook else _USUAL_INTERVAL)

    @property
    def sees_deletions(self) -> bool:
        return True

    @property
    def needs_browser(self) -> bool:
        return False

    @property
    def listing_interval(self) -> timedelta | None:
        """How often a source that follows a cursor lists everything, to find deletions."""
        return None

    def targets(self, secrets: Secrets) -> list[Target]:
        return [Target("", "")]

    def found_target(self, scope: str) -> Target | None:
        """For an address that the config does not name, if the source finds its own."""
        return None

    def secret_values(self) -> list[str | None]:
        return [*super().secret_values(), *(self.webhook.secret if self.webhook else [])]


class CursorSourceConfig(SourceConfig):
    """Of a source that asks for what has changed, and now and then for everything."""

    list_every: Duration = timedelta(days=1)
    """How often everything is listed, to find deletions."""

    @property
    def listing_interval(self) -> timedelta | None:
        return self.list_every


class HttpSourceConfig(SourceConfig):
    headers: Headers = Field(default_factory=dict)
    """Sent with each request, but not on to another origin."""
    timeout: Duration = timedelta(seconds=30)
    """Of one download, with the look-up of the name and the redirects."""
    max_size: ByteSize = ByteSize(20_000_000)
    """Of one response, packed or unpacked."""
    allow_private: bool = False
    """Lets a link or a redirect lead to a private address."""
