"""The requests of one poll: their credentials, parameters and time of last change, and the JSON that they get."""

import copy
import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path
from time import sleep
from typing import Any
from urllib.parse import quote, quote_plus
from zoneinfo import ZoneInfo

import httpx

from vedette.core.secrets import SHORTEST_SECRET, Secrets
from vedette.core.text import one_line
from vedette.net import http
from vedette.sources.base import SourceError
from vedette.sources.rest.settings import SINCE, RestConfig
from vedette.sources.waits import note_rate_limit
from vedette.sources.web.download import Download, Downloader, raise_for_login
from vedette.sources.web.snapshots import saved_reply

_LONG_AGO = datetime(1970, 1, 2, tzinfo=UTC)  # it is after the epoch in every zone
_LONGEST_CLOCK_CHANGE = timedelta(hours=2)
_BAD_REQUEST = (400, 422)
_LONGEST_WAIT = 60  # seconds
_MOST_WAITS = 2  # for one page
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    url: httpx.URL
    body: dict[str, Any] | None

    def with_param(self, name: str, value: Any) -> "Request":
        """In the body if there is one, where a dot in the name leads into an object."""
        if self.body is None:
            return replace(self, url=self.url.copy_set_param(name, value))
        body = place = copy.deepcopy(self.body)
        *parents, last = name.split(".")
        for parent in parents:
            place = place.setdefault(parent, {})
        place[last] = value
        return replace(self, body=body)


class Api:
    def __init__(
        self,
        config: RestConfig,
        address: str,
        zone: ZoneInfo,
        secrets: Secrets,
        now: datetime,
        snapshot: Sequence[Path] = (),
    ) -> None:
        self.snapshot = snapshot
        self.config, self._zone, self._secrets, self._now = config, zone, secrets, now
        headers, params = (config.auth.headers, config.auth.params) if config.auth else ({}, {})
        self.downloader = Downloader(address, config, headers, query_credentials=params)

    def first_request(self, since: datetime | None) -> Request:
        url = httpx.URL(self.downloader.home)
        params = self._filled(self.config.params, since)
        return Request(url.copy_merge_params(params) if params else url, self._filled(self.config.body, since))

    def send(self, request: Request) -> Download:
        if self.snapshot:
            return saved_reply(self.snapshot[0], self.downloader.home)
        method = "GET" if request.body is None else "POST"
        reply = self.downloader.send(method, str(request.url), {"Accept": "application/json"}, request.body)
        raise_for_login(reply)
        return reply

    def send_patiently(self, request: Request) -> Download:
        """Waits out a short rate limit, which a listing that started over would only meet again."""
        for _ in range(_MOST_WAITS):
            reply = self.send(request)
            asked = reply.headers.get("retry-after") if reply.status == httpx.codes.TOO_MANY_REQUESTS else None
            until = http.retry_after(asked, self._now)
            if until is None or (seconds := (until - self._now).total_seconds()) > _LONGEST_WAIT:
                return reply
            log.info("The API answered 429; going on in %gs", seconds)
            note_rate_limit()
            sleep(seconds)
        return self.send(request)

    def data_of(self, reply: Download) -> Any:
        if reply.status in _BAD_REQUEST:
            said = one_line(self._secrets.redact(reply.body.decode(errors="replace")), 300)
            raise SourceError(f"The server answered {reply.status}: {said} Check `params:`, `body:` and `paging:`.")
        if reply.status != httpx.codes.PARTIAL_CONTENT:  # which is how some APIs answer with one page of several
            reply.raise_for_status(self._now)
        # A key in the query comes back in the API's own links, which are stored.
        body = reply.body
        for key in self.downloader.query_credentials.values():
            for spelling in (key, quote(key), quote_plus(key)) if len(key) >= SHORTEST_SECRET else ():
                body = body.replace(spelling.encode(), b"***")
        return replace(reply, body=body).json()

    def _filled(self, value: Any, since: datetime | None) -> Any:
        """With no `since`, a key that holds only the placeholder is left out."""
        if isinstance(value, dict):
            return {name: self._filled(each, since) for name, each in value.items() if since or each != SINCE}
        if isinstance(value, list):
            return [self._filled(each, since) for each in value]
        if isinstance(value, str) and SINCE in value:
            written = self._written(since or _LONG_AGO)
            return written if value == SINCE else value.replace(SINCE, str(written))
        return value

    def _written(self, moment: datetime) -> str | int:
        match self.config.since_format:
            case "iso":
                return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
            case "unix":
                return int(moment.timestamp())
            case "unix_ms":
                return int(moment.timestamp() * 1000)
        # When clocks go back, an hour comes twice, and the server might take the later one.
        times = (moment, moment + _LONGEST_CLOCK_CHANGE)
        offset = min(each.astimezone(self._zone).utcoffset() or timedelta() for each in times)
        return moment.astimezone(timezone(offset)).strftime(self.config.since_format)
