"""A model on any OpenAI-compatible server that answers by filling in a form."""

import functools
import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

import instructor
from instructor.processing.response import handle_response_model
from instructor.utils import extract_json_from_codeblock
from pydantic import BaseModel, ValidationError

from vedette.core.text import clean_text
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.client import failed_request, open_server
from vedette.evaluators.llm.completions import NO_COMPLETION, Completion, priced, read_completion
from vedette.evaluators.llm.settings import ModelConfig

_MODES = {"json_schema": instructor.Mode.JSON_SCHEMA, "tools": instructor.Mode.TOOLS, "json": instructor.Mode.JSON}
_KEPT_FRAMES = 64
_CUT_OFF = "The model's answer was cut off. Raise the token limit in `parameters:`, or lower `context_tokens:`."


class StructuredModel:
    def __init__(self, config: ModelConfig, form: type[BaseModel], form_name: str, prompt_version: str) -> None:
        self.name = config.name
        self.prompt_version = prompt_version
        self.identity: object = [config.base_url.rstrip("/"), config.name, config.mode, config.parameters]
        self.model = config
        self.server = open_server(config, config.timeout)
        self._form, self._form_name = form, form_name
        self._framed = functools.lru_cache(_KEPT_FRAMES)(self._frame)

    def ask(self, messages: Messages, now: datetime) -> Answer:
        """Sends exactly one request."""
        body = self.request_body(messages)
        try:
            # `create` would spend longer on checking the body and building the reply than all else does on a verdict.
            text = self.server.post("/chat/completions", body=body, cast_to=str)
        except Exception as error:
            return failed_request(error, now)
        try:
            reply = json.loads(text)
        except ValueError:
            return NO_COMPLETION
        return self.read(reply, now)

    def request_body(self, messages: Messages) -> dict[str, Any]:
        system, *rest = messages
        frame = self._framed(system["role"], system["content"])
        return frame | {"messages": [*frame["messages"], *rest]}

    def _frame(self, role: str, content: str) -> dict[str, Any]:
        """instructor asks for the form in the first message, which many requests share."""
        first = [{"role": role, "content": content}]
        _, body = handle_response_model(self._form, _MODES[self.model.mode], messages=first)
        return {"model": self.name, **body, **self.model.parameters}

    def read(self, reply: Any, now: datetime) -> Answer:
        if (completion := read_completion(reply)) is None:
            return NO_COMPLETION
        said = completion.tool_calls[0].get("arguments") if completion.tool_calls else completion.text
        output = None if said is None else str(said)
        answer = replace(self._answer(completion, output), output=output and clean_text(output))
        return priced(answer, completion.usage, self.model, now)

    def filled_form(self, output: str | None) -> Any:
        """None if the output is no valid form."""
        with suppress(ValidationError):
            return self._form.model_validate_json(extract_json_from_codeblock(output or ""))
        return None

    def _answer(self, completion: Completion, output: str | None) -> Answer:
        if completion.refusal is not None:
            return Answer(CallStatus.REFUSED, error=f"The model refused to judge this item ({completion.refusal}).")
        if completion.is_cut_off:
            return Answer(CallStatus.UNUSABLE, error=_CUT_OFF)
        if (filled := self.filled_form(output)) is None:
            remedy = "If the server ignores JSON schemas, set `mode: tools`."
            return Answer(CallStatus.UNUSABLE, error=f"The model's answer is not a valid {self._form_name}. {remedy}")
        return self._accept(filled)

    def _accept(self, filled: Any) -> Answer:
        return Answer(CallStatus.OK)
