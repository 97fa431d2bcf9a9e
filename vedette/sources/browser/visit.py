"""One visit to a page: loading it, taking the steps and reading it, all within the source's `timeout`."""

import asyncio
import re
from dataclasses import dataclass
from datetime import datetime
from urllib.parse import urlsplit

import httpx
from playwright.async_api import Browser, Error

from vedette.config.values import without_credentials
from vedette.core.text import digest, one_line
from vedette.sources.base import SourceDenied, SourceError
from vedette.sources.browser.memory import Login
from vedette.sources.browser.notices import says_logged_out, says_refused
from vedette.sources.browser.proxy import GuardedProxy, place_of
from vedette.sources.browser.settings import BrowserStep
from vedette.sources.browser.tab import Tab
from vedette.sources.page.settings import PageConfig
from vedette.sources.web.documents import parse_html
from vedette.sources.web.download import Download, Downloader

_PASSWORD = "input[type=password]"
_CALM_AFTER_A_STEP, _CALM_AT_THE_END = 0.3, 0.9
_OPENING_SECONDS = 30
_REFUSED = "The site did not accept the login. Check the user and the password in `steps:`."


class NotAPage(Exception):
    """The address gives a PDF, JSON or the like."""


class LoginLapsed(Exception):
    """A visit with the kept login did not get where the steps once did."""


@dataclass(frozen=True)
class Seen:
    url: str
    html: str
    screenshot: str
    passwords: list[str]
    login: Login | None
    faults: dict[str, str]
    refusals: list[str]


def typed_digest(config: PageConfig) -> str:
    return digest([step.model_dump() for step in config.steps])


