"""One page in a browser context of its own: its requests, its calm, and what it shows."""

import asyncio
import time
from contextlib import suppress
from importlib.resources import files
from typing import Any, Self

import httpx
from playwright.async_api import Browser, CDPSession, Error, Locator, Page, Request, Response, StorageState

from vedette.net.connections import basic_login
from vedette.sources.web.download import Downloader

_WIDTH, _HEIGHT = 1280, 900
_TALLEST_PICTURE, _PICTURE_SCALE, _PICTURE_QUALITY, _PICTURE_BYTES = 3000, 0.6, 30, 60_000
_DOCUMENT = files(__package__).joinpath("document.js").read_text("utf-8")
_BRINGS_CONTENT = ("document", "script", "stylesheet", "xhr", "fetch")
_LOOK_SECONDS, _RESTLESS_SECONDS = 0.15, 4
_GLANCE = """(() => {
  const text = document.body?.innerText.trim() ?? "";
  const isLoading = !text || /^(loading|please wait)\\b.{0,30}$/im.test(text) || document.readyState !== "complete";
  const isStub = text.length < 300 && document.querySelector("meta[http-equiv=refresh i][content*=url i]") !== null;
  return [text, isLoading || isStub || document.querySelector("[aria-busy=true]") !== null];
})()"""


