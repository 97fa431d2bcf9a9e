"""The settings of a `rest` source."""

from base64 import b64encode
from datetime import timedelta
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, urlsplit

import orjson
from pydantic import AfterValidator, Field, PrivateAttr, model_validator

from vedette.config.address_credentials import has_credentials, identity_of, is_credential, scopes_of
from vedette.config.credentials import secrets_in, without_secrets
from vedette.config.values import (
    Distinct,
    Duration,
    HeaderText,
    OneOrMore,
    Section,
    WebUrl,
    host_of,
    mistake,
    without_credentials,
)
from vedette.core.secrets import Secrets
from vedette.sources.json_settings import JsonPath, JsonRecords
from vedette.sources.settings import HttpSourceConfig, Target

SINCE = "{since}"
# For each kind of paging, the keys that it needs and those that it also takes.
_PAGING_KEYS = {
    "none": ((), ()),
    "link": ((), ("more",)),
    "url": (("next",), ("more",)),
    "token": (("next", "param"), ("more",)),
    "page": (("param",), ("start", "more")),
    "offset": (("param",), ("start", "more")),
}


def _json_data(value: Any) -> Any:
    """YAML reads `2026-01-01` as a date, which a request sends as that text."""
    try:
        return orjson.loads(orjson.dumps(value, option=orjson.OPT_NON_STR_KEYS | orjson.OPT_UTC_Z))
    except TypeError:
        raise ValueError("not JSON data. Put the value in quotes.") from None


def _param(value: Any) -> Any:
    if any(isinstance(each, dict | list) for each in (value if isinstance(value, list) else [value])):
        raise ValueError(f'a parameter is text, a number or a list of them. Put braces in quotes: "{SINCE}".')
    return _json_data(value)


def _time_format(value: str) -> str:
    if value not in ("iso", "unix", "unix_ms") and "%" not in value:
        raise ValueError('write iso, unix, unix_ms or a strftime pattern such as "%Y-%m-%d %H:%M".')
    return value


