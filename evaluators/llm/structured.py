"""A model on any OpenAI-compatible server that answers by filling in a form."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from pydantic import BaseModel, ValidationError

from vedette.core.text import clean_text
from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages
from vedette.evaluators.llm.client import Server
from vedette.evaluators.llm.completions import Completion, priced
from vedette.evaluators.llm.exchange import Exchange, read_reply
from vedette.evaluators.llm.forms import Form, written_in
from vedette.evaluators.llm.settings import ModelConfig

_CUT_OFF = "The model's answer was cut off. Raise the token limit in `parameters:`, or lower `context_tokens:`."


class StructuredModel:
    def __init__(self, config: ModelConfig, form: type[BaseModel], form_name: str, prompt_version: str) -> None:
        self.name = config.name
        self.prompt_version = prompt_version
        # Neither `api:` nor `headers:` is a part of the question.
        self.identity: object = [config.base_url.rstrip("/"), config.name, config.mode, config.parameters]
        self.model = config
        self._server = Server(config, config.timeout)
        self._form, self._form_name = Form(form, config.mode), form_name

    def new_exchange(self) -> Exchange:
        return Exchange(self.model, has_tools=self.model.mode == "tools")

    def ask(self, messages: Messages, now: datetime) -> Answer:
        """Sends exactly one request."""
        exchange = self.new_exchange()
        return self._answer(*self._form.fill(messages, lambda request: exchange.send(self._server, request, now)), now)

    def request_for(self, messages: Messages) -> Json:
        """For a batch, which sends it later."""
        return self._form.request_for(messages)

    def read(self, reply: Any, now: datetime) -> Answer:
        """A batch's reply to such a request."""
        said = read_reply(reply, self.model, now)
        return self._answer(said, None if isinstance(said, Answer) else self.filled_form(written_in(said)), now)

    def filled_form(self, output: str | None) -> Any:
        """None if the output is no valid form."""
        with suppress(ValidationError):
            return self._form.schema.model_validate_json(output or "")
        return None

    def _answer(self, said: Completion | Answer, filled: Any, now: datetime) -> Answer:
        if isinstance(said, Answer):
            return said
        answer = replace(self._outcome(said, filled), output=clean_text(written_in(said)) or None)
        return priced(answer, said.usage, self.model, now)

    def _outcome(self, said: Completion, filled: Any) -> Answer:
        if said.refusal is not None:
            return Answer(CallStatus.REFUSED, error=f"The model refused to judge this item ({said.refusal}).")
        if said.is_cut_off:
            return Answer(CallStatus.UNUSABLE, error=_CUT_OFF)
        if filled is None:
            remedy = "If the server ignores JSON schemas, set `mode: tools`."
            return Answer(CallStatus.UNUSABLE, error=f"The model's answer is not a valid {self._form_name}. {remedy}")
        return self._accept(filled)

    def _accept(self, filled: Any) -> Answer:
        return Answer(CallStatus.OK)
