"""Tells the credentials among free-form settings by their names."""

import re
from base64 import b64encode
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, unquote_plus

from vedette.config.address_credentials import add_parameter, credentials_in
from vedette.core.secrets import Secrets

_SECRET_NAME = re.compile(
    r"(token|secret|passw(or)?d|passphrase|credentials?|auth|authorization|cookie"
    r"|(api|app|access|auth|private|secret|signing|licen[cs]e|subscription)[_-]?key)$",
    re.IGNORECASE,
)
_SHORTEST_BARE_KEY = 20  # a shorter `key` is more often an id or a column
_URL_PASSWORD = re.compile(r"(?<=://)[^/@:\s]*:([^/\s]+)@")
_ADDRESS = re.compile(r"[\w+]+://(?:(?P<user>[^/\s]*)@)?[^/?#\s]*+(?P<path>[^?#\s]*+)\S*")


def looks_secret(name: object, value: object) -> bool:
    return bool(_SECRET_NAME.search(str(name))) or (name == "key" and len(str(value)) >= _SHORTEST_BARE_KEY)


def secrets_in(value: Any, is_secret: bool = False) -> Iterator[str]:
    if isinstance(value, dict):
        for name, each in value.items():
            yield from secrets_in(each, is_secret or looks_secret(name, each))
    elif isinstance(value, list):
        for each in value:
            yield from secrets_in(each, is_secret)
    elif value is not None:
        yield from [str(value)] if is_secret else _URL_PASSWORD.findall(str(value))


def hide_credentials(address: str, secrets: Secrets, *, is_from_variable: bool) -> None:
    """Those in the user part and the query, if the text is an address."""
    if not (found := _ADDRESS.fullmatch(address.strip())):
        return
    user, _, password = (found["user"] or "").partition(":")
    if password or len(user) >= _SHORTEST_BARE_KEY:
        secrets.add(unquote(password or user))
        secrets.add(b64encode(f"{unquote(user)}:{unquote(password)}".encode()).decode())
    for name, written in credentials_in(address):
        for value in (unquote_plus(written), unquote(written)):
            secrets.add(value if looks_secret(name, value) else None)
            add_parameter(secrets, name, value)
    if is_from_variable and len(found["path"]) >= _SHORTEST_BARE_KEY:
        secrets.add_part(found["path"])  # a server that echoes a request leaves out the host


def without_secrets(value: Any) -> Any:
    """What stays the same when a credential is replaced, as JSON data."""
    if isinstance(value, dict):
        return {str(name): without_secrets(each) for name, each in value.items() if not looks_secret(name, each)}
    if isinstance(value, list):
        return [without_secrets(each) for each in value]
    return _URL_PASSWORD.sub("", str(value))
