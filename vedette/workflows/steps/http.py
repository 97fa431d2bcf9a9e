"""The `http` step: one request, never redirected."""

from contextlib import suppress
from dataclasses import replace
from typing import Any
from urllib.parse import urlsplit

import httpx
import orjson

from vedette.core.text import one_line
from vedette.destinations.base import Delivery
from vedette.destinations.post import LONGEST_REPLY, Response, post_once
from vedette.ledger.protocol import Safety
from vedette.net.probes import connection_obstacle
from vedette.workflows.context import Context, Scope
from vedette.workflows.effects import as_verified, carry_out, safety_of
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.base_settings import literal_start
from vedette.workflows.steps.call_settings import HttpConfig
from vedette.workflows.templates import evaluate, fill, fill_data, in_header, in_url

_REMEDY = "Check the step's `url:`, `headers:` and `body:`; redirects are not followed."


class Http(Step[HttpConfig]):
    def prepare(self, scope: Scope) -> Input:
        return {
            "method": self.config.method,
            "url": _address(self.config.url, scope),
            "headers": {name: fill(value, scope, in_header).strip() for name, value in self.config.headers.items()},
            "body": fill_data(self.config.body, scope),
        }

    def perform(self, given: Input, context: Context) -> Any:
        def send(key: str) -> Delivery:
            keyed = {} if safety == Safety.READ_ONLY else {"Idempotency-Key": key}
            return self._request({**given, "headers": given["headers"] | keyed}, context)

        safety = safety_of(self.config, Safety.READ_ONLY if self.config.method == "GET" else Safety.NONE)
        return carry_out(context, given, safety, send, lambda key: self._verify(given, context, key))

    def obstacle(self) -> str | None:
        return connection_obstacle(literal_start(self.config.url))

    def _verify(self, given: Input, context: Context, key: str) -> Delivery | None:
        verify, scope = self.config.verify, {**context.scope, "key": key}
        assert verify
        url = _address(verify.url, scope)
        headers = given["headers"] if urlsplit(url)[:2] == urlsplit(given["url"])[:2] else {}
        reply = self._request({"method": "GET", "url": url, "headers": headers, "body": None}, context)
        if reply.result and reply.result["status"] == httpx.codes.NOT_FOUND and verify.found is None:
            return None
        found = as_verified(reply)
        return found if verify.found is None or evaluate(verify.found, {**scope, "result": reply.result}) else None

    def _request(self, request: Input, context: Context) -> Delivery:
        def sort(answer: Response) -> Delivery:
            result = _result(answer)
            cause = "" if httpx.codes.is_success(answer.status) else one_line(context.run.shown(result["text"]), 200)
            return replace(answer.sort(context.project.now(), _REMEDY, cause=cause), result=result)

        url, body, headers = request["url"], request["body"], request["headers"]
        return post_once(url, body, self.config.timeout, sort, headers, request["method"])


def _address(template: str, scope: Scope) -> str:
    url = fill(template, scope, in_url)
    if {".", ".."} & set(urlsplit(url).path.split("/")):
        raise StepFailed("A value in `url:` is `.` or `..`, which would lead to another address.")
    return url


def _result(answer: Response) -> dict[str, Any]:
    content = bytes(answer.body[:LONGEST_REPLY])
    text = httpx.Response(200, headers={"Content-Type": answer.headers.get("content-type", "")}, content=content).text
    result = {"status": answer.status, "text": text, "json": None, "truncated": len(answer.body) > LONGEST_REPLY}
    with suppress(orjson.JSONDecodeError):
        result["json"] = orjson.loads(text)
    return result
