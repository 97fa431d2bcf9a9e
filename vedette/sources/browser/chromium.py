"""The browsers of this process, which are kept between polls and driven from one thread.

Playwright's driver ends when its pipe from this process closes, and Chromium when its pipe from the driver does. So
even a SIGKILL leaves neither behind.
"""

import asyncio
import atexit
import functools
import logging
import os
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from queue import LifoQueue
from typing import TypeVar

import psutil
from playwright.async_api import Browser, Error, Playwright, async_playwright

from vedette.core.text import one_line
from vedette.sources.base import SourceError
from vedette.sources.browser.settings import BROWSERS

log = logging.getLogger(__name__)
Result = TypeVar("Result")
MOST_MEMORY = 1_500_000_000
_MOST_VISITS, _IDLE_SECONDS, _START_SECONDS, _CLOSE_SECONDS = 100, 60, 60, 5
# Chromium heeds one such list, so this one repeats what matters of Playwright's.
_FEATURES_OFF = (
    # They call Google or search the local network.
    *("AutofillServerCommunication", "NetworkTimeServiceQuerying", "OptimizationHints", "AimEnabled", "Translate"),
    *("PreconnectToSearch", "LensOverlay", "MediaRouter"),
    # They prepare windows that nobody opens, at nearly the cost of the visit itself.
    *("SpareRendererForSitePerProcess", "PreloadTopChromeWebUI", "InitialWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup"),
    # They get in the way of a driver.
    *("HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "PaintHolding", "DestroyProfileOnBrowserClose"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "AvoidCorsURLLoaderRestartOnRedirect", "ThirdPartyStoragePartitioning"),
)
_FLAGS = (
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings"),
    *("--disable-domain-reliability", "--disable-breakpad", "--disable-gpu", "--autoplay-policy=user-gesture-required"),
    f"--disable-features={','.join(_FEATURES_OFF)}",
    # Nothing may go round a visit's proxy: no UDP, no look-up of a name, and no request outside a visit.
    *("--disable-quic", "--webrtc-ip-handling-policy=disable_non_proxied_udp"),
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--proxy-server=http://nowhere.invalid",
)
# The rest of the environment holds the config's secrets.
_VARIABLES = ("PATH", "HOME", "USER", "TMPDIR", "LANG", "LC_", "TZ", "XDG_", "FONTCONFIG_", "LD_LIBRARY_PATH")
_starting = threading.Lock()


class _Chromium:
    def __init__(self) -> None:
        self._driver: Playwright | None = None
        self._browser: Browser | None = None
        self._process: psutil.Process | None = None
        self._program, self._visits = "", 0
        self._turn = asyncio.Lock()
        self._idling: asyncio.Task[None] | None = None

    async def run(self, program: str, visit: Callable[[Browser], Awaitable[Result]]) -> Result:
        async with self._turn:
            if self._idling:
                self._idling.cancel()
            if self._browser and (program != self._program or self._visits >= _MOST_VISITS or not self._is_alive()):
                await self.close()
            browser = self._browser or await self._start(program)
            self._visits += 1
            try:
                return await self._watched(asyncio.ensure_future(visit(browser)))
            finally:
                await self._clear(browser)
                self._idling = asyncio.create_task(self._close_when_idle())

    async def close(self) -> None:
        browser, driver, processes = self._browser, self._driver, self._processes()
        self._browser = self._driver = self._process = None
        if browser:
            await _briefly(browser.close())
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        if driver:
            await _briefly(driver.stop())

    async def _start(self, program: str) -> Browser:
        try:
            async with asyncio.timeout(_START_SECONDS):
                self._driver = await async_playwright().start()
                self._browser = browser = await self._driver.chromium.launch(
                    executable_path=program,
                    args=_FLAGS,
                    env={name: value for name, value in os.environ.items() if name.startswith(_VARIABLES)},
                    chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
                    handle_sigint=False,
                )
                found = await (await browser.new_browser_cdp_session()).send("SystemInfo.getProcessInfo")
        except (Error, TimeoutError) as error:
            await self.close()
            raise SourceError(_why_not_started(program, str(error))) from None
        self._process = psutil.Process(next(each["id"] for each in found["processInfo"] if each["type"] == "browser"))
        self._program, self._visits = program, 0
        return browser

    async def _watched(self, visit: asyncio.Future[Result]) -> Result:
        try:
            while not (await asyncio.wait([visit], timeout=0.5))[0]:
                if not self._is_alive():
                    raise SourceError("The browser died. The next poll starts another.")
                if self._memory() > MOST_MEMORY:
                    raise SourceError(f"The page took over {MOST_MEMORY / 1e9:g} GB of memory. Watch a lighter one.")
            return visit.result()
        finally:
            visit.cancel()

    async def _clear(self, browser: Browser) -> None:
        is_clear = self._is_alive() and all([await _briefly(context.close()) for context in browser.contexts])
        if not is_clear or self._memory() > MOST_MEMORY / 2:
            await self.close()

    async def _close_when_idle(self) -> None:
        await asyncio.sleep(_IDLE_SECONDS)
        async with self._turn:
            await self.close()

    def _is_alive(self) -> bool:
        with suppress(psutil.Error):
            if self._browser and self._browser.is_connected() and self._process:
                return bool(self._process.status() != psutil.STATUS_ZOMBIE)
        return False

    def _processes(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self._process, *self._process.children(recursive=True)] if self._process else []
        return []

    def _memory(self) -> int:
        total = 0
        for process in self._processes():
            with suppress(psutil.Error):
                used = process.memory_info()
                total += used.rss - getattr(used, "shared", 0)
        return total


def in_browser(program: str, visit: Callable[[Browser], Awaitable[Result]]) -> Result:
    """Waits for a free browser. The contexts that `visit` opens are closed after it."""
    with _starting:
        loop, free = _pool()
    chromium = free.get()
    try:
        return asyncio.run_coroutine_threadsafe(chromium.run(program, visit), loop).result()
    finally:
        free.put(chromium)


def close_browsers() -> None:
    loop, free = _pool()
    for chromium in list(free.queue):
        asyncio.run_coroutine_threadsafe(chromium.close(), loop).result()


@functools.cache
def _pool() -> tuple[asyncio.AbstractEventLoop, LifoQueue[_Chromium]]:
    loop = asyncio.new_event_loop()
    # Calls that were under way when a browser died fail too, and the poll has said so already.
    loop.set_exception_handler(lambda _, fault: log.debug("%s", fault["message"]))
    threading.Thread(target=loop.run_forever, name="browsers", daemon=True).start()
    free: LifoQueue[_Chromium] = LifoQueue()  # so the second starts only when the first is busy
    for _ in range(BROWSERS):
        free.put(_Chromium())
    atexit.register(close_browsers)
    return loop, free


async def _briefly(closing: Awaitable[None]) -> bool:
    try:
        await asyncio.wait_for(closing, _CLOSE_SECONDS)
    except Exception:  # a dead driver raises the base class
        return False
    return True


def _why_not_started(program: str, said: str) -> str:
    if "sandboxing failed" in said or "No usable sandbox" in said:
        return (
            f"`{program}` could not set up its sandbox, without which Vedette runs no page's scripts. "
            "Install `chromium-sandbox`, or allow user namespaces, also in a container."
        )
    cause = one_line(said.partition("\n")[0], 200) or f"no answer within {_START_SECONDS}s"
    return f"`{program}` did not start ({cause}). Check that it is Chromium or Chrome, and that it runs."
