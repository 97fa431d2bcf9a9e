"""The `model:` section."""

from datetime import timedelta
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from vedette.config.values import Duration, Headers, HeaderText, Section, WebUrl, header_secrets, mistake

OPENAI_URL = "https://api.openai.com/v1"
_OWN_PARAMETERS = {"model", "messages", "response_format", "tools", "tool_choice", "stream", "n"}


class Price(Section):
    input: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    """US dollars per million tokens of a question."""
    output: Annotated[float, Field(ge=0, allow_inf_nan=False)]
    """US dollars per million tokens of an answer."""
    cached_input: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    """US dollars per million cached tokens of a question."""
    cache_write: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    """US dollars per million tokens of a question that are written to a cache. Default: 1.25 times `input`."""


class ModelConfig(Section):
    name: Annotated[str, Field(min_length=1)]
    """The model's name at the server."""
    base_url: WebUrl = OPENAI_URL
    """Any server with OpenAI's Chat Completions or Responses API."""
    api_key: HeaderText | None = Field(default=None, repr=False)
    """Required for OpenAI. It is read from the environment only through `${NAME}`."""
    headers: Headers = Field(default_factory=dict, repr=False)
    """Added to each request, such as `anthropic-workspace-id`."""
    price: Price | None = None
    """What its tokens cost. Default: from genai-prices."""
    mode: Literal["json_schema", "tools", "json"] = "json_schema"
    """How the verdict is asked for."""
    api: Literal["auto", "chat", "responses"] = "auto"
    """Chat Completions or the Responses API. `auto` takes the second only where the model needs it."""
    parameters: dict[str, JsonValue] = Field(default_factory=dict)
    """Added to each request's body."""
    context_tokens: Annotated[int, Field(ge=1000)] = 8192
    """The room for one question and its answer."""
    max_parts: Annotated[int, Field(ge=1)] = 8
    """The most parts of a long item that are read, and the most calls for one briefing."""
    concurrency: Annotated[int, Field(ge=1, le=256)] = 4
    """Requests at a time, in each worker."""
    timeout: Duration = timedelta(minutes=2)
    """Of one request."""
    max_attempts: Annotated[int, Field(ge=1)] = 3
    """Bad or late answers before a change is given up."""

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.base_url.rstrip("/") == OPENAI_URL and not self.api_key:
            raise mistake(
                "api_key", "OpenAI needs a key. Add `api_key: ${OPENAI_API_KEY}`, or `base_url:` for another server."
            )
        if taken := _OWN_PARAMETERS & self.parameters.keys():
            raise mistake(f"parameters.{min(taken)}", "Vedette sets this parameter itself. Remove it.")
        return self

    def secret_values(self) -> list[str | None]:
        return [self.api_key, *header_secrets(self.headers)]
