"""One request to a model and its reply, in the form that its server wants. It is sent exactly once."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from vedette.core.text import digest
from vedette.evaluators.llm import chat_api, responses_api
from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages, without_whole
from vedette.evaluators.llm.client import FAILURES, Server
from vedette.evaluators.llm.completions import MISSHAPEN, Completion, priced, usage_of
from vedette.evaluators.llm.cut_prompts import was_cut
from vedette.evaluators.llm.failures import Complaint, failed_request
from vedette.evaluators.llm.quirks import adapted, learn, needs_responses, quirks_of
from vedette.evaluators.llm.self_hosted import is_local
from vedette.evaluators.llm.settings import ModelConfig

_NO_COMPLETION = Answer(CallStatus.OUTAGE, error="The server's reply is not a chat completion. Check `base_url:`.")


class Exchange:
    """A request is in the form of Chat Completions, without the model and its parameters."""

    def __init__(self, model: ModelConfig, *, has_tools: bool) -> None:
        self._model, self._quirks = model, quirks_of(model)
        self._api = responses_api if needs_responses(model, self._quirks, has_tools=has_tools) else chat_api
        self.path: str = self._api.PATH

    @property
    def speaker(self) -> str:
        """Only the model that made a message can take it back whole, and only through the same API."""
        return digest([self._model.base_url.rstrip("/"), self._model.name, self.path])[:16]

    def body_of(self, request: Json) -> Json:
        messages = [
            each if "whole" not in each or each["whole"]["by"] == self.speaker else without_whole(each)
            for each in request["messages"]
        ]
        request = adapted(request | {"messages": messages}, self._quirks)
        body: Json = self._api.write({"model": self._model.name, **request, **self._model.parameters})
        return body

    def send(self, server: Server, request: Json, now: datetime) -> Completion | Answer:
        """An `Answer` is a failure."""
        body = self.body_of(request)
        try:
            reply = server.request(self.path, body, now)
        except Complaint as refusal:
            return self._refused(refusal, body)
        except FAILURES as error:
            return failed_request(error)
        if (complaint := Complaint.in_reply(reply)) and complaint.status == 400:
            return self._refused(complaint, body)
        said = read_reply(reply, self._model, now)
        if isinstance(said, Completion) and said.usage:
            return self._if_cut(request["messages"], reply, said.usage.input_tokens, now) or said
        return said

    def _refused(self, complaint: Complaint, body: Json) -> Answer:
        answer = complaint.answer()
        if complaint.status in (400, 404, 422) and answer.status != CallStatus.REFUSED:
            quirk = None if complaint.account_remedy else learn(self._model, body, complaint.message)
            if quirk and quirk not in self._quirks:
                return Answer(CallStatus.OUTAGE, error=answer.error, asks_again=True)
        return answer

    def _if_cut(self, messages: Messages, reply: Json, tokens_read: int, now: datetime) -> Answer | None:
        may_be_ollama = reply.get("system_fingerprint") == "fp_ollama" or is_local(self._model.base_url)
        if not was_cut(messages, tokens_read, may_be_ollama=may_be_ollama):
            return None
        error = (
            f"The server cut the prompt, and read only {tokens_read:,} tokens of it. Give the model a longer context "
            f"there (Ollama: OLLAMA_CONTEXT_LENGTH), or lower `context_tokens:` from {self._model.context_tokens:,} "
            "to the one that it has."
        )
        return priced(Answer(CallStatus.UNUSABLE, error=error), usage_of(reply), self._model, now)


def read_reply(reply: Any, model: ModelConfig, now: datetime) -> Completion | Answer:
    """The body of a 200, from either API. An `Answer` is a failure."""
    if complaint := Complaint.in_reply(reply):
        answer = priced(complaint.answer(), usage_of(reply), model, now)
        is_billed = answer.status == CallStatus.OUTAGE and answer.output_tokens
        return replace(answer, status=CallStatus.UNUSABLE) if is_billed else answer
    try:
        return responses_api.read(reply) if "output" in reply and "choices" not in reply else chat_api.read(reply)
    except MISSHAPEN:
        return _NO_COMPLETION
