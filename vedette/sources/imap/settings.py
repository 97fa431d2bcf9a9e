"""The settings of an `imap` source."""

from datetime import date, timedelta
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, ByteSize, Field

from vedette.config.mail_settings import Line, MailAccount, Tls
from vedette.config.values import Duration
from vedette.core.secrets import Secrets
from vedette.sources.settings import CursorSourceConfig, Target


def _day(value: Any) -> date:
    try:
        return date.fromisoformat(str(value))
    except ValueError:
        raise ValueError("not a date. Write the first day to read, such as 2026-01-31.") from None


class ImapConfig(CursorSourceConfig, MailAccount):
    usual_ports: ClassVar[dict[Tls, int]] = {"implicit": 993, "starttls": 143, "none": 143}

    type: Literal["imap"]
    username: Line
    """The account."""
    mailbox: Line = "INBOX"
    """The server's name for it, such as `INBOX/Orders`."""
    since: Annotated[date, BeforeValidator(_day, json_schema_input_type=str)] | None = None
    """The first day of arrival to read. Without it, the baseline downloads the whole mailbox."""
    max_size: Annotated[ByteSize, Field(gt=0, lt=2**32)] = ByteSize(10_000_000)
    """How much of one mail is downloaded."""
    timeout: Duration = timedelta(seconds=30)
    """Of silence from the server, and of `token_command`."""

    def targets(self, secrets: Secrets) -> list[Target]:
        host, port = self.server
        return [Target("", "", f"{host}:{port}")]
