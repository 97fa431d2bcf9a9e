"""A provider's Batch API, as OpenAI documents it."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import openai
import orjson
from openai.types import Batch

from vedette.core.clock import Clock
from vedette.evaluators.llm.base import Answer, BatchFault, CallStatus, Messages
from vedette.evaluators.llm.failures import Complaint, failed_request
from vedette.evaluators.llm.prices import BATCH_SHARE
from vedette.evaluators.llm.structured import StructuredModel
from vedette.evaluators.llm.transport import Transport
from vedette.net import http

_KEY = "vedette_job"
_ID_PREFIX = "call-"


@dataclass(frozen=True)
class Rejection:
    code: str | None
    message: str | None
    line: int | None  # of the input file, from 1


@dataclass(frozen=True)
class RemoteBatch:
    id: str
    status: str
    finished: int
    file_ids: list[str]  # of its results and its errors. Either may be absent
    errors: list[Rejection]

    @property
    def is_final(self) -> bool:
        return self.status in ("completed", "failed", "expired", "cancelled")


class BatchApi:
    """Every method raises `BatchFault`, and none retries."""

    def __init__(self, model: StructuredModel, clock: Clock) -> None:
        self._model = model
        self._client = openai.OpenAI(
            base_url=model.model.base_url,
            api_key=model.model.api_key or "none",  # or it would send the environment's OpenAI key to any server
            default_headers=model.model.headers,
            timeout=model.model.timeout.total_seconds(),
            max_retries=0,
            http_client=openai.DefaultHttpxClient(transport=Transport()),
        )
        self._clock = clock
        self._exchange = model.new_exchange()
        self._endpoint: Any = f"/v1{self._exchange.path}"

    def upload(self, requests: Iterable[tuple[int, Messages]]) -> str:
        with tempfile.TemporaryFile() as file:
            for call_id, messages in requests:
                line = {"custom_id": f"{_ID_PREFIX}{call_id}", "method": "POST", "url": self._endpoint}
                body = self._exchange.body_of(self._model.request_for(messages))
                file.write(orjson.dumps(line | {"body": body}) + b"\n")
            file.seek(0)
            with self._faults():
                return self._client.files.create(file=("vedette.jsonl", file), purpose="batch").id

    def create(self, file_id: str, key: str) -> RemoteBatch:
        with self._faults():
            batch = self._client.batches.create(
                input_file_id=file_id, endpoint=self._endpoint, completion_window="24h", metadata={_KEY: key}
            )
            return _remote(batch)

    def find(self, key: str) -> RemoteBatch | None:
        """The list has no filter, so all of it is read."""
        with self._faults():
            ours = (each for each in self._client.batches.list(limit=100) if (each.metadata or {}).get(_KEY) == key)
            return next(map(_remote, ours), None)

    def get(self, batch_id: str) -> RemoteBatch:
        with self._faults():
            return _remote(self._client.batches.retrieve(batch_id))

    def cancel(self, batch_id: str) -> RemoteBatch:
        with self._faults():
            return _remote(self._client.batches.cancel(batch_id))

    def results(self, file_id: str) -> Iterator[tuple[int, Answer]]:
        """Call ids with their answers, in any order. A line that cannot be read is left out."""
        with self._faults(), self._client.files.with_streaming_response.content(file_id) as response:
            for line in _lines(response.iter_bytes()):
                try:
                    result = orjson.loads(line)
                    call_id, answer = int(result["custom_id"].removeprefix(_ID_PREFIX)), self._answer(result)
                except (ValueError, LookupError, TypeError, AttributeError):
                    continue
                yield call_id, answer

    def _answer(self, result: dict[str, Any]) -> Answer:
        if not (response := result.get("response")):
            error = result.get("error") or {}
            never_ran = error.get("code") in ("batch_expired", "batch_cancelled")
            said = f"The batch did not answer this request: {error.get('message') or error.get('code')}"
            return Answer(CallStatus.OUTAGE if never_ran else CallStatus.UNUSABLE, error=said)
        body = response.get("body") or {}
        if response["status_code"] != 200:
            answer = Complaint.of(response["status_code"], body).answer()
            return answer if answer.status == CallStatus.OUTAGE else replace(answer, cost_usd=0.0)
        answer = self._model.read(body, self._clock())
        # A 200 is billed, so it must not be sent again without end as an outage would be.
        status = CallStatus.UNUSABLE if answer.status == CallStatus.OUTAGE else answer.status
        return replace(answer, status=status, cost_usd=answer.cost_usd and answer.cost_usd * BATCH_SHARE)

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except openai.APIStatusError as error:
            retry_after = http.retry_after(error.response.headers.get("retry-after"), self._clock())
            complaint = Complaint.of(error.status_code, error.body)
            # Empty credit or a bad key can come as a 400, which would say that the server takes no batches.
            status = 403 if complaint.account_remedy else complaint.status
            raise BatchFault(complaint.answer().error or "", status, retry_after) from None
        except Exception as error:  # a download that breaks off raises the transport's own errors
            cause = error.__cause__ if isinstance(error, openai.APIConnectionError) else None
            raise BatchFault(failed_request(cause or error).error or "") from None


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The client's own `iter_lines` also splits at U+2028, which JSON leaves unescaped."""
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
    yield rest


def _remote(batch: Batch) -> RemoteBatch:
    counts = batch.request_counts
    errors = [Rejection(each.code, each.message, each.line) for each in (batch.errors and batch.errors.data) or []]
    file_ids = [each for each in (batch.output_file_id, batch.error_file_id) if each]
    return RemoteBatch(batch.id, batch.status, counts.completed + counts.failed if counts else 0, file_ids, errors)
