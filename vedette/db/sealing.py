"""Seals the settings that hold a member's secret, under a key that the database never has."""

import hmac
import os
import secrets
import tempfile
from base64 import urlsafe_b64encode
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from vedette.config.load import ConfigFile
from vedette.core.errors import BadField

_KEY_FILE = "members.key"
_NO_KEY = "Its secret was stored under a key that this server does not have. Enter it again, or ask an admin."


def seal(file: ConfigFile, value: Any) -> str:
    from cryptography.fernet import Fernet

    return Fernet(_derived(_current_key(file), b"sealing")).encrypt(orjson.dumps(value)).decode()


def unseal(file: ConfigFile, sealed: str) -> Any:
    """What was sealed before `members.key` was set still opens where the key file is."""
    from cryptography.fernet import Fernet, InvalidToken

    for key in filter(None, (file.config.members.key, _stored_key(file))):
        with suppress(InvalidToken):
            return orjson.loads(Fernet(_derived(key, b"sealing")).decrypt(sealed))
    raise BadField("secret", _NO_KEY)


def keyed_digest(file: ConfigFile, text: str) -> str:
    """From a plain one, a weak password could be guessed."""
    return hmac.new(_derived(_current_key(file), b"naming"), text.encode(), "sha256").hexdigest()


def _derived(key: str, purpose: bytes) -> bytes:
    return urlsafe_b64encode(hmac.digest(key.encode(), purpose, "sha256"))


def _current_key(file: ConfigFile) -> str:
    if key := file.config.members.key or _stored_key(file):
        return key
    with tempfile.NamedTemporaryFile(dir=file.state_folder) as draft, suppress(FileExistsError):
        draft.write(secrets.token_urlsafe(32).encode())
        draft.flush()
        os.fsync(draft.fileno())
        os.link(draft.name, _path(file))  # of two processes, the first one's key stands
    return _path(file).read_text().strip()


def _stored_key(file: ConfigFile) -> str | None:
    return _path(file).read_text().strip() if _path(file).exists() else None


def _path(file: ConfigFile) -> Path:
    return file.state_folder / _KEY_FILE
