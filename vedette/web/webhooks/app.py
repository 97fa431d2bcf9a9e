"""The application that answers `POST /hooks/SOURCE`, and nothing else."""

import asyncio
import logging
from datetime import datetime, timedelta

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from vedette.core.errors import VedetteError
from vedette.sources.endpoint_settings import ListenerConfig
from vedette.web.webhooks.receiver import Receiver, endpoint_of
from vedette.web.webhooks.senders import HookRequest, Refused

log = logging.getLogger(__name__)
_QUIET_AFTER_A_COMPLAINT = timedelta(minutes=10)


def hooks_app(receiver: Receiver) -> Starlette:
    complained_at: dict[str, datetime] = {}

    def complain(line: str) -> None:
        now = receiver.project.now()
        if line not in complained_at or now - complained_at[line] > _QUIET_AFTER_A_COMPLAINT:
            complained_at[line] = now
            log.warning(line)

    async def answer(request: Request) -> JSONResponse:
        name, project = request.path_params["source"], receiver.project
        try:
            endpoint_of(project, name)
            received = HookRequest(request.headers, await _read_body(request, project.config.webhooks))
            return JSONResponse(await run_in_threadpool(receiver.receive, name, received))
        except Refused as refusal:
            if name in project.config.sources:
                complain(f"A webhook for {name} was refused: {refusal}")
            return JSONResponse({"error": str(refusal)}, refusal.status)
        except (VedetteError, OSError) as error:
            complain(f"A webhook for {name} could not be stored: {project.safe_message(error)}")
            return JSONResponse({"error": "The event could not be stored. Send it again."}, 503, {"Retry-After": "30"})

    # Senders take a redirect for a failure, so a closing slash is a route of its own.
    app = Starlette(routes=[Route(f"/hooks/{{source}}{end}", answer, methods=["POST"]) for end in ("", "/")])
    app.router.redirect_slashes = False
    return app


async def _read_body(request: Request, limits: ListenerConfig) -> bytes:
    too_large = Refused(413, f"The body is over {limits.max_size:,} bytes. Send less, or raise `webhooks.max_size`.")
    if request.headers.get("content-encoding", "identity").lower() != "identity":
        raise Refused(415, "The body is compressed. Send it as it is.")
    if int(request.headers.get("content-length", 0)) > limits.max_size:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.timeout.total_seconds()):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.max_size:
                    raise too_large
    except TimeoutError:
        raise Refused(408, "The body took too long to arrive. Send it again, or raise `webhooks.timeout`.") from None
    except ClientDisconnect:
        raise Refused(400, "The connection ended before the body did. Send it again.") from None
    return bytes(body)
