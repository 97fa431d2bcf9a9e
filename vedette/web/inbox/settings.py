"""The `inbox:` section."""

from pathlib import Path
from typing import Annotated, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, model_validator

from vedette.config.values import HeaderText, Name, Section, WebUrl, mistake, origin_of

DEFAULT_PORT = 8471
_SHORTEST_TOKEN = 16


def _origin(url: str) -> str:
    parts = urlsplit(url)
    if parts.path.strip("/") or parts.query or parts.fragment or parts.username:
        raise ValueError("the inbox needs a host name of its own. Write it with no path, as https://inbox.example.com.")
    return origin_of(url)


def _hard_to_guess(token: str) -> str:
    if len(token) < _SHORTEST_TOKEN:
        raise ValueError(f"a token has at least {_SHORTEST_TOKEN} characters. Make one with `openssl rand -hex 24`.")
    return token


Token = Annotated[HeaderText, AfterValidator(_hard_to_guess)]


class InboxConfig(Section):
    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    """Where it listens. Beyond loopback it needs `tokens`, or one from `vedette token create`."""
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    """Its port. Default: 8471, or a free one."""
    url: Annotated[WebUrl, AfterValidator(_origin)] | None = None
    """The address that people use, if it is a name or a proxy. It has no path."""
    dagster_url: WebUrl | None = None
    """The address of Dagster's UI, if it is a name or a proxy: it answers to no other. Default: that of `up`."""
    tokens: dict[Name, Token] = Field(default_factory=dict, repr=False)
    """A name for each admin, with a secret of at least 16 characters."""
    metrics_token: Token | None = Field(default=None, repr=False)
    """A bearer token that opens `/metrics` and nothing else."""

    @model_validator(mode="after")
    def _tokens_tell_people_apart(self) -> Self:
        if len(set(self.tokens.values())) < len(self.tokens):
            raise mistake("tokens", "two names have the same token. Give each its own.")
        return self

    def address(self, state_folder: Path) -> str | None:
        """For links from elsewhere. None if no inbox has run yet."""
        note = address_note(state_folder)
        return self.url or (note.read_text() if note.exists() else None)


def address_note(state_folder: Path) -> Path:
    """Where a running inbox says which port it took."""
    return state_folder / "inbox-url"