class Auth(Section):
    token: HeaderText | None = Field(None, repr=False)
    """Sent as `Authorization: Bearer TOKEN`, unless `header` or `param` is set."""
    header: HeaderText | None = None
    """Send the token in this header, such as `X-Api-Key`."""
    param: str | None = None
    """Send the token in this query parameter, on every page. Where a response repeats it, it is stored as `***`."""
    user: str | None = None
    """For basic authentication, in place of `token`."""
    password: str = Field("", repr=False)
    """The user's password, which may be left out."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        kinds = ({"token"}, {"token", "header"}, {"token", "param"}, {"user"}, {"user", "password"})
        if self.model_fields_set not in kinds or not (self.token or self.user):
            raise ValueError("write `token:`, alone or with `header:` or `param:`; or `user:` and `password:`.")
        return self

    @property
    def headers(self) -> dict[str, str]:
        if not self.token:
            return {"Authorization": f"Basic {self._basic}"}
        if self.header:
            return {self.header: self.token}
        return {} if self.param else {"Authorization": f"Bearer {self.token}"}

    @property
    def params(self) -> dict[str, str]:
        return {self.param: self.token} if self.param and self.token else {}

    def secret_values(self) -> list[str | None]:
        # Some APIs take their key as the user, with no password.
        return [self.token] if self.token else [self.password or self.user, self._basic]

    @property
    def _basic(self) -> str:
        return b64encode(f"{self.user}:{self.password}".encode()).decode()


class Paging(Section):
    by: Literal["link", "url", "token", "page", "offset", "none"]
    """Where the next page is named."""
    next: JsonPath = "@"
    """For `url` and `token`: the path of the next page's address or token. Default: none."""
    param: str = ""
    """For `token`, `page` and `offset`: the parameter to send. With `body`, it goes into the body and may have dots, as
    `variables.after`."""
    start: Annotated[int, Field(ge=0)] | None = None
    """The first page's number or offset. Default: 1 for `page`, 0 for `offset`."""
    more: JsonPath | None = None
    """A path that ends the listing when it gives false, such as `has_more` or `page < total_pages`."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        needed, optional = _PAGING_KEYS[self.by]
        if missing := {*needed} - self.model_fields_set:
            raise mistake(min(missing), f"this key is required with `by: {self.by}`. Add it.")
        if unused := self.model_fields_set - {"by", *needed, *optional}:
            raise mistake(min(unused), f"this key has no use with `by: {self.by}`. Remove it.")
        return self


class RestConfig(HttpSourceConfig, JsonRecords):
    type: Literal["rest"]
    url: WebUrl | None = None
    """The address of a listing. Give this or `objects`."""
    objects: Annotated[list[WebUrl], OneOrMore, Distinct] = Field(default_factory=list)
    """The addresses of single objects, each with its own poll."""
    auth: Auth | None = None
    """Credentials, which only the origin of the address gets."""
    params: dict[str, Annotated[Any, AfterValidator(_param)]] = Field(default_factory=dict)
    """Query parameters. A list repeats its parameter, and `"{since}"` stands for the cursor."""
    body: Annotated[dict[str, Any], AfterValidator(_json_data)] | None = None
    """JSON to send, in which `"{since}"` works too. Requests are then `POST`, which suits search and GraphQL
    endpoints."""
    paging: Paging = Paging.model_construct(by="link")
    """How to reach the next page."""
    since_format: Annotated[str, AfterValidator(_time_format)] = "iso"
    """How the cursor is sent: `iso`, `unix`, `unix_ms`, or a strftime pattern such as `"%Y-%m-%d %H:%M"` in the
    source's `timezone`."""
    overlap: Duration = timedelta(minutes=5)
    """How far each poll reaches back before the cursor."""
    list_every: Duration | None = None
    """How often to list everything, to find deletions. Default: never, and absence deletes nothing."""
    _most_pages: int | None = PrivateAttr(default=None)

    @property
    def most_pages(self) -> int | None:
        """Of a member's listing, where a server could offer one next page after another for ever."""
        return self._most_pages

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        written = self.model_fields_set
        if bool(self.url) == bool(self.objects):
            raise mistake(
                "url", "write either `url:` for a listing, or `objects:` for the addresses of single objects."
            )
        if SINCE in (self.url or ""):
            raise mistake("url", f"`{SINCE}` does not work here. Move its parameter to `params:`.")
        if self.objects and (written & {"paging", "list_every"} or self.follows_cursor):
            raise mistake("objects", f"these take no `paging`, `list_every` or `{SINCE}`. Use `url:` for a listing.")
        if self.follows_cursor and not self.updated_at:
            raise mistake("updated_at", f"`{SINCE}` needs the path of a record's time of change. Add it.")
        if not self.follows_cursor and (idle := written & {"since_format", "overlap"}):
            raise mistake(min(idle), f'this key needs "{SINCE}", with its quotes, in `params:` or `body:`. Add it.')
        return self

    @property
    def follows_cursor(self) -> bool:
        return SINCE in str([self.params, self.body])

    @property
    def sees_deletions(self) -> bool:
        return bool(self.objects or self.list_every or self.deleted)

    @property
    def listing_interval(self) -> timedelta | None:
        return self.list_every

    def targets(self, secrets: Secrets) -> list[Target]:
        scopes = {self.url: ""} if self.url else scopes_of(self.objects, secrets)
        request = [self.params, self.body or {}]
        sends_any = identity_of(request, secrets) != request
        return [
            Target(
                scope,
                url,
                host_of(url),
                {"has_credentials": True} if sends_any or has_credentials(url, secrets) else {},
            )
            for url, scope in scopes.items()
        ]

    def origin(self, target: Target, secrets: Secrets) -> list[Any]:
        address, selection, paging = self.written_origin(target)
        request = {name: identity_of(selection[name], secrets) for name in ("params", "body")}
        return [identity_of(address, secrets), selection | request, paging]

    def written_origin(self, target: Target) -> list[Any]:
        """The address with its query as it is written, and the settings that say which objects it has."""
        selection = self.model_dump(include={"params", "body", "records", "key"})
        paging = self.paging.model_dump()  # once it is mended, it shows old records for the first time
        return [without_credentials(target.address), without_secrets(selection), paging]

    def secret_values(self) -> list[str | None]:
        queries = [dict(parse_qsl(urlsplit(url).query)) for url in [self.url or "", *self.objects]]
        written = [*secrets_in([self.params, self.body, self.url, self.objects, queries])]
        written += [
            value for name, value in self.params.items() if isinstance(value, str) and is_credential(name, value)
        ]
        return [*super().secret_values(), *written, *(self.auth.secret_values() if self.auth else [])]