class Visit:
    """With a `login`, it leaves out the steps that made it. Without, it starts with no cookies and takes them all."""

    def __init__(self, address: str, config: PageConfig, now: datetime, login: Login | None) -> None:
        self._address, self._config, self._now = without_credentials(address), config, now
        self._downloader = Downloader(address, config)
        self._proxy = GuardedProxy(httpx.URL(address), config)
        self._kept = self._login = login
        self._step: str | None = None  # the one under way
        self._form: tuple[str, str] | None = None  # the page and field of a password that is not accepted yet
        self._passwords = list(login.passwords) if login else []  # by the index of their steps
        self._tab: Tab

    async def run(self, browser: Browser) -> Seen:
        seconds = self._config.timeout.total_seconds()
        try:
            async with self._proxy.listening() as proxy, asyncio.timeout(_OPENING_SECONDS) as deadline:
                self._tab = await Tab.open(browser, proxy, self._downloader, self._kept.state if self._kept else None)
                deadline.reschedule(asyncio.get_running_loop().time() + seconds)
                await self._arrive()
                await self._take_steps()
                return await self._read()
        except TimeoutError:
            if self._step:
                raise self._failed_step(f"the page was not ready for it within {seconds:g}s") from None
            raise SourceError(f"The page was not ready within {seconds:g}s. Raise `timeout:` if it is slow.") from None
        except Error as error:
            cause = one_line(re.sub(r"^\w+\.\w+: | at http\S+", "", error.message.partition("\n")[0]), 200)
            if "Download is starting" in cause:
                raise NotAPage from None
            raise self._failed_step(cause) if self._step else self._failed_load(cause) from None

    async def _arrive(self) -> None:
        kept, tab = self._kept, self._tab
        start = kept.landings.get(self._address, self._address) if kept else self._address
        await self._go_to(start)
        if kept and self._address in kept.landings and not _is_same_page(tab.page.url, start):
            raise LoginLapsed
        await self._raise_for_lapse()

    async def _raise_for_lapse(self) -> None:
        if not self._kept:
            return
        tab = self._tab
        says_so = "401" in tab.faults.values() or says_logged_out(await tab.text())
        if says_so or any([await tab.shows(selector) for selector in self._kept.signs]):
            raise LoginLapsed

    async def _go_to(self, address: str) -> None:
        response = await self._tab.page.goto(address, wait_until="domcontentloaded")
        if response and response.ok and "html" not in response.headers.get("content-type", "html").lower():
            raise NotAPage
        await self._tab.settle(_CALM_AFTER_A_STEP if self._config.steps else _CALM_AT_THE_END)
        # Many a site answers 401 with the form that the steps fill in.
        if self._kept or self._login or not (self._config.steps and await self._tab.shows(_PASSWORD)):
            self._raise_for_status()

    async def _take_steps(self) -> None:
        steps, tab = self._config.steps, self._tab
        was_sent_away = not _is_same_page(tab.page.url, self._address)
        for index in range(self._kept.steps if self._kept else 0, len(steps)):
            self._step = f"Step {index + 1} (`{steps[index].label}`)"
            await self._take(index, steps[index])
            if self._form and not steps[index].fill and not await tab.shows(self._form[1]):
                await self._note_login(index, was_sent_away=was_sent_away)
        self._step = None
        if steps:
            await tab.settle(_CALM_AT_THE_END)
        if self._form and not await tab.shows(self._form[1]):
            await self._note_login(len(steps) - 1, was_sent_away=was_sent_away)

    async def _take(self, index: int, step: BrowserStep) -> None:
        target = self._tab.visible(step.selector)
        await target.wait_for()
        if step.click:
            await target.click()
        elif step.fill and (kind := await target.evaluate("field => field.type")) == "select-one":
            await target.select_option(step.fill.text)
        elif step.fill:
            if kind == "password":
                self._refuse_stranger()
                self._passwords.append(index)
                self._form = (self._tab.page.url, step.selector)
            await target.fill(step.fill.text)
        if step.click or self._form:
            await self._tab.settle(_CALM_AFTER_A_STEP)

    def _refuse_stranger(self) -> None:
        """A page can send the browser anywhere, and the password must not follow."""
        url = httpx.URL(self._tab.page.url)
        if not self._downloader.is_home(url) and url.host not in self._config.login_hosts:
            raise SourceError(
                f"{self._step} would type a password at {url.netloc.decode()}, which is not the page's own address. "
                f"If its login is there, add `login_hosts: [{url.host}]`."
            )

    async def _note_login(self, index: int, *, was_sent_away: bool) -> None:
        assert self._form
        field, self._form, landing = self._form[1], None, self._tab.page.url
        self._raise_for_status()
        taken = max((n for n, step in enumerate(self._config.steps[: index + 1], 1) if not step.wait_for), default=0)
        self._login = Login(typed=typed_digest(self._config), steps=taken, passwords=self._passwords, state=None)
        if was_sent_away and not _is_same_page(landing, self._address):  # to a start page, not to the watched one
            await self._go_to(self._address)
        if await self._tab.shows(field) or says_refused(await self._tab.text()):
            raise SourceDenied(_REFUSED)
        self._login.landings[self._address] = self._tab.page.url
        used = [step.selector for step in self._config.steps[:taken] if not step.wait_for]
        self._login.signs = [selector for selector in used if not await self._tab.shows(selector)]

    async def _read(self) -> Seen:
        tab, login = self._tab, self._login
        if self._form:
            raise SourceDenied(_REFUSED)
        self._raise_for_status()
        await self._raise_for_lapse()
        if not login and not _is_same_page(tab.page.url, self._address) and await tab.shows(_PASSWORD):
            raise SourceError("A login page came in its place. Log in with `steps:`, or renew what `headers:` holds.")
        html = await tab.html()
        if len(html) > self._config.max_size or self._proxy.bytes_left < 0:
            raise self._too_large()
        watched = self._config.select or self._config.items
        if self._kept and watched and parse_html(html).css_first(watched) is None:
            raise LoginLapsed
        faults, screenshot = tab.faults | tab.unanswered(), await tab.screenshot()
        if login:
            login = login.model_copy(update={"state": await tab.page.context.storage_state(indexed_db=True)})
        fills = [(index, step.fill) for index, step in enumerate(self._config.steps) if step.fill]
        passwords = [fill.text for index, fill in fills if index in self._passwords or fill.looks_secret]
        return Seen(tab.page.url, html, screenshot, passwords, login, faults, [*self._proxy.refused.values()])

    def _raise_for_status(self) -> None:
        response = self._tab.response
        if response is None or not self._tab.page.url.startswith(("http://", "https://")):
            raise self._failed_load("the page led to one that did not load")
        if self._kept and response.status in range(400, 500) and response.status != httpx.codes.TOO_MANY_REQUESTS:
            raise LoginLapsed
        headers = httpx.Headers({name.encode(): value.encode() for name, value in response.headers.items()})
        has_credentials = bool(self._passwords) or any(self._config.secret_values())
        Download(response.status, "", headers, b"", None, None, False, has_credentials).raise_for_status(self._now)

    def _failed_step(self, cause: str) -> Exception:
        if self._kept:
            return LoginLapsed()
        remedy = "The login may have been refused." if self._form else "Check its selector, or raise `timeout:`."
        return SourceError(" ".join([f"{self._step} failed: {cause}. {remedy}", *self._proxy.refused.values()][:2]))

    def _failed_load(self, cause: str) -> SourceError:
        if self._proxy.bytes_left < 0:
            return self._too_large()
        place = place_of(httpx.URL(self._tab.wanted if hasattr(self, "_tab") else self._address))
        known = self._proxy.refused.get(place) or self._proxy.failed.get(place)
        remedy = (
            "Add its authority to Chromium's certificates." if "CERT_AUTHORITY" in cause else "It will be tried again."
        )
        return SourceError(known or f"The browser could not load the page ({cause}). {remedy}")

    def _too_large(self) -> SourceError:
        return SourceError(f"The page is over the limit of {self._config.max_size:,} bytes. Raise `max_size:`.")


def _is_same_page(one: str, other: str) -> bool:
    first, second = urlsplit(one), urlsplit(other)
    return (first.hostname, first.path.rstrip("/")) == (second.hostname, second.path.rstrip("/"))
