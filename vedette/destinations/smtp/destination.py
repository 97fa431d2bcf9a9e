"""The `smtp` destination: one mail for each message, sent step by step so that a failure's stage is known."""

import re
import smtplib
import socket
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from vedette.core.secrets import Secrets
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.message import Message
from vedette.destinations.smtp.letter import MOST_POINTS, write_letter
from vedette.destinations.smtp.settings import SmtpConfig
from vedette.net.mail import AccountError, describe_connection_failure, fetch_token, tls_context, xoauth2
from vedette.net.private import PrivateAddress, public_host

Reply = tuple[int, bytes]
# A server may scan a mail before it answers, and giving up early turns a delivery into a doubt.
_PATIENCE_AFTER_THE_DOT = 10


class Smtp(Destination[SmtpConfig]):
    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        reached: list[str] = (attempt.progress or {}).get("reached", [])
        waiting = list(dict.fromkeys(each.address for each in self.config.to if each.address not in reached))
        if not waiting:
            return Delivery(Outcome.SENT, "Every recipient already has the mail.")
        letter, receipt = write_letter(payload, self.config, attempt), ""
        try:
            with open_session(self.config) as session:
                refused = session.address(waiting)
                if accepted := [each for each in waiting if each not in refused]:
                    receipt = session.hand_over(letter)
        except Failure as failure:
            return Delivery(failure.outcome, failure.detail)
        if not refused:
            return Delivery(Outcome.SENT, f"The server answered {receipt}.")

        reached = [*reached, *accepted]
        names = ", ".join(f"{each} ({session.spell(reply)})" for each, reply in refused.items())
        detail = f"The server refused {names}."
        others = " The other recipients have the mail, and will not get it again." if reached else ""
        if all(map(is_final, refused.values())):
            return Delivery(Outcome.REFUSED, f"{detail} Check `to:`.{others}", progress={"reached": reached})
        return Delivery(Outcome.NOT_SENT, detail + others, progress={"reached": reached})

    def holds(self, message: Message) -> bool:
        return len(message.points) <= MOST_POINTS

    def probe(self) -> str | None:
        try:
            with open_session(self.config):
                return None
        except Failure as failure:
            return failure.detail


class Failure(Exception):
    def __init__(self, outcome: Outcome, detail: str) -> None:
        super().__init__(detail)
        self.outcome = outcome
        self.detail = detail


class Session:
    def __init__(self, server: smtplib.SMTP, config: SmtpConfig, secrets: Secrets) -> None:
        self._server = server
        self._secrets = secrets
        self._config = config

    def address(self, recipients: list[str]) -> dict[str, Reply]:
        """Gives the recipients that the server refused."""
        _expect(self._server.mail(self._config.sender.address), "the sender", "Check `from:` and `username:`.")
        replies = {each: self._server.rcpt(each) for each in recipients}
        return {each: reply for each, reply in replies.items() if not _is_positive(reply)}

    def hand_over(self, letter: bytes) -> str:
        """Gives the server's receipt."""
        server = self._server
        if (reply := server.docmd("DATA"))[0] != 354:
            raise _refusal(reply, "the mail")
        server.send(re.sub(rb"(?m)^\.", b"..", letter))
        try:
            if server.sock:
                server.sock.settimeout(self._config.timeout.total_seconds() * _PATIENCE_AFTER_THE_DOT)
            server.send(b".\r\n")
            reply = server.getreply()
        except OSError as error:
            raise Failure(Outcome.UNKNOWN, f"The whole mail went out and no reply came ({error}).") from None
        if reply[0] // 100 not in (2, 4, 5):
            raise Failure(Outcome.UNKNOWN, "The whole mail went out and the reply made no sense.")
        _expect(reply, "the mail")
        return self.spell(reply)

    def spell(self, reply: Reply) -> str:
        return self._secrets.redact(_spell(reply))


