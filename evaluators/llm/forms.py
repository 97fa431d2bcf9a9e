"""Structured calls, made by instructor: it writes the request for a form, has it sent, and validates the reply."""

import functools
import json
import logging
from collections.abc import Callable
from typing import Any, Self

import instructor
from instructor.core import InstructorRetryException
from instructor.utils import extract_json_from_codeblock
from openai.types.chat import ChatCompletion
from pydantic import BaseModel, ValidationError, create_model

from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages
from vedette.evaluators.llm.completions import Completion

Send = Callable[[Json], Completion | Answer]
_MODES = {"json_schema": instructor.Mode.JSON_SCHEMA, "tools": instructor.Mode.TOOLS, "json": instructor.Mode.JSON}
# Without a usage, instructor tries to import other providers' SDKs at every call. The true one is in the `Completion`.
_NO_USAGE = {"prompt_tokens": 0, "completion_tokens": 0, "total_tokens": 0}
_BLANK_REPLY = {"id": "", "object": "chat.completion", "created": 0, "model": "", "usage": _NO_USAGE}

logging.getLogger("instructor").setLevel(logging.CRITICAL)  # a failure is reported with its call, and its remedy


class Form:
    def __init__(self, schema: type[BaseModel], mode: str) -> None:
        self.schema = create_model(schema.__name__, __base__=(_Lenient, schema), __doc__=schema.__doc__)
        # instructor asks for it at every call, which would cost as much as the request.
        self.schema.model_json_schema = functools.cache(self.schema.model_json_schema)  # type: ignore[assignment]
        self._create = instructor.patch(create=lambda call, **request: call(request), mode=_MODES[mode])

    def fill(self, messages: Messages, send: Send) -> tuple[Completion | Answer, Any]:
        """What `send` gave, and the filled form if it holds one. `send` is called once: a new try needs a new row."""
        said: list[Completion | Answer] = []

        def call(request: Json) -> ChatCompletion:
            said.append(send(request))
            return _as_instructor_reads(written_in(said[0]) if isinstance(said[0], Completion) else "")

        try:
            filled = self._create(response_model=self.schema, messages=messages, max_retries=0, call=call)
        except InstructorRetryException as error:
            if not isinstance(error.__cause__, ValidationError):
                raise error.__cause__ or error from None  # it is `send`'s own
            filled = None
        return said[0], filled

    def request_for(self, messages: Messages) -> Json:
        """What `fill` would send."""
        request: Json = {}

        def keep(written: Json) -> Answer:
            request.update(written, messages=list(written["messages"]))  # instructor will add a second try to its list
            return Answer(CallStatus.STARTED)

        self.fill(messages, keep)
        return request


def written_in(completion: Completion) -> str:
    """Whatever the mode, a server may answer with a call or with text."""
    written = completion.tool_calls[0].get("arguments") if completion.tool_calls else completion.text
    return written if isinstance(written, str) else json.dumps(written)


class _Lenient(instructor.ResponseSchema):
    @classmethod
    def model_validate_json(cls, json_data: Any, **_: Any) -> Self:
        """A server that enforces no schema may put the form in a code block, and its numbers in quotes."""
        return super().model_validate_json(extract_json_from_codeblock(json_data))


def _as_instructor_reads(written: str) -> ChatCompletion:
    call = {"id": "", "type": "function", "function": {"name": "", "arguments": written}}
    choice = {
        "index": 0,
        "finish_reason": "stop",
        "message": {"role": "assistant", "content": written, "tool_calls": [call]},
    }
    return ChatCompletion.model_validate(_BLANK_REPLY | {"choices": [choice]})
