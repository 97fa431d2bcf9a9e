"""What each way in which a request fails means. Providers disagree about statuses, so their words count first."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

import httpx2

from vedette.core.text import one_line
from vedette.evaluators.llm.base import Answer, CallStatus

_TOO_SLOW = "The model did not answer in time. Raise `timeout:` or lower `concurrency:`."
_STATUS_REMEDIES = {401: "Check `api_key:`.", 403: "Check `api_key:`.", 404: "Check `name:` and `base_url:`."}
_MODERATION = re.compile(r"(?i)content_filter|content_policy_violation|\bmoderation\b|\bflagged")
_NO_CREDIT = re.compile(
    r"(?i)insufficient.(?:quota|credit|balance|funds)|credit.balance|(?:spend(?:ing)?|usage).limit|key limit exceeded"
    r"|billing.(?:error|hard.limit|not.active)|budget.(?:has been )?exceeded|out of credits|payment required"
)
# The faults of an account, which no item causes and no retry mends, each with its remedy.
_OF_ACCOUNT = [
    (_NO_CREDIT, "Add credit or raise the spending limit at the provider."),
    (re.compile(r"(?i)anthropic-workspace-id"), "Put the workspace's id in `headers: {anthropic-workspace-id: …}`."),
    (
        re.compile(
            r"(?i)api.?key.(?:is |has |was )?(?:expired|invalid|not valid|not found|revoked)|authentication_error"
            r"|(?:invalid|incorrect|expired|valid|missing).(?:x-)?api.?key"
        ),
        "Check `api_key:`.",
    ),
    (re.compile(r"(?i)organization has been disabled|location is not supported"), "Check the account at the provider."),
]
_GONE = re.compile(
    r"(?i)model_(?:not_found|decommissioned|deprecated)|is not a valid model|^invalid model\b"
    r"|\bmodel(?: \S+)? (?:(?:has been|was|is) (?:deprecated|decommissioned|retired|shut down|no longer)"
    r"|does not exist)"
)
_GONE_REMEDY = "The model has been shut down, or is not on this server. Put a current one in `name:`."


@dataclass
class Complaint(Exception):
    """A server's error."""

    status: int
    message: str
    codes: str = ""
    retry_after: datetime | None = None

    @classmethod
    def of(cls, status: int, body: Any, retry_after: datetime | None = None) -> Self:
        error = body[0] if isinstance(body, list) and body else body  # as Gemini wraps it
        error = error.get("error") or error if isinstance(error, dict) else error
        if not isinstance(error, dict):
            return cls(status, str(error), retry_after=retry_after)
        code, more = error.get("code"), error["metadata"] if isinstance(error.get("metadata"), dict) else {}
        if status == 200 and str(code).isdecimal():
            status = int(str(code))
        # OpenRouter passes on a provider's own error as `raw`, and gives the `reasons` of its moderation.
        message = " ".join(str(each) for each in (error.get("message", error), more.get("raw")) if each)
        return cls(status, message, f"{code} {error.get('type')} {'flagged' * ('reasons' in more)}", retry_after)

    @classmethod
    def in_reply(cls, reply: Any) -> Self | None:
        """OpenRouter answers 200 before it knows whether the model will, and a response can end as `failed`."""
        body = reply[0] if isinstance(reply, list) and reply else reply
        if not isinstance(body, dict):
            return None
        choices = body.get("choices")
        choice = choices[0] if isinstance(choices, list) and choices and isinstance(choices[0], dict) else {}
        has_failed = choice.get("finish_reason") == "error" or body.get("status") in ("failed", "cancelled")
        error = body.get("error") or choice.get("error") or (has_failed and "it failed, and gave no cause")
        return cls.of(200, error) if error else None

    @property
    def words(self) -> str:
        return f"{one_line(self.message, 400)} {self.codes}"  # further on, an error may quote the item

    @property
    def account_remedy(self) -> str | None:
        words = "payment required" if self.status == 402 else self.words
        return next((remedy for pattern, remedy in _OF_ACCOUNT if pattern.search(words)), None)

    def answer(self) -> Answer:
        answered = f"The model's server answered {self.status}: {one_line(self.message, 300).rstrip('.')}."
        if self.status in (200, 400, 403, 422) and _MODERATION.search(self.words):
            return Answer(CallStatus.REFUSED, error=answered)
        if remedy := self.account_remedy or (_GONE.search(self.words) and _GONE_REMEDY):
            return Answer(CallStatus.OUTAGE, error=f"{answered} {remedy}", retry_after=self.retry_after)
        if self.status in (400, 413, 422) or "invalid_prompt" in self.codes:
            remedy = "Check `context_tokens:`, `mode:`, `api:` and `parameters:`."
            return Answer(CallStatus.UNUSABLE, error=f"{answered} {remedy}")
        error = f"{answered} {_STATUS_REMEDIES.get(self.status, '')}".strip()
        return Answer(CallStatus.OUTAGE, error=error, retry_after=self.retry_after, is_rate_limit=self.status == 429)


def failed_request(error: BaseException) -> Answer:
    if isinstance(error, Complaint):
        return error.answer()
    if isinstance(error, httpx2.ReadTimeout):
        # The request arrived and may be billed, so it cannot be repeated without limit as an outage is.
        return Answer(CallStatus.UNUSABLE, error=_TOO_SLOW, timed_out=True)
    return Answer(CallStatus.OUTAGE, error=f"The model could not be reached ({error}). Check `base_url:`.")
