"""The `fetch` tool: the text of a page, under the limits and the guard of any link that a source follows."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import httpx

from vedette.config.values import web_url
from vedette.net import http
from vedette.net.connections import Request
from vedette.sources.base import SourceError
from vedette.sources.settings import HttpSourceConfig
from vedette.sources.web.documents import ACCEPT, document_text
from vedette.sources.web.download import Downloader
from vedette.workflows.agent.prompt import start_of
from vedette.workflows.agent.tool_settings import FetchConfig
from vedette.workflows.context import Context, Scope
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step

_TEXT_SHARE = 0.8  # of a result's room; the rest is for its other fields and for escapes


@dataclass(frozen=True)
class _Stranger(Downloader):
    """No address is the user's own, so each one is checked, at every redirect."""

    hosts: list[str] | None = None

    def is_home(self, address: str | httpx.URL) -> bool:
        return False

    def _request(self, method: str, url: httpx.URL, *more: Any, **named: Any) -> Request:
        host = url.netloc.decode()
        if self.hosts and not any(fnmatchcase(host, allowed) for allowed in self.hosts):
            raise SourceError(f"{host} is not among the tool's `hosts:`.")
        return super()._request(method, url, *more, **named)


class FetchTool(Step[FetchConfig]):
    def prepare(self, scope: Scope) -> Input:
        try:
            return {"url": web_url(scope["args"]["url"]), "start": max(scope["args"]["start"], 0)}
        except ValueError as error:
            raise StepFailed(f"`url` is {error}") from None

    def perform(self, given: Input, context: Context) -> Any:
        config = self.config
        limits = HttpSourceConfig.model_construct(
            type=config.type, timeout=config.timeout, max_size=config.max_size, allow_private=config.allow_private
        )
        downloader = _Stranger("", limits, reads_links=True, hosts=config.hosts)
        try:
            reply = downloader.send("GET", given["url"], {"Accept": ACCEPT})
            if not httpx.codes.is_success(reply.status):
                raise SourceError(f"The server answered {http.describe_status(reply.status)}.")
            text = context.run.shown(document_text(reply, config.timeout))
        except Exception as error:  # whatever a link leads to costs this one call, and no more
            raise StepFailed(str(error)) from None
        part = start_of(text[given["start"] :], int(context.scope["room"] * _TEXT_SHARE))
        end = given["start"] + len(part)
        return {"url": reply.url, "next_start": end if end < len(text) else None, "text": part}
