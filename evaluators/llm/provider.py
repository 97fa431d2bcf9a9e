"""Requests for free text and tool calls, each sent exactly once: a chat completion, or a background job."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

import openai
import orjson

from vedette.core.text import one_line
from vedette.evaluators.llm.base import Answer, CallStatus, Json
from vedette.evaluators.llm.client import failed_request, open_server
from vedette.evaluators.llm.completions import (
    MISSHAPEN,
    NO_COMPLETION,
    Completion,
    priced,
    read_completion,
    refusal_of,
    usage_of,
)
from vedette.evaluators.llm.settings import ModelConfig

_CUT_OFF = "The model's answer was cut off. Raise the token limit in `parameters:`."
_JOB_PARAMETERS = {"max_tokens": "max_output_tokens", "max_completion_tokens": "max_output_tokens"}


@dataclass(frozen=True)
class Provider:
    """An answer's `output` is JSON: its `text` and its `tool_calls`."""

    model: ModelConfig
    timeout: timedelta
    now: datetime

    def complete(self, messages: list[Json], tools: list[Json]) -> Answer:
        body = {**self.model.parameters, "model": self.model.name, "messages": messages}
        reply = self._request("/chat/completions", body | ({"tools": tools} if tools else {}))
        if isinstance(reply, Answer):
            return reply
        completion = read_completion(reply)
        if completion is None or not isinstance(completion.text or "", str):
            return NO_COMPLETION
        return priced(_answer(completion), completion.usage, self.model, self.now)

    def start_job(self, messages: list[Json]) -> Answer | str:
        """The job's id, or why there is none."""
        parameters = {_JOB_PARAMETERS.get(name, name): value for name, value in self.model.parameters.items()}
        if effort := parameters.pop("reasoning_effort", None):
            parameters["reasoning"] = {"effort": effort}
        # Without an explicit `store`, a result may vanish after ten minutes.
        body = {**parameters, "model": self.model.name, "input": messages, "background": True, "store": True}
        reply = self._request("/responses", body)
        if isinstance(reply, dict) and isinstance(reply.get("id"), str):
            return str(reply["id"])
        no_job = Answer(CallStatus.UNUSABLE, error="The server started no job. Remove `background:` from the step.")
        return reply if isinstance(reply, Answer) else no_job

    def look_at_job(self, job_id: str) -> Answer:
        """Its status is `started` while it goes on, and `outage` if the look failed."""
        gone = Answer(CallStatus.UNUSABLE, error="The provider no longer has the background job.")
        job = self._request(f"/responses/{quote(job_id, safe='')}", None, if_absent=gone)
        if isinstance(job, Answer):
            return job
        try:
            if job["status"] in ("queued", "in_progress"):
                return Answer(CallStatus.STARTED)
            return priced(_ended_job(job), usage_of(job, "input", "output"), self.model, self.now)
        except MISSHAPEN:
            return Answer(CallStatus.OUTAGE, error="The server's reply is not a background job. Check `base_url:`.")

    def cancel_job(self, job_id: str) -> None:
        self._request(f"/responses/{quote(job_id, safe='')}/cancel", {})

    def _request(self, path: str, body: Json | None, if_absent: Answer | None = None) -> Any:
        try:
            with open_server(self.model, self.timeout) as client:
                return (
                    client.get(path, cast_to=object) if body is None else client.post(path, cast_to=object, body=body)
                )
        except Exception as error:
            return (isinstance(error, openai.NotFoundError) and if_absent) or failed_request(error, self.now)


def _ended_job(job: Json) -> Answer:
    if job["status"] not in ("completed", "incomplete"):
        cause = one_line((job.get("error") or {}).get("message") or "no cause was given", 300)
        return Answer(CallStatus.UNUSABLE, error=f"The background job ended as {job['status']} ({cause}).")
    parts = [part for each in job["output"] if each["type"] == "message" for part in each["content"]]
    text, refusal = ("".join(part.get(key) or "" for part in parts) for key in ("text", "refusal"))
    why = (job.get("incomplete_details") or {}).get("reason")
    return _answer(Completion(text, [], refusal_of(refusal, why), job["status"] == "incomplete", None))


def _answer(completion: Completion) -> Answer:
    text = (completion.text or "").strip()
    output = orjson.dumps({"text": text, "tool_calls": completion.tool_calls}).decode()
    if completion.refusal is not None:
        return Answer(CallStatus.REFUSED, error=f"The model refused ({completion.refusal}).", output=output)
    if completion.is_cut_off or not (text or completion.tool_calls):
        error = _CUT_OFF if completion.is_cut_off else "The model's answer is empty."
        return Answer(CallStatus.UNUSABLE, error=error, output=output)
    return Answer(CallStatus.OK, output=output)
