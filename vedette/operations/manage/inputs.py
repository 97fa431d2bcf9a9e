"""What a person or a program says to make or change something. The docstrings describe the fields to programs too."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from vedette.core.errors import StaleEdit
from vedette.core.text import clean_text
from vedette.operations.manage.wording import bad_field


def _as_list(value: Any) -> Any:
    values = value if isinstance(value, list | tuple) else [value]
    return [each for each in values if _blank_is_none(each) is not None]


def _blank_is_none(value: Any) -> Any:
    return None if isinstance(value, str) and not clean_text(value) else value


_Text = Annotated[str, Field(max_length=4000), AfterValidator(clean_text)]
_Optional = Annotated[_Text | None, BeforeValidator(_blank_is_none)]
_Texts = Annotated[
    list[_Text], Field(max_length=100), BeforeValidator(_as_list, json_schema_input_type=list[str] | str | None)
]
Alert = Literal["every_change", "on_becoming_true", "once"]
SourceType = Literal["page", "feed", "rest", "github", "notion"]
DestinationType = Literal["slack", "discord", "smtp", "webhook", "apprise"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Self:
        """For a front end that has not validated its input."""
        try:
            return cls.model_validate(given)
        except ValidationError as error:
            raise bad_field(error) from None


class Change(Input):
    """A field that is left out stays as it is, and one that is null or empty goes back to its default."""

    revision: _Optional = None
    """As it was last read. The change is refused if there has been another since."""

    def differences(self, card: Any) -> dict[str, Any]:
        """The fields that were given, less those that only repeat the card, where a secret may stand masked."""
        require_revision(card, self.revision)
        shown = {name: clean_text(each) if isinstance(each, str) else each for name, each in asdict(card).items()}
        given = self.model_dump()
        changed = [name for name in given if name not in shown or shown[name] != given[name]]
        return {name: given[name] for name in changed if name in self.model_fields_set - {"revision"}}


def require_revision(card: Any, revision: str | None) -> None:
    if revision not in (None, card.revision):
        raise StaleEdit(f"`{card.id}` was edited in the meantime, so nothing was saved. Look at it again.")


class Stop(Input):
    after_matches: Annotated[int, Field(ge=1, le=1_000_000_000)] | None = None
    """Stop once it has matched so many times. 1 suits "tell me when"."""
    at: _Optional = None
    """Stop at this time, such as `2027-03-31` or `2027-03-31T18:00Z`."""
    when: _Optional = None
    """Stop once this CEL rule holds for a change."""


class _Reading(Input):
    select: _Optional = None
    """A CSS selector for the part of a page to watch. A preview offers some. Default: its main content."""
    key: _Optional = None
    """For a JSON list or a table: the field that identifies a record. Default: the one that a preview proposes."""
    condition: _Optional = None
    """What matters, in plain words, such as "The price falls below $50". Default: every change alerts."""
    where: _Optional = None
    """A CEL rule over `item`, `previous` and `change`, such as `item.price < 50`. It runs first and costs nothing."""


class Address(_Reading):
    """What to read, and what to try on it."""

    url: _Text
    """The address of a page, a feed, a JSON list or a GitHub repository."""
    type: SourceType | None = None
    """How to read it. `rest` is a JSON list, and `feed` also finds a page's feed. Default: by its content."""
    records: _Optional = None
    """For a JSON list: the path of the list, such as `data.items`. Default: the longest list of records."""


class _Watching(Input):
    title: _Optional = None
    """Free text that names it to people."""
    every: _Optional = None
    """How often to look, such as `15m`, `2h` or `1d`."""
    notify: _Texts = Field(default_factory=list)
    """Where alerts go besides the inbox: names of destinations, or addresses of Slack, Discord or other webhooks."""
    alert: Alert | None = None
    """Which matches of one item alert: each (the default), the first after a change that did not match, or one."""
    stop: Stop | None = None
    """When it ends by itself. Default: never."""


class NewWatch(_Watching, Address):
    name: _Optional = None
    """Its id: letters, digits and _. Default: from the address."""
    file: _Optional = None
    """For an admin: the included file of the config to write to."""


class WatchChange(Change, _Watching, _Reading):
    url: _Optional = None
    """Another address to watch."""
    paused: bool | None = None
    """True pauses it. False resumes it, whatever stopped it."""


class _Sending(Input):
    title: _Optional = None
    """Free text that names it to people."""
    url: _Optional = None
    """The address of a chat's incoming webhook, or of your own. It is a secret, and is never shown again."""
    token: _Optional = None
    """For a webhook: sent as `Authorization: Bearer TOKEN`. It is never shown again."""
    to: _Texts = Field(default_factory=list)
    """For mail: the recipients."""
    sender: _Optional = None
    """For mail: the address that it comes from. Default: `username`."""
    host: _Optional = None
    """For mail: the server's name."""
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    """For mail: the server's port. Default: 587."""
    tls: Literal["implicit", "starttls", "none"] | None = None
    """For mail: the kind of encryption. Default: by the port."""
    username: _Optional = None
    """For mail: the account that sends it."""
    password: Annotated[str, Field(max_length=4000)] | None = Field(default=None, repr=False)
    """For mail: the account's password. It is never shown again."""


class NewDestination(_Sending):
    name: _Optional = None
    """Its id: letters, digits and _. Default: from its type."""
    type: DestinationType | None = None
    """`smtp` is mail. Default: by the address, or `smtp` with `to`."""


class DestinationChange(Change, _Sending):
    """A secret that is left out or empty stays, unless the server that would get it changes."""


class _Briefing(Input):
    title: _Optional = None
    """Free text that names it to people."""
    watches: _Texts = Field(default_factory=list)
    """The watches whose matches it tells. Default: all."""
    notify: _Texts = Field(default_factory=list)
    """Where it goes besides the inbox: names of destinations, or addresses of webhooks."""
    instructions: _Optional = None
    """What the model is to stress, group and compare, such as "Group by vendor"."""
    when_empty: Literal["send", "skip"] | None = None
    """`skip` sends no edition that has neither a match nor a warning. Default: `send`."""


class NewBriefing(_Briefing):
    cron: _Text
    """When it goes out: minute, hour, day, month and weekday, such as `0 8 * * 1`, in the server's time zone."""
    name: _Optional = None
    """Its id: letters, digits and _. Default: `briefing`."""


class BriefingChange(Change, _Briefing):
    cron: _Optional = None
    """When it goes out."""
