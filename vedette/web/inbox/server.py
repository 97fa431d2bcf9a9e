"""Serves the inbox from a thread."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address

from vedette.config.load import ConfigFile
from vedette.config.values import is_loopback
from vedette.core.clock import Clock, system_clock
from vedette.core.errors import UsageError
from vedette.web.inbox.app import inbox_app
from vedette.web.inbox.guard import NEEDS_TOKENS, lacks_tokens
from vedette.web.inbox.settings import DEFAULT_PORT, address_note
from vedette.web.inbox.state import Inbox
from vedette.web.server import Listener


@contextmanager
def serving_inbox(
    file: ConfigFile, host: str | None, port: int | None, dagster_url: str | None = None, clock: Clock = system_clock
) -> Iterator[str]:
    """Gives its address. `host` and `port` overrule the config, which must be in force."""
    config = file.config.inbox
    host = host or config.host
    if lacks_tokens(config, is_exposed=not is_loopback(host)):
        raise UsageError(NEEDS_TOKENS)
    listener = _listen(host, config.port if port is None else port)
    bound, port = listener.socket.getsockname()[:2]
    url = f"http://localhost:{port}" if ip_address(bound).is_unspecified else listener.url
    address_note(file.state_folder).write_text(url)
    with closing(Inbox(file, clock, is_exposed=not is_loopback(bound), dagster_url=dagster_url)) as inbox:
        listener.serve(inbox_app(inbox), "inbox", proxy_headers=False)
        try:
            yield config.url or url
        finally:
            listener.stop()


def _listen(host: str, wanted: int | None) -> Listener:
    for port in [DEFAULT_PORT, 0] if wanted is None else [wanted]:
        try:
            return Listener((host, port))
        except (OSError, TypeError) as error:
            cause = str(error)
    raise UsageError(
        f"The inbox cannot listen on {host} port {wanted or DEFAULT_PORT}: {cause}. "
        "Choose another in `inbox:`, or on the command line."
    )
