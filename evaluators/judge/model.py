"""The judge that asks a model on any OpenAI-compatible server."""

import functools
import json
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Annotated, Any, TypeGuard

import instructor
from instructor.processing.response import handle_response_model
from instructor.utils import extract_json_from_codeblock
from openai.types.chat import ChatCompletion
from pydantic import BaseModel, Field, ValidationError, WithJsonSchema, field_validator, model_validator

from vedette.core.domain import Change, Urgency, Verdict
from vedette.core.text import clean_text, one_line
from vedette.evaluators.judge.extraction import schema_of, typed_values
from vedette.evaluators.judge.prompt import PROMPT_VERSION, write_questions
from vedette.evaluators.judge.settings import Extract
from vedette.evaluators.llm.base import Answer, Brief, CallStatus, Messages, Questions
from vedette.evaluators.llm.client import failed_request, open_server
from vedette.evaluators.llm.prices import cost_usd
from vedette.evaluators.llm.settings import ModelConfig

_MODES = {"json_schema": instructor.Mode.JSON_SCHEMA, "tools": instructor.Mode.TOOLS, "json": instructor.Mode.JSON}
_KEPT_FRAMES = 64


class Judgment(BaseModel):
    """Whether the item meets the condition."""

    # A model writes the keys in this order, so it gives its reason before it decides.
    reason: str
    should_notify: bool
    urgency: Urgency
    confidence: float = Field(ge=0, le=1)
    evidence: str | None = None

    @field_validator("confidence", mode="before")
    @classmethod
    def _from_percent(cls, value: Any) -> Any:
        # Local grammars do not enforce bounds, and small models like percentages.
        return value / 100 if isinstance(value, int | float) and 1 < value <= 100 else value


def _judgment_with(extract: Extract) -> type[Judgment]:
    class JudgmentAndValues(Judgment):
        """Whether the item meets the condition, and the values that it states."""

        extracted: Annotated[dict[str, Any], WithJsonSchema(schema_of(extract))]

        @model_validator(mode="before")
        @classmethod
        def _typed(cls, data: Any) -> Any:
            if not isinstance(data, dict):
                return data
            return data | {"extracted": typed_values(extract, data.get("extracted"))}

    return JudgmentAndValues


class ModelJudge:
    prompt_version = PROMPT_VERSION
    form: type[BaseModel] = Judgment  # what the model fills in
    form_name = "verdict"

    def __init__(self, config: ModelConfig, extract: Extract | None = None) -> None:
        if extract:
            self.form = _judgment_with(extract)
        self.name = config.name
        self.identity: object = [config.base_url.rstrip("/"), config.name, config.mode, config.parameters]
        self.model: ModelConfig | None = config
        self._config = config
        self.server = open_server(config, config.timeout)
        self._framed = functools.lru_cache(_KEPT_FRAMES)(self._frame)

    def questions(self, brief: Brief, change: Change) -> Questions:
        return write_questions(brief, change, self._config.context_tokens, self._config.max_parts)

    def ask(self, messages: Messages, now: datetime) -> Answer:
        """Sends exactly one request."""
        body = self.request_body(messages)
        try:
            # `create` would spend longer on checking the body and building the reply than all else does on a verdict.
            text = self.server.post("/chat/completions", body=body, cast_to=str)
        except Exception as error:
            return failed_request(error, now)
        return self.read(_completion_in(text), now)

    def request_body(self, messages: Messages) -> dict[str, Any]:
        system, *rest = messages
        frame = self._framed(system["role"], system["content"])
        return frame | {"messages": [*frame["messages"], *rest]}

    def _frame(self, role: str, content: str) -> dict[str, Any]:
        """instructor asks for the form in the first message, which many requests share."""
        first = [{"role": role, "content": content}]
        _, body = handle_response_model(self.form, _MODES[self._config.mode], messages=first)
        return {"model": self.name, **body, **self._config.parameters}

    def read(self, reply: ChatCompletion | None, now: datetime) -> Answer:
        judgment = None
        if _is_completion(reply) and reply.choices[0].finish_reason != "length":
            with suppress(ValidationError):
                judgment = self.form.model_validate_json(extract_json_from_codeblock(_output(reply) or ""))
        return self._answer(judgment, reply, now)

    def _answer(self, judgment: BaseModel | None, reply: Any, now: datetime) -> Answer:
        if judgment is None:
            answer = _unusable_reply(reply, self.form_name)
        else:
            answer = _refusal(reply) or self._accept(judgment)
        return self._with_usage(answer, reply, now)

    def _accept(self, filled: Any) -> Answer:
        evidence = clean_text(filled.evidence or "") or None
        verdict = Verdict(filled.should_notify, filled.urgency, clean_text(filled.reason), filled.confidence, evidence)
        return Answer(CallStatus.OK, replace(verdict, extracted=getattr(filled, "extracted", None)))

    def _with_usage(self, answer: Answer, reply: Any, now: datetime) -> Answer:
        answer = replace(answer, output=(output := _output(reply)) and clean_text(output))
        usage = getattr(reply, "usage", None)
        if usage is None or usage.prompt_tokens is None or usage.completion_tokens is None:
            return answer
        cached = getattr(usage.prompt_tokens_details, "cached_tokens", None) or 0
        cost = cost_usd(self._config, usage.prompt_tokens, cached, usage.completion_tokens, now)
        return replace(answer, input_tokens=usage.prompt_tokens, output_tokens=usage.completion_tokens, cost_usd=cost)


def _completion_in(text: str) -> ChatCompletion | None:
    try:
        return ChatCompletion.model_validate_json(text)
    except ValidationError:  # compatible servers leave out fields, which the client's own reading allows
        with suppress(ValueError, TypeError):
            return ChatCompletion.construct(**json.loads(text))
    return None


def _unusable_reply(reply: Any, form_name: str) -> Answer:
    if not _is_completion(reply):
        return Answer(CallStatus.OUTAGE, error="The server's reply is not a chat completion. Check `base_url:`.")
    if reply.choices[0].finish_reason == "length":
        error = "The model's answer was cut off. Raise the token limit in `parameters:`, or lower `context_tokens:`."
    else:
        error = f"The model's answer is not a valid {form_name}. If the server ignores JSON schemas, set `mode: tools`."
    return _refusal(reply) or Answer(CallStatus.UNUSABLE, error=error)


def _refusal(reply: ChatCompletion) -> Answer | None:
    choice = reply.choices[0]
    if choice.message.refusal or choice.finish_reason == "content_filter":
        cause = one_line(choice.message.refusal or "content filter", 300)
        return Answer(CallStatus.REFUSED, error=f"The model refused to judge this item ({cause}).")
    return None


def _output(reply: Any) -> str | None:
    if not _is_completion(reply):
        return None
    message = reply.choices[0].message
    calls: list[Any] = message.tool_calls or []
    output = calls[0].function.arguments if calls else message.content
    return None if output is None else str(output)


def _is_completion(reply: object) -> TypeGuard[ChatCompletion]:
    return isinstance(reply, ChatCompletion) and bool(reply.choices) and reply.choices[0].message is not None
