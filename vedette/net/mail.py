"""What reading and sending mail share: verified TLS, and a token from the user's command."""

import re
import ssl
import subprocess
from datetime import timedelta

from vedette.config.mail_settings import Command, MailAccount


class AccountError(Exception):
    """Something that the account needs on this machine is not to be had."""


def tls_context(account: MailAccount) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=account.ca_file)
    except OSError as error:
        raise AccountError(f"`ca_file:` cannot be read ({error}). Name a file of PEM certificates.") from None


def fetch_token(command: Command, timeout: timedelta) -> str:
    """No message quotes the command's output, since any of it may be a secret."""
    seconds = timeout.total_seconds()
    try:
        result = subprocess.run(
            command.arguments,
            cwd=command.folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        trouble = f"did not finish within the `timeout:` of {seconds:g}s"
    except OSError as error:
        trouble = f"could not be started ({error.strerror})"
    else:
        token = result.stdout.strip()
        if not result.returncode and re.fullmatch(rb"[!-~]+", token):
            return token.decode()
        trouble = f"exited with status {result.returncode}" if result.returncode else "did not print a token alone"
    raise AccountError(f"There are no credentials: `token_command:` {trouble}. Run it by hand to see why.")


def xoauth2(username: str, token: str) -> bytes:
    return f"user={username}\x01auth=Bearer {token}\x01\x01".encode()


def describe_connection_failure(account: MailAccount, error: Exception) -> str:
    host, port = account.server
    if isinstance(error, ssl.SSLCertVerificationError):
        return (
            f"The certificate of {host} is not trusted ({error.verify_message}). "
            "Check `host:`, or name a private authority's certificate in `ca_file:`."
        )
    return f"The connection to {host}:{port} failed ({error}). Check `host:`, `port:` and `tls:`."