@contextmanager
def open_session(config: SmtpConfig) -> Iterator[Session]:
    """Whatever goes wrong inside comes out as a `Failure`."""
    secrets = Secrets()
    try:
        token = fetch_token(config.token_command, config.timeout) if config.token_command else None
        secrets.add(token)
        with _connection(config) as server:
            if config.username:
                _log_in(server, config.username, config.password or "", token)
            yield Session(server, config, secrets)
    except Failure as failure:
        raise Failure(failure.outcome, secrets.redact(failure.detail)) from None
    except PrivateAddress as private:
        raise Failure(Outcome.REFUSED, private.refusal()) from None
    except AccountError as error:
        raise Failure(Outcome.NOT_SENT, str(error)) from None
    except smtplib.SMTPResponseException as error:
        raise _refusal(_reply_of(error), "the connection", "Check `host:`, `port:` and `tls:`.") from None
    except OSError as error:
        raise Failure(Outcome.NOT_SENT, describe_connection_failure(config, error)) from None


class _PublicSmtp(smtplib.SMTP):
    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        return socket.create_connection((public_host(host), port), timeout)


class _PublicSmtpSsl(smtplib.SMTP_SSL, _PublicSmtp):
    """It wraps the checked socket, and verifies the certificate by the host's name."""


@contextmanager
def _connection(config: SmtpConfig) -> Iterator[smtplib.SMTP]:
    context, timeout = tls_context(config), config.timeout.total_seconds()
    if config.security == "implicit":
        secure = _PublicSmtpSsl if config.refuses_private else smtplib.SMTP_SSL
        server: smtplib.SMTP = secure(*config.server, timeout=timeout, context=context)
    else:
        server = (_PublicSmtp if config.refuses_private else smtplib.SMTP)(*config.server, timeout=timeout)
    try:
        if config.security == "starttls":
            server.starttls(context=context)
        server.ehlo_or_helo_if_needed()
        yield server
    finally:
        # The outcome is settled by now, so nothing waits for the answer to QUIT.
        with suppress(OSError):
            server.putcmd("QUIT")
        server.close()


def _log_in(server: smtplib.SMTP, username: str, password: str, token: str | None) -> None:
    if not server.has_extn("auth"):
        raise Failure(Outcome.REFUSED, "The server takes no credentials here. Check `port:`, `tls:` and `username:`.")
    if token:
        reply = _authenticate(server, "XOAUTH2", xoauth2(username, token))
    elif (username + password).isascii():
        try:
            reply = server.login(username, password)
        except smtplib.SMTPAuthenticationError as error:
            reply = _reply_of(error)
    else:
        reply = _authenticate(server, "PLAIN", f"\0{username}\0{password}".encode())  # smtplib sends only ASCII
    _expect(reply, "the credentials", f"Check `username:` and `{'token_command' if token else 'password'}:`.")


def _authenticate(server: smtplib.SMTP, mechanism: str, proof: bytes) -> Reply:
    reply = server.docmd("AUTH", f"{mechanism} {b64encode(proof).decode()}")
    # A challenge is a refusal, which the server spells out only after an empty line.
    return server.docmd("") if reply[0] == 334 else reply


def _spell(reply: Reply) -> str:
    return f"{reply[0]} {reply[1].decode(errors='replace')}"


def is_final(reply: Reply) -> bool:
    return reply[0] // 100 == 5


def _is_positive(reply: Reply) -> bool:
    return reply[0] // 100 == 2


def _reply_of(error: smtplib.SMTPResponseException) -> Reply:
    words = error.smtp_error
    return error.smtp_code, words.encode() if isinstance(words, str) else words


def _expect(reply: Reply, what: str, remedy: str = "") -> None:
    if not _is_positive(reply):
        raise _refusal(reply, what, remedy)


def _refusal(reply: Reply, what: str, remedy: str = "") -> Failure:
    if is_final(reply):
        return Failure(Outcome.REFUSED, f"The server refused {what} ({_spell(reply)}). {remedy}".strip())
    return Failure(Outcome.NOT_SENT, f"The server did not take {what} for now ({_spell(reply)}).")
