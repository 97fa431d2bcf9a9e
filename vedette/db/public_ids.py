"""Row numbers in a form that can be handed out. A plain one would tell how many rows other people have."""

import hashlib
import re

import sqlalchemy as sa
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from vedette.db.tables import installation

_WRITTEN = re.compile("[0-9a-f]{32}")


class PublicIds:
    """Of one kind of row. An id is one AES block of the kind and the number, under a key of this database's own."""

    def __init__(self, connection: sa.Connection, kind: str) -> None:
        database_id: str = connection.execute(sa.select(installation.c.database_id)).scalar_one()
        self._cipher = Cipher(algorithms.AES(hashlib.sha256(f"ids:{database_id}".encode()).digest()), modes.ECB())
        self._kind = hashlib.sha256(kind.encode()).digest()[:8]

    def of(self, number: int) -> str:
        return self._cipher.encryptor().update(self._kind + number.to_bytes(8)).hex()

    def number(self, public_id: str) -> int | None:
        """None for what was made up, or is of another kind or database."""
        block = self._cipher.decryptor().update(bytes.fromhex(public_id)) if _WRITTEN.fullmatch(public_id) else b""
        return int.from_bytes(block[8:]) if block[:8] == self._kind else None
