"""How each kind of sender signs a request, names an event and greets a new endpoint."""

import base64
import hmac
import re
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any
from urllib.parse import parse_qs

import orjson

from vedette.core.text import digest
from vedette.sources.endpoint_settings import EndpointConfig, Scheme

_TOLERANCE_SECONDS = 300


class Refused(Exception):
    """The message goes to the sender and the log, so it quotes nothing of the request."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class HookRequest:
    headers: Mapping[str, str]  # by names in lower case, decoded as Latin-1
    body: bytes

    def header(self, name: str) -> str:
        if not (value := self.headers.get(name)):
            raise Refused(401, f"The header {name} is missing. Give the sender the secret, and check `scheme:`.")
        return value

    def payload(self) -> Any:
        try:
            is_form = self.body.startswith(b"payload=")
            text = self.body.decode("utf-8-sig")
            payload = orjson.loads(parse_qs(text)["payload"][0] if is_form else text)
            orjson.dumps([payload])  # it reads deeper nesting than it can store
        except (ValueError, KeyError, orjson.JSONEncodeError):
            payload = None
        if not isinstance(payload, dict | list):
            raise Refused(400, "The body is not a JSON object or list, or is nested too deep. Send JSON in UTF-8.")
        return payload


@dataclass(frozen=True)
class _Claim:
    """What a request offers as proof, and how to work out the true proof from a key."""

    offered: Iterable[str]
    expected: Callable[[bytes], bytes]
    timestamp: str | None = None


def _mac(key: bytes, prefix: str, request: HookRequest) -> bytes:
    return hmac.digest(key, prefix.encode("latin-1") + request.body, "sha256")


def _hex(label: str, prefix: str, request: HookRequest) -> Callable[[bytes], bytes]:
    return lambda key: f"{label}={_mac(key, prefix, request).hex()}".encode()


def _body_only(header: str, request: HookRequest) -> _Claim:
    return _Claim([request.header(header)], _hex("sha256", "", request))


def _stripe(request: HookRequest) -> _Claim:
    parts = [part.strip() for part in request.header("stripe-signature").split(",")]
    sent = next((part[2:] for part in parts if part.startswith("t=")), "")
    return _Claim(parts, _hex("v1", f"{sent}.", request), sent)


def _slack(request: HookRequest) -> _Claim:
    sent = request.header("x-slack-request-timestamp")
    return _Claim([request.header("x-slack-signature")], _hex("v0", f"v0:{sent}:", request), sent)


def _standard(request: HookRequest) -> _Claim:
    sent = request.header("webhook-timestamp")
    prefix = f"{request.header('webhook-id')}.{sent}."
    offered = request.header("webhook-signature").split()
    return _Claim(offered, lambda key: b"v1," + base64.b64encode(_mac(key, prefix, request)), sent)


def _token(request: HookRequest) -> _Claim:
    kind, _, token = request.header("authorization").partition(" ")
    return _Claim([token.strip()] if kind.lower() == "bearer" else [], lambda key: key)


_CLAIMS: dict[Scheme, Callable[[HookRequest], _Claim]] = {
    "github": partial(_body_only, "x-hub-signature-256"),
    "notion": partial(_body_only, "x-notion-signature"),
    "stripe": _stripe,
    "slack": _slack,
    "standard": _standard,
    "token": _token,
}
_ID_KEYS = {"notion": "id", "stripe": "id", "slack": "event_id"}


def verify(endpoint: EndpointConfig, request: HookRequest, now: datetime) -> None:
    claim = _CLAIMS[endpoint.scheme](request)
    expected = [claim.expected(key) for key in endpoint.keys]
    if not any(hmac.compare_digest(each.encode("latin-1"), true) for each in claim.offered for true in expected):
        raise Refused(401, "The signature or token is wrong. Check `secret:`, and that no proxy changes the body.")
    sent = claim.timestamp
    if sent is not None and not (
        re.fullmatch("[0-9]{1,12}", sent) and abs(now.timestamp() - int(sent)) <= _TOLERANCE_SECONDS
    ):
        raise Refused(401, "The timestamp is not within 5 minutes of now. Unless this is a replay, check both clocks.")


def event_id(scheme: Scheme, request: HookRequest, payload: Any) -> str:
    """The same for a repeat. It rests on signed bytes alone, which GitHub's delivery id is not."""
    if scheme == "standard":
        return digest(request.header("webhook-id"))
    if scheme == "token":
        # An equal body may be a return to an earlier state, so only the sender can call it a repeat.
        return digest(request.headers.get("idempotency-key") or uuid.uuid4().hex)
    named = payload.get(_ID_KEYS.get(scheme)) if isinstance(payload, dict) else None
    return digest(named or payload)


def handshake_answer(scheme: Scheme, payload: Any) -> dict[str, Any] | None:
    match scheme, payload:
        case "slack", {"type": "url_verification", "challenge": str(challenge)}:
            return {"challenge": challenge}
        case "github", {"zen": _, "hook_id": _}:
            return {"status": "pong"}
    return None


def drop_credentials(scheme: Scheme, payload: Any) -> None:
    """Some senders put one in their events."""
    match scheme, payload:
        case "slack", dict():
            payload.pop("token", None)
        case "stripe", {"data": {"object": dict(subject)}}:
            subject.pop("client_secret", None)
