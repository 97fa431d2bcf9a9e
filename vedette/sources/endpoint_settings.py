"""A source's `webhook:` section, and the `webhooks:` section of the server that receives for all of them."""

import base64
from datetime import timedelta
from typing import Annotated, Literal, Self

from pydantic import ByteSize, Field, model_validator

from vedette.config.values import Duration, OneOrMore, Section, mistake

Scheme = Literal["github", "notion", "stripe", "slack", "standard", "token"]


class ListenerConfig(Section):
    host: Annotated[str, Field(min_length=1)] = "127.0.0.1"
    """Where it listens. Use `0.0.0.0` if the proxy is on another machine."""
    port: Annotated[int, Field(ge=1, le=65535)] = 8470
    """Its port, which serves nothing else."""
    max_size: Annotated[ByteSize, Field(gt=0)] = ByteSize(5_000_000)
    """Of one request's body."""
    timeout: Duration = timedelta(seconds=10)
    """For the body to arrive. A whole connection lasts at most three times as long."""


class EndpointConfig(Section):
    scheme: Scheme
    """How the sender signs. Default: the source's type for `github` and `notion`; others must name it."""
    secret: Annotated[list[str], OneOrMore] = Field(default_factory=list, repr=False)
    """Required, except until Notion has sent its own. List the old and the new one while you replace it."""

    @model_validator(mode="after")
    def _has_usable_secrets(self) -> Self:
        # Notion makes the secret itself, and sends it to an endpoint that is already listening.
        if not self.secret and self.scheme != "notion":
            raise mistake("secret", "this key is required. Add the secret that the sender has too.")
        try:
            keys = self.keys
        except ValueError:
            remedy = "Copy it from the sender, or make one with `openssl rand -base64 32`."
            raise mistake("secret", f"a Standard Webhooks secret is base64, after `whsec_`. {remedy}") from None
        if not all(key.strip() for key in keys):
            raise mistake("secret", "an empty secret would let anyone in. Write the one that the sender has.")
        return self

    @property
    def keys(self) -> list[bytes]:
        if self.scheme != "standard":
            return [secret.encode() for secret in self.secret]
        texts = (secret.removeprefix("whsec_").rstrip("=") for secret in self.secret)
        return [base64.b64decode(text + "=" * (-len(text) % 4), validate=True) for text in texts]
