"""One mailbox on a server, opened so that nothing in it can change."""

import re
import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from imaplib import IMAP4
from typing import Any

from imapclient import IMAPClient
from imapclient.exceptions import LoginError

from vedette.config.values import suggest
from vedette.core.secrets import Secrets
from vedette.net.mail import AccountError, describe_connection_failure, fetch_token, tls_context, xoauth2
from vedette.sources.base import SourceBusy, SourceDenied, SourceError
from vedette.sources.imap.settings import ImapConfig
from vedette.sources.waits import waiting_for_host

_UIDS_IN_A_REPLY = 50_000  # imaplib refuses a line of more than 1 MB
_BYTES_AT_ONCE = 10_000_000
_TIMEOUTS_FOR_A_DOWNLOAD = 10
_BUSY_CODES = ("UNAVAILABLE", "LIMIT", "INUSE", "THROTTLED", "OVERQUOTA")
_NOT_CONNECTED = "authenticated but not connected"  # Microsoft 365's words
_TRY_LATER = re.compile(
    rf"\[({'|'.join(_BUSY_CODES)})\]|too many simultaneous|is throttled|bandwidth limits|{_NOT_CONNECTED}", re.I
)
_FAILURES = (IMAP4.error, OSError)


@dataclass(frozen=True)
class RawMail:
    uid: int
    content: bytes = b""
    received_at: datetime | None = None
    is_cut: bool = False
    failure: str | None = None


