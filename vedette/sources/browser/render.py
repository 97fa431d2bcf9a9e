"""Gives a rendered page as a download, which is then read like any other."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, cast

from vedette.config.values import host_of, without_credentials
from vedette.core.secrets import Secrets
from vedette.core.text import digest, one_line
from vedette.sources.base import Fetch, SourceError
from vedette.sources.browser.memory import Login, Memory, memory_path, recall, remember
from vedette.sources.browser.program import find_browser
from vedette.sources.page.settings import PageConfig
from vedette.sources.web.download import Download
from vedette.sources.web.reuse import replies_in_use

if TYPE_CHECKING:
    from vedette.sources.browser.visit import Seen

_POLLS_THAT_A_FAULT_FAILS = 3
_SHORTEST_TOKEN = 16
_OF_A_TOKEN = re.compile("sess|sid|token|auth|jwt", re.IGNORECASE)


@dataclass(frozen=True)
class Rendered:
    reply: Download
    screenshot: str | None  # WebP in base64


def render(address: str, config: PageConfig, fetch: Fetch, state_folder: Path, secrets: Secrets) -> Rendered | None:
    """None if the address gives something that has no scripts to run, such as a PDF."""
    path = memory_path(state_folder, host_of(address), config.rendering(secrets))
    if (seen := _visit_once(address, config, fetch, path)) is None:
        return None
    memory = recall(path)
    if seen.login and memory.login and memory.login.typed == seen.login.typed:
        seen.login.landings = memory.login.landings | seen.login.landings
    memory.login = seen.login
    try:
        _weigh_faults(seen, memory, digest(address)[:16], fetch)
    finally:
        remember(path, memory)
    for refusal in seen.refusals:
        fetch.warnings.add(f"A request of the page was refused. {refusal}")

    passwords = _secrets(seen.passwords)
    hidden = _secrets([*seen.passwords, *_tokens(seen.login)])
    # The byte-order mark outranks the page's own charset and the source's `encoding`.
    body, headers = hidden.redact(seen.html).encode("utf-8-sig"), {"content-type": "text/html"}
    reply = Download(200, hidden.redact(without_credentials(seen.url)), headers, body, "utf-8", None, False)
    return Rendered(reply, seen.screenshot if passwords.redact(seen.html) == seen.html else None)


def _visit_once(address: str, config: PageConfig, fetch: Fetch, path: Path) -> "Seen | None":
    if (replies := replies_in_use()) is None:
        return _visit(address, config, fetch, path)
    key = (address, repr(config.model_dump(exclude={"render", "every"})))
    if kept := replies.get(key):
        return cast("Seen", kept)
    seen = _visit(address, config, fetch, path)
    if seen and not seen.faults:  # only another visit can show whether a fault lasts
        replies.keep(key, seen, len(seen.html))
    return seen


def _visit(address: str, config: PageConfig, fetch: Fetch, path: Path) -> "Seen | None":
    program = find_browser(config.browser)
    from vedette.sources.browser.chromium import in_browser
    from vedette.sources.browser.visit import LoginLapsed, NotAPage, Visit, typed_digest

    memory, lapse = recall(path), ""
    if memory.login and memory.login.typed == typed_digest(config):
        try:
            return in_browser(program, Visit(address, config, fetch.now, memory.login).run)
        except (LoginLapsed, NotAPage):
            lapse = "The login has expired, and logging in again failed. "
            remember(path, memory.model_copy(update={"login": None}))
    try:
        return in_browser(program, Visit(address, config, fetch.now, None).run)
    except NotAPage:
        if config.steps:
            raise SourceError("The response is not a web page, so it has no use for `steps:`. Remove them.") from None
        return None
    except SourceError as error:
        typed = _secrets([step.fill.text for step in config.steps if step.fill])
        error.args = (lapse + typed.redact_error(str(error)),)
        raise


def _weigh_faults(seen: "Seen", memory: Memory, key: str, fetch: Fetch) -> None:
    """A page whose data did not come shows an error or a gap, which is no change. Some requests always fail, though."""
    before = memory.faults.pop(key, {})
    if not seen.faults:
        return
    is_first = not (fetch.cursor or fetch.earlier)
    memory.faults[key] = counts = {
        digest(path)[:16]: before.get(digest(path)[:16], _POLLS_THAT_A_FAULT_FAILS * is_first) + 1
        for path in seen.faults
    }
    for path, cause in seen.faults.items():
        fault = f"The page could not load `{one_line(path, 100)}` ({cause})."
        if counts[digest(path)[:16]] <= _POLLS_THAT_A_FAULT_FAILS:
            raise SourceError(f"{fault} It will be tried again, and read without that if it lasts.")
        fetch.warnings.add(f"{fault} It was read without that.")


def _tokens(login: Login | None) -> list[str]:
    """What a page may repeat of its session."""
    if login is None:
        return []
    stored = [*login.state["cookies"], *(each for origin in login.state["origins"] for each in origin["localStorage"])]
    values = (each["value"] for each in stored if each.get("httpOnly") or _OF_A_TOKEN.search(each["name"]))
    return [value for value in values if len(value) >= _SHORTEST_TOKEN]


def _secrets(values: list[str]) -> Secrets:
    secrets = Secrets()
    for value in values:
        secrets.add(value)
    return secrets
