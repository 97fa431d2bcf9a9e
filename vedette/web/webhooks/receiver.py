"""Answers `POST /hooks/SOURCE`, and nothing else. It takes each request from its bytes to a stored event."""

import asyncio
import logging
import os
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from vedette.config.last_good import load_last_good
from vedette.core import logs
from vedette.core.errors import ConfigSuperseded, VedetteError
from vedette.db.counters import Total, count
from vedette.db.project import Project
from vedette.polling import events
from vedette.queues.log_fields import object_fields
from vedette.sources.base import EventReader
from vedette.sources.endpoint_settings import EndpointConfig, ListenerConfig
from vedette.sources.factory import open_source
from vedette.web.server import Follower
from vedette.web.webhooks import senders
from vedette.web.webhooks.senders import HookRequest, Refused

log = logging.getLogger(__name__)
_LONGEST_NOTION_TOKEN = 200
_QUIET_AFTER_A_COMPLAINT = timedelta(minutes=10)


class Receiver(Follower):
    """Safe to call from several threads."""

    def receive(self, name: str, request: HookRequest) -> dict[str, Any]:
        """Gives the answer, once the event is committed."""
        try:
            return _receive(self.project, name, request)
        except ConfigSuperseded:
            # Another process saw an edit first. GitHub would not send the event again.
            self.follow(load_last_good(self.project.file.path))
            return _receive(self.project, name, request)


def endpoint_of(project: Project, name: str) -> EndpointConfig:
    source = project.config.sources.get(name)
    if source is None or source.webhook is None:
        raise Refused(404, "There is no such endpoint. POST to /hooks/SOURCE, for a source that has `webhook:`.")
    return source.webhook


def _receive(project: Project, name: str, request: HookRequest) -> dict[str, Any]:
    endpoint = endpoint_of(project, name)
    if not endpoint.secret:
        _keep_notion_token(project.file.state_folder / f"notion-token-{name}", request.payload())
        return {"status": "noted"}
    senders.verify(endpoint, request, project.now())
    payload = request.payload()
    if answer := senders.handshake_answer(endpoint.scheme, payload):
        return answer
    senders.drop_credentials(endpoint.scheme, payload)
    return {"status": _store(project, name, senders.event_id(endpoint.scheme, request, payload), payload)}


def _store(project: Project, name: str, event_id: str, payload: Any) -> str:
    sources = {scope: open_source(project.file, name, scope) for scope in project.file.targets[name]}
    # A source that is just polled after an event has no use for its payload.
    concerned = {
        scope: payload if isinstance(source, EventReader) else None
        for scope, source in sources.items()
        if source.is_concerned_by(payload)
    }
    with project.write() as connection:
        are_new = [
            events.store_event(connection, poll.id, event_id, concerned[poll.scope], project.now())
            for poll in events.listening_polls(connection, name)
            if poll.scope in concerned
        ]
        decision = "stored" if any(are_new) else "repeat" if are_new else "ignored"
        count(connection, Total.DUPLICATES, decision == "repeat", kind="event")
    logs.event("Event received", decision=decision, dedupe_key=event_id, **object_fields(project.config, name, None))
    return decision


def _keep_notion_token(path: Path, payload: Any) -> None:
    """Anyone can send a handshake, so its token counts only once a person has put it in the config."""
    token = payload.get("verification_token") if isinstance(payload, dict) else None
    if not (isinstance(token, str) and token.isprintable() and 0 < len(token) <= _LONGEST_NOTION_TOKEN):
        raise Refused(401, "This endpoint has no `secret:` yet. Set it to Notion's verification token.")
    try:
        with open(path, "x", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(f"{token}\n")
    except FileExistsError:
        if path.read_text("utf-8") != f"{token}\n":
            raise Refused(409, f"An earlier token is kept. To take a new one, delete .vedette/{path.name}.") from None
    else:
        log.info("A verification token arrived, and is in %s. Paste it into Notion, then set it as `secret:`.", path)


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