class Mailbox:
    def __init__(self, config: ImapConfig, secrets: Secrets) -> None:
        self._config = config
        self._secrets = secrets
        self.newest = 0  # the highest UID, once the mail is listed
        self.validity, self._count = self._open()

    def close(self) -> None:
        with suppress(*_FAILURES):
            self._client.logout()
        self._drop()

    def uids_after(self, last: int) -> Iterator[int]:
        """In rising order. Each range is closed, since `n:*` matches the newest message whatever n is."""
        newest = self.newest = max(self._search(["UID", "*"]), default=0) if self._count else 0
        step = _UIDS_IN_A_REPLY if self._count > _UIDS_IN_A_REPLY else newest + 1
        since = ["SINCE", self._config.since] if self._config.since else []
        for first in range(last + 1, newest + 1, step):
            yield from sorted(self._search(["UID", f"{first}:{min(first + step - 1, newest)}", *since]))

    def download(self, uids: Sequence[int]) -> Iterator[RawMail]:
        """In the order given. A message that has left the mailbox meanwhile is left out."""
        remaining = list(uids)
        try:
            sizes = {uid: data.get(b"RFC822.SIZE", 0) for uid, data in self._ask(uids, ["RFC822.SIZE"]).items()}
            for batch in self._batches([uid for uid in uids if uid in sizes], sizes):
                yield from self._fetch(batch)
                remaining = [uid for uid in remaining if uid > batch[-1]]
            return
        except _FAILURES as error:
            self._recover(error)
        # One bad message spoils a whole reply, and some servers hang up over it.
        for uid in remaining:
            try:
                yield from self._fetch([uid])
            except _FAILURES as error:
                self._recover(error)
                yield RawMail(uid, failure=str(error))

    def _batches(self, uids: list[int], sizes: dict[int, int]) -> Iterator[list[int]]:
        batch: list[int] = []
        total = 0
        for uid in uids:
            batch.append(uid)
            total += min(sizes[uid], self._config.max_size)
            if total >= _BYTES_AT_ONCE or uid == uids[-1]:
                yield batch
                batch, total = [], 0

    def _fetch(self, uids: list[int]) -> list[RawMail]:
        limit = int(self._config.max_size)
        # The byte past the limit shows that there is more, whatever size the server claims.
        found = self._ask(uids, ["INTERNALDATE", f"BODY.PEEK[]<0.{limit + 1}>"])
        downloads = []
        for uid, data in sorted(found.items()):
            content = data.get(b"BODY[]<0>", data.get(b"BODY[]"))
            if content is None:
                downloads.append(RawMail(uid, failure="the server gave no content"))
            else:
                downloads.append(RawMail(uid, content[:limit], data.get(b"INTERNALDATE"), len(content) > limit))
        return downloads

    def _ask(self, uids: Sequence[int], parts: list[str]) -> dict[int, dict[bytes, Any]]:
        self._forget_asides()
        with _deadline(self._client.socket(), self._config.timeout.total_seconds() * _TIMEOUTS_FOR_A_DOWNLOAD):
            found = self._client.fetch(uids, parts)
        # A server slips in news of other messages, such as one that its owner has just read.
        found = {uid: found[uid] for uid in uids if found.get(uid, {}).keys() - {b"SEQ", b"FLAGS", b"MODSEQ"}}
        if len(found) < len(uids) or any(None in data.values() for data in found.values()):
            self._raise_if_busy()
        return found

    def _search(self, criteria: list[object]) -> list[int]:
        self._forget_asides()
        try:
            if not (found := list(self._client.search(criteria))):
                self._raise_if_busy()
            return found
        except _FAILURES as error:
            self._raise_if_busy(error)
            raise SourceError(f"The mailbox could not be listed ({error}). The next poll tries again.") from None

    def _recover(self, error: Exception) -> None:
        """If the server cannot be reached again, that is an outage and no message's fault."""
        self._raise_if_busy(error)
        self._drop()
        if self._open()[0] != self.validity:
            raise SourceError("The server renumbered the mailbox during the poll. The next poll starts afresh.")

    def _raise_if_busy(self, error: Exception | None = None) -> None:
        """For a command that failed, or gave less than was asked. Throttling is no fault of a mail or a password."""
        asides = self._asides
        texts = [
            text.decode(errors="replace") for kind in ("NO", "BAD", "BYE") for text in asides.get(kind, []) if text
        ]
        words = [str(error or "").partition("\n")[0], *texts, *(f"[{code}]" for code in _BUSY_CODES if code in asides)]
        if said := next(filter(_TRY_LATER.search, words), None):
            lasting = " If this lasts, check that the account may use IMAP, and this mailbox."
            advice = lasting if _NOT_CONNECTED in said.lower() else ""
            raise SourceBusy(f"The mail server asks to be tried later ({said}).{advice}", None) from None

    @property
    def _asides(self) -> dict[str, list[bytes | None]]:
        """What the server has said beside its answers, which only imaplib keeps."""
        return self._client._imap.untagged_responses if hasattr(self, "_client") else {}

    def _forget_asides(self) -> None:
        for code in _BUSY_CODES:
            self._asides.pop(code, None)

    def _drop(self) -> None:
        with suppress(OSError):
            self._client.shutdown()

    def _open(self) -> tuple[int, int]:
        config = self._config
        try:
            context = tls_context(config)
            token = fetch_token(config.token_command, config.timeout) if config.token_command else None
            self._secrets.add(token)
            timeout = config.timeout.total_seconds()
            with waiting_for_host():
                self._client = IMAPClient(
                    *config.server, ssl=config.security == "implicit", ssl_context=context, timeout=timeout
                )
            self._client.normalise_times = False
            try:
                if config.security == "starttls":
                    self._client.starttls(context)
                self._log_in(token)
                return self._examine()
            except Exception:
                self._drop()
                raise
        except AccountError as error:
            raise SourceError(str(error)) from None
        except _FAILURES as error:
            self._raise_if_busy(error)
            raise SourceError(describe_connection_failure(config, error)) from None

    def _log_in(self, token: str | None) -> None:
        username, password = self._config.username, self._config.password or ""
        try:
            if token:
                # A challenge is a refusal, which the server spells out only after an empty line.
                self._client.sasl_login("XOAUTH2", lambda challenge: b"" if challenge else xoauth2(username, token))
            elif re.fullmatch(r"[\w@.+-]+", username, re.ASCII) and password.isascii():
                self._client.login(username, password)
            else:
                self._client.plain_login(username, password)  # LOGIN sends only ASCII, and the name unquoted
        except LoginError as error:
            self._raise_if_busy(error)
            if isinstance(error.__context__, IMAP4.abort):
                raise
            key = "token_command" if token else "password"
            raise SourceDenied(
                f"The server refused the credentials ({error}). Check `username:` and `{key}:`."
            ) from None

    def _examine(self) -> tuple[int, int]:
        name = self._config.mailbox
        try:
            state = self._client.select_folder(name, readonly=True)
        except IMAP4.abort:
            raise
        except IMAP4.error as error:
            self._raise_if_busy(error)
            others = [other for _, _, other in self._client.list_folders() if other != name]
            remedy = suggest(name, others) if others else "Check `mailbox:`."
            raise SourceError(f"The mailbox `{name}` could not be opened ({error}). {remedy}") from None
        return state[b"UIDVALIDITY"], state[b"EXISTS"]


@contextmanager
def _deadline(connection: socket.socket, seconds: float) -> Iterator[None]:
    """A socket's own timeout starts again with each byte, so it never ends a trickle."""
    is_late = threading.Event()

    def hang_up() -> None:
        is_late.set()
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)

    timer = threading.Timer(seconds, hang_up)
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        if is_late.is_set():
            raise TimeoutError(f"the download took over {seconds:g}s; raise `timeout:` or lower `max_size:`")
