"""A question as the provider's own job, in the background mode of the Responses API."""

from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from vedette.evaluators.llm import responses_api
from vedette.evaluators.llm.base import Answer, CallStatus, Json, Messages
from vedette.evaluators.llm.client import FAILURES, Server
from vedette.evaluators.llm.completions import priced, usage_of
from vedette.evaluators.llm.exchange import read_reply
from vedette.evaluators.llm.failures import Complaint, failed_request
from vedette.evaluators.llm.provider import free_answer
from vedette.evaluators.llm.settings import ModelConfig

_NO_JOB = Answer(CallStatus.UNUSABLE, error="The server started no job. Remove `background:` from the step.")
_GONE = Answer(CallStatus.UNUSABLE, error="The provider no longer has the background job.")
_CANCELLED = Answer(CallStatus.UNUSABLE, error="The background job was cancelled.")
_GOING_ON = ("queued", "in_progress")


@dataclass(frozen=True)
class Jobs:
    """An answer's status is `started` while its job may be going on. It then has an `error` if the request failed."""

    model: ModelConfig
    timeout: timedelta
    now: datetime

    def start(self, messages: Messages) -> Answer | str:
        """The job's id, or why there is none."""
        body = responses_api.write({**self.model.parameters, "model": self.model.name, "messages": messages})
        try:
            # Without an explicit `store`, a result may vanish after ten minutes.
            job = self._request("", body | {"background": True, "store": True})
        except FAILURES as error:
            return failed_request(error)
        if isinstance(job, dict) and isinstance(job.get("id"), str):
            return str(job["id"])
        return complaint.answer() if (complaint := Complaint.in_reply(job)) else _NO_JOB

    def look_at(self, job_id: str) -> Answer:
        try:
            return self._read(self._request(f"/{quote(job_id, safe='')}", None))
        except FAILURES as error:
            return _unanswered(error)

    def cancel(self, job_id: str) -> Answer:
        """A job that had ended by then gives its answer, which is paid for."""
        try:
            job = self._request(f"/{quote(job_id, safe='')}/cancel", {})
        except FAILURES as error:
            has_ended = isinstance(error, Complaint) and error.status in (400, 409)
            return self.look_at(job_id) if has_ended else _unanswered(error)
        return _CANCELLED if isinstance(job, dict) and job.get("status") in _GOING_ON else self._read(job)

    def _read(self, job: Any) -> Answer:
        status = job.get("status") if isinstance(job, dict) else None
        if status is None:
            return Answer(CallStatus.STARTED, error="The server's reply is not a background job. Check `base_url:`.")
        if status in _GOING_ON:
            return Answer(CallStatus.STARTED)
        said = _CANCELLED if status == "cancelled" else read_reply(job, self.model, self.now)
        answer = said if isinstance(said, Answer) else free_answer(said)
        complaint = Complaint.in_reply(job)
        if answer.status == CallStatus.OUTAGE and not (complaint and complaint.account_remedy):
            answer = replace(answer, status=CallStatus.UNUSABLE)  # it ran, so it may have been billed
        return priced(answer, usage_of(job), self.model, self.now)

    def _request(self, path: str, body: Json | None) -> Any:
        with closing(Server(self.model, self.timeout)) as server:
            return server.request(responses_api.PATH + path, body, self.now)


def _unanswered(error: Exception) -> Answer:
    is_gone = isinstance(error, Complaint) and error.status == 404
    return _GONE if is_gone else replace(failed_request(error), status=CallStatus.STARTED)
