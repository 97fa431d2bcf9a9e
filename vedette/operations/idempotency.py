"""Lets a request be repeated: the first with a key does the work, and the others get its answer.

An answer is stored after the work has committed. If a crash comes between, the lease runs out and the work is done
again, with `is_takeover`. Operations bear that by themselves: making what exists already gives the existing one.
"""

import hmac
import os
import secrets
from datetime import timedelta

import sqlalchemy as sa
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from vedette.core.errors import BadField
from vedette.db.database import upsert
from vedette.db.project import Project
from vedette.db.tables import idempotency_keys

KEPT_FOR = timedelta(days=1)
_NONCE_BYTES = 12
_own = idempotency_keys.c


class Attempt:
    """One request's use of a key. A body or an answer may hold a secret, so both are keyed with the token."""

    def __init__(self, project: Project, token: str, key: str, request: bytes) -> None:
        secret = hmac.digest(token.encode(), key.encode(), "sha256")
        self._project, self._lease = project, secrets.token_hex(16)
        self._digest = hmac.digest(secret, b"row", "sha256").hex()
        self._request = hmac.digest(secret, b"request " + request, "sha256").hex()
        self._cipher = AESGCM(hmac.digest(secret, b"answer", "sha256"))
        self.answer: bytes | None = None  # of an earlier attempt
        self.is_takeover = False  # an earlier attempt broke off, perhaps after its work

    def begin(self) -> bool:
        """False while another attempt is under way. Else there is an `answer`, or the work is this one's to do."""
        now = self._project.now()
        lease = {"holder": self._lease, "held_until": now + self._project.config.lease}
        with self._project.database.write() as connection:
            expired = sa.select(_own.digest).where(_own.created_at < now - KEPT_FOR).with_for_update(skip_locked=True)
            connection.execute(idempotency_keys.delete().where(_own.digest.in_(expired)))
            new = {"digest": self._digest, "request_digest": self._request, "created_at": now, **lease}
            adding = upsert(connection, idempotency_keys).values(new)
            holding = adding.on_conflict_do_update(index_elements=["digest"], set_={"digest": self._digest})
            row = connection.execute(holding.returning(idempotency_keys)).one()
            if row.request_digest != self._request:
                raise BadField("Idempotency-Key", "It was used for a different request. Give each request its own.")
            if row.answer:
                self.answer = self._cipher.decrypt(row.answer[:_NONCE_BYTES], row.answer[_NONCE_BYTES:], None)
            elif row.holder != self._lease:
                if row.held_until > now:
                    return False
                connection.execute(idempotency_keys.update().filter_by(digest=self._digest).values(lease))
                self.is_takeover = True
        return True

    def renew(self) -> None:
        self._change(held_until=self._project.now() + self._project.config.lease)

    def finish(self, answer: bytes) -> None:
        nonce = os.urandom(_NONCE_BYTES)
        self._change(answer=nonce + self._cipher.encrypt(nonce, answer, None))

    def break_off(self) -> None:
        """After a fault, which leaves it unknown whether the work was done."""
        self._change(held_until=self._project.now())

    def withdraw(self) -> None:
        """After a refusal, which changed nothing. The key may then be used for a mended request."""
        if self.is_takeover:
            self.break_off()
            return
        with self._project.database.write() as connection:
            connection.execute(idempotency_keys.delete().filter_by(digest=self._digest, holder=self._lease))

    def _change(self, **columns: object) -> None:
        changing = idempotency_keys.update().filter_by(digest=self._digest, holder=self._lease).values(columns)
        self._project.keep(lambda connection: connection.execute(changing))
