"""The `apprise` destination: any one service that the Apprise library reaches."""

import inspect
import logging
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

import apprise
from apprise.conversion import convert_between

from vedette.core.secrets import Secrets
from vedette.core.text import one_line
from vedette.destinations.apprise.settings import AppriseConfig
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.markup import ZERO_WIDTH_SPACE, Markup, fit
from vedette.destinations.message import Message, message_of
from vedette.net import proxies
from vedette.net.probes import connection_obstacle, port_obstacle

_LONGEST_BODY = 4000
_UNUSABLE = (
    "Apprise cannot use `url:`. Compare it with the service's page in Apprise's manual, "
    "and install any package that the service needs."
)
# The service's own markup is unknown, so what is live in any of them is broken up: @name, &lt; and [label](address).
_JOINTS = re.compile(r"(?<=@)(?=\S)|(?<=&)(?=#?\w+;)|(?<=\])(?=[(\[:])")
_TAG_START = re.compile(r"<(?=[!@#/A-Za-z])")
_convert: Callable[[str, str, str], str] = convert_between

# Its warnings quote parts of the URL. They are read from each result, and redacted.
logging.getLogger("apprise").propagate = False


class AppriseDestination(Destination[AppriseConfig]):
    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        if (service := self._service()) is None:
            return Delivery(Outcome.REFUSED, _UNUSABLE)
        if obstacle := self._obstacle(service):
            return Delivery(Outcome.NOT_SENT, obstacle)
        title, body, written_in = _written_for(service, message_of(payload, attempt))
        proxies.leave_names_to_socks()
        sender = apprise.Apprise()
        sender.add(service)
        result = sender.notify(body, title, body_format=written_in, timeout=self.config.timeout.total_seconds())
        if result:
            return Delivery(Outcome.SENT, f"Apprise sent it to {service.service_name}.")
        # Apprise reports a refusal, a lost reply and a failure for one of several recipients all alike.
        said = one_line(self._redact(" ".join(entry.message for entry in result.logs())), 300)
        return Delivery(Outcome.UNKNOWN, f"Apprise could not confirm the message. {said}".strip())

    def holds(self, message: Message) -> bool:
        if (service := self._service()) is None:
            return True
        _, markup, room, _ = _layout(service, message)
        return markup.holds(message, room)

    def probe(self) -> str | None:
        service = self._service()
        return _UNUSABLE if service is None else self._obstacle(service)

    def _service(self) -> Any:
        asset = apprise.AppriseAsset(http_redirects=False, service_timeout=self.config.timeout.total_seconds())
        service = apprise.Apprise.instantiate(self.config.url, asset=asset)
        if service is not None:
            # Whatever the URL asks for: a blind retry or a split can double a message, and `optional` hides a failure.
            service.retry, service.optional, service.overflow_mode = 0, False, apprise.OverflowMode.TRUNCATE
            service.socket_read_timeout = self.config.timeout.total_seconds()
        return service

    def _obstacle(self, service: Any) -> str | None:
        """Only a URL with a port surely names a server. In others the "host" may be a token, which no DNS may see."""
        if not service.port or f"{service.host}:{service.port}".lower() not in self.config.url.lower():
            return None
        if hasattr(inspect.getmodule(service), "requests"):  # it speaks HTTP, and so takes a proxy
            return connection_obstacle(f"{'https' if service.secure else 'http'}://{service.host}:{service.port}")
        host = getattr(service, "smtp_host", None) or service.host
        return port_obstacle(host.strip("[]"), service.port)

    def _redact(self, text: str) -> str:
        """Any part of the URL may be the secret one."""
        secrets = Secrets()
        for part in re.split("[/:@?&=,#]", self.config.url.partition("://")[2]):
            secrets.add(part)
            secrets.add(unquote(part))
        return secrets.redact(text)


def _written_for(service: Any, message: Message) -> tuple[str, str, str]:
    """A title, a body and their format, so short that Apprise need not cut them, since it would cut the link off."""
    title, markup, room, written_in = _layout(service, message)
    body = markup.body(message, room)
    return title, one_line(body) if service.body_max_line_count else body, written_in


def _layout(service: Any, message: Message) -> tuple[str, Markup, int, str]:
    """The title, how the body is written, the room for it, and their format."""
    dialect = service.resolve_format("text")
    # Left to turn text into Markdown, Apprise would put backslashes in the link too.
    written_in = "markdown" if dialect == "markdown" else "text"

    def escape(text: str) -> str:
        return _convert("text", written_in, _defuse(text))

    def size(text: str) -> int:
        return len(_convert(written_in, dialect, text).encode())  # some services count bytes

    room = min(service.body_maxlen, _LONGEST_BODY)
    has_title = service.title_maxlen > 0
    title = fit(message.subject, min(service.title_maxlen or room, room // 3), _defuse if has_title else escape, size)
    markup = Markup(text=escape, link=lambda url: url.replace("@", "%40"), diff=escape, size=size)
    # Many services count the title as part of the body, or have it put there.
    return title, markup, room - size(f"<b>{title}</b>\r\n"), written_in


def _defuse(text: str) -> str:
    return _JOINTS.sub(ZERO_WIDTH_SPACE, _TAG_START.sub("‹", text))
