"""`Idempotency-Key`, for every POST of the API."""

import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

import anyio
import orjson
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from vedette.core.errors import BadField
from vedette.db.database import DatabaseUnavailable
from vedette.operations.idempotency import Attempt
from vedette.web.api.errors import explain, refusal
from vedette.web.callers import Caller

HEADER, LONGEST_KEY = "Idempotency-Key", 255
_WAIT_SECONDS, _LOOK_EVERY_SECONDS = 10, 0.2
_UNDER_WAY = "A request with this Idempotency-Key is still under way. Send it again in a moment to get its answer."


async def once(request: Request, token: str, body: bytes, work: Callable[[], Awaitable[Response]]) -> Response:
    """A route finds in `request.state.is_takeover` whether its work may have been done before a crash."""
    request.state.is_takeover = False
    if request.method != "POST" or not request.url.path.startswith("/api/") or HEADER not in request.headers:
        return await work()
    if not 0 < len(key := request.headers[HEADER].strip('" ')) <= LONGEST_KEY:
        raise BadField(HEADER, f"It must have 1 to {LONGEST_KEY} characters. A random UUID suits.")
    caller: Caller = request.state.caller
    what = b" ".join([request.scope["raw_path"], request.scope["query_string"], _canonical(body)])
    attempt, deadline = Attempt(caller.project.whole, token, key, what), time.monotonic() + _WAIT_SECONDS
    while not await run_in_threadpool(attempt.begin):
        if time.monotonic() > deadline:
            return refusal(409, _UNDER_WAY, {"Retry-After": str(_WAIT_SECONDS)})
        await anyio.sleep(_LOOK_EVERY_SECONDS)
    if attempt.answer:
        status, headers, content = orjson.loads(attempt.answer)
        return Response(content, status, headers | {"Idempotent-Replayed": "true"})
    request.state.is_takeover = attempt.is_takeover
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(_keep_renewing, attempt, caller.project.config.lease.total_seconds() / 3)
        try:
            response = await work()
        except Exception as error:
            response = explain(request, error)
        tasks.cancel_scope.cancel()
    if response.status_code < 400:
        answer = [response.status_code, dict(response.headers), bytes(response.body).decode()]
        await run_in_threadpool(attempt.finish, orjson.dumps(answer))
    else:
        await run_in_threadpool(attempt.withdraw if response.status_code < 500 else attempt.break_off)
    return response


async def _keep_renewing(attempt: Attempt, every_seconds: float) -> None:
    while True:
        await anyio.sleep(every_seconds)
        with suppress(DatabaseUnavailable):  # the work meets the same outage, and reports it
            await run_in_threadpool(attempt.renew)


def _canonical(body: bytes) -> bytes:
    """A client may write the same JSON in another order the second time."""
    try:
        return orjson.dumps(orjson.loads(body), option=orjson.OPT_SORT_KEYS)
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return body
