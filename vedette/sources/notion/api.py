"""Requests to Notion's API, and what its errors mean."""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta
from time import monotonic, sleep
from typing import Any
from urllib.parse import urlencode

from vedette.core.text import one_line
from vedette.net import http
from vedette.sources.base import SourceBusy, SourceDenied, SourceError
from vedette.sources.notion.settings import NotionConfig
from vedette.sources.waits import note_rate_limit
from vedette.sources.web.download import Download, Downloader

log = logging.getLogger(__name__)

Json = dict[str, Any]
VERSION = "2026-03-11"
PAGE_SIZE = 100
_BUSY = (429, 529)
_PASSING = (409, 500, 502, 503, 504)
_PAUSES = (0.5, 2.0)  # seconds before the second and the third try
_LONGEST_WAIT = 60  # seconds, the span of a connection's budget of requests


class NotionRefusal(SourceError):
    """Notion will not do this one thing, and asking again would not help."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message)
        self.code = code


class NotionApi:
    def __init__(self, config: NotionConfig, now: datetime) -> None:
        self._base = config.base_url.rstrip("/").removesuffix("/v1") + "/v1"
        self._downloader = Downloader(self._base, config, {"Authorization": f"Bearer {config.token}"})
        self._began, self._began_ticks = now, monotonic()
        self._is_under_way = False

    def send(self, method: str, path: str, body: Json | None = None) -> Json:
        """One try. A write gets no more, since it can be saved and still answer 503."""
        return self._content(self._request(method, path, body))

    def read(self, path: str, query: Json | None = None) -> Json:
        """A GET, or the POST of a query, tried again after a passing failure."""
        method = "GET" if query is None else "POST"
        for usual_pause in _PAUSES:
            reply = self._request(method, path, query)
            if (pause := self._pause_after(reply, usual_pause)) is None:
                return self._content(reply)
            log.info("Notion answered %s; trying again in %gs", reply.status, pause)
            if reply.status in _BUSY:
                note_rate_limit()
            sleep(pause)
        return self.send(method, path, query)

    def batches(self, path: str, query: Json | None = None) -> Iterator[Json]:
        """Each reply of a paged list."""
        paging: Json = {"page_size": PAGE_SIZE}
        followed = set()
        while True:
            reply = self.read(f"{path}?{urlencode(paging)}") if query is None else self.read(path, query | paging)
            cursor = reply.get("next_cursor")
            is_stuck = reply.get("has_more") and (not cursor or cursor in followed)
            if is_stuck or not isinstance(reply.get("results"), list):
                raise SourceError("Notion sent a list that cannot be followed to its end. It will be tried again.")
            yield reply
            if not reply.get("has_more"):
                return
            followed.add(cursor)
            paging["start_cursor"] = cursor

    def results(self, path: str) -> Iterator[Json]:
        return (result for reply in self.batches(path) for result in reply["results"])

    def page(self, page_id: str) -> Json | None:
        """None if the page is gone for good or not shared; Notion does not say which."""
        try:
            return self.read(f"pages/{page_id}")
        except NotionRefusal as refusal:
            if refusal.code == "object_not_found":
                return None
            raise

    def _request(self, method: str, path: str, body: Json | None) -> Download:
        return self._downloader.send(method, f"{self._base}/{path}", {"Notion-Version": VERSION}, body)

    def _pause_after(self, reply: Download, usual: float) -> float | None:
        until = http.retry_after(reply.headers.get("retry-after"), self._began)
        if until is None:
            return usual if reply.status in _PASSING else None
        # A long listing uses up the budget by itself, and would do so again if it started over.
        seconds = (until - self._began).total_seconds()
        return seconds if self._is_under_way and reply.status >= 400 and seconds <= _LONGEST_WAIT else None

    def _content(self, reply: Download) -> Json:
        if reply.status != 200:
            raise _failure(reply, self._began + timedelta(seconds=monotonic() - self._began_ticks))
        content = reply.json()
        if not isinstance(content, dict) or "object" not in content:
            raise SourceError("The response is not one of Notion's. Check `base_url:`.")
        self._is_under_way = True
        return content


def _failure(reply: Download, now: datetime) -> SourceError:
    error = _error_body(reply)
    code, words = str(error.get("code", "")), one_line(str(error.get("message", "")), 400).rstrip(".")
    answer = f"Notion answered {f'{reply.status} {code}: {words}' if code else http.describe_status(reply.status)}."
    retry_after = http.retry_after(reply.headers.get("retry-after"), now)
    if (error.get("additional_data") or {}).get("rate_limit_reason") == "public_api_request_blocked":
        return SourceBusy(f"{answer} It blocks this connection, and waiting will not help. Ask Notion.", retry_after)
    if reply.status in _BUSY or retry_after:
        return SourceBusy(f"{answer} The host rests, and polling then resumes by itself.", retry_after)
    if reply.status in (401, 403):
        return SourceDenied(f"{answer} Check the credentials in `token:`, and that they may read content.")
    if reply.status >= 500 or reply.status in _PASSING:
        return SourceError(f"{answer} It will be tried again.")
    remedies = {
        "object_not_found": "Check the id, and add the integration under the database's Connections in Notion. "
        "A database's id goes in `database:` and a data source's in `data_source:`.",
        "validation_error": "Check the id and `filter:`.",
    }
    return NotionRefusal(f"{answer} {remedies.get(code, 'Check `base_url:`.')}", code)


def _error_body(reply: Download) -> Json:
    try:
        content = reply.json()
    except SourceError:  # a gateway's error page
        return {}
    return content if isinstance(content, dict) else {}