class Tab:
    def __init__(self, page: Page, session: CDPSession, downloader: Downloader) -> None:
        self.page, self._session, self._downloader = page, session, downloader
        self.response: Response | None = None  # that of the document
        self.wanted = downloader.home  # the address of the latest navigation
        self.faults: dict[str, str] = {}  # what became of the site's own scripts and data that did not come, by path
        self._pending: set[Request] = set()
        self._is_crashed = False

    @classmethod
    async def open(cls, browser: Browser, proxy: str, downloader: Downloader, state: StorageState | None) -> Self:
        context = await browser.new_context(
            proxy={"server": proxy, "bypass": "<-loopback>"},  # which takes away the exceptions that Chromium makes
            storage_state=state,
            viewport={"width": _WIDTH, "height": _HEIGHT},
            accept_downloads=False,
            service_workers="block",
            reduced_motion="reduce",
        )
        context.set_default_timeout(0)  # the visit has one deadline
        page = await context.new_page()
        tab = cls(page, await context.new_cdp_session(page), downloader)
        context.on("page", _close)
        page.on("request", tab._note_start)
        page.on("response", tab._note_response)
        page.on("requestfinished", lambda request: tab._pending.discard(request))
        page.on("requestfailed", tab._note_failure)
        page.on("crash", lambda _: setattr(tab, "_is_crashed", True))
        # Playwright's own routes would carry the headers along a redirect.
        tab._session.on("Fetch.requestPaused", tab._send)
        await tab._session.send("Fetch.enable", {"patterns": [{} if tab._headers else {"resourceType": "Media"}]})
        return tab

    def visible(self, selector: str) -> Locator:
        return self.page.locator(selector).filter(visible=True).first

    async def shows(self, selector: str) -> bool:
        return bool(await self.visible(selector).count())

    async def settle(self, calm_seconds: float) -> None:
        """Until content has come and the text stands still. Some pages never get there, and are read as they are."""
        start = calm_since = busy_until = time.monotonic()
        text, patience = None, self._downloader.config.timeout.total_seconds() / 3
        while (now := time.monotonic()) - start < patience:
            before = text
            try:
                text, is_loading = await self._evaluate(_GLANCE)
            except Error:  # it is on its way to another document
                if self._is_crashed or self.page.is_closed():
                    raise
                is_loading = True
            busy_until = now if self._pending else busy_until
            calm_since = now if self._pending or is_loading or text != before else calm_since
            if now - calm_since >= calm_seconds or now - busy_until >= _RESTLESS_SECONDS:
                return
            await asyncio.sleep(_LOOK_SECONDS)

    def unanswered(self) -> dict[str, str]:
        return {_path(request): "no answer yet" for request in self._pending if self._is_own_content(request)}

    async def text(self) -> str:
        return await self.page.locator(":root").inner_text()

    async def html(self) -> str:
        return str(await self._evaluate(_DOCUMENT))

    async def screenshot(self) -> str:
        """WebP in base64, of as much of the page's top as stays small."""
        height = (await self._session.send("Page.getLayoutMetrics"))["cssContentSize"]["height"]
        picture = await self._picture(height := min(height, _TALLEST_PICTURE))
        share = _PICTURE_BYTES / (len(picture) * 3 / 4)
        return picture if share >= 1 or height <= _HEIGHT else await self._picture(max(int(height * share), _HEIGHT))

    async def _picture(self, height: float) -> str:
        clip = {"x": 0, "y": 0, "width": _WIDTH, "height": height, "scale": _PICTURE_SCALE}
        asked = {"format": "webp", "quality": _PICTURE_QUALITY, "clip": clip, "captureBeyondViewport": True}
        return str((await self._session.send("Page.captureScreenshot", asked))["data"])

    async def _evaluate(self, script: str) -> Any:
        """In a world of its own, where the page's scripts have redefined nothing."""
        frame = (await self._session.send("Page.getFrameTree"))["frameTree"]["frame"]["id"]
        world = await self._session.send("Page.createIsolatedWorld", {"frameId": frame, "worldName": "reader"})
        asked = {"expression": script, "contextId": world["executionContextId"], "returnByValue": True}
        if "exceptionDetails" in (answer := await self._session.send("Runtime.evaluate", asked)):
            raise Error(answer["result"].get("description", "The page could not be read"))
        return answer["result"]["value"]

    @property
    def _headers(self) -> dict[str, str]:
        home, headers = httpx.URL(self._downloader.home), dict(self._downloader.config.headers)
        if home.userinfo:
            headers["Authorization"] = basic_login(home)
        return {name.lower(): value for name, value in headers.items()}

    async def _send(self, paused: dict[str, Any]) -> None:
        request, which = paused["request"], {"requestId": paused["requestId"]}
        with suppress(Error):
            if paused["resourceType"] == "Media":
                await self._session.send("Fetch.failRequest", which | {"errorReason": "Aborted"})
                return
            if self._is_home(request["url"]):
                headers = {name.lower(): value for name, value in request["headers"].items()} | self._headers
                which["headers"] = [{"name": name, "value": value} for name, value in headers.items()]
            await self._session.send("Fetch.continueRequest", which)

    def _is_home(self, address: str) -> bool:
        with suppress(httpx.InvalidURL):
            return self._downloader.is_home(address)
        return False

    def _is_own_content(self, request: Request) -> bool:
        is_content = request.resource_type in _BRINGS_CONTENT and not self._is_navigation(request)
        return is_content and self._is_home(request.url)

    def _is_navigation(self, request: Request) -> bool:
        return request.is_navigation_request() and request.frame == self.page.main_frame

    def _note_start(self, request: Request) -> None:
        if self._is_navigation(request):
            self.wanted = request.url
            self._pending.clear()
            self.faults.clear()
        if request.resource_type in _BRINGS_CONTENT:
            self._pending.add(request)

    def _note_response(self, response: Response) -> None:
        request, status = response.request, response.status
        if self._is_navigation(request):
            self.response = response
        elif self._is_own_content(request) and (status >= 500 or status in (401, 403, 429)):
            self.faults[_path(request)] = str(status)
        else:
            self.faults.pop(_path(request), None)
        # The request does not finish while the page leaves the body unread.
        if status >= 400 or status == 204 or "event-stream" in response.headers.get("content-type", ""):
            self._pending.discard(request)

    def _note_failure(self, request: Request) -> None:
        self._pending.discard(request)
        if self._is_own_content(request) and request.failure != "net::ERR_ABORTED":
            self.faults[_path(request)] = request.failure or "failed"


def _path(request: Request) -> str:
    return "/" + request.url.partition("?")[0].split("/", 3)[-1]


async def _close(popup: Page) -> None:
    with suppress(Error):
        await popup.close()
