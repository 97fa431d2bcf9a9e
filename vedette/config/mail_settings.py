"""The settings of an account on a mail server, for reading or for sending."""

import re
import shlex
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from vedette.config.values import LocalPath, Section, is_loopback, mistake

Tls = Literal["implicit", "starttls", "none"]


class Command(Section):
    arguments: list[str]
    folder: Path  # the config's, where it runs


def _command(value: Any, info: ValidationInfo) -> Command:
    arguments = shlex.split(value) if isinstance(value, str) else value
    if not isinstance(arguments, list) or not arguments or not all(isinstance(a, str | int) for a in arguments):
        raise ValueError("write a program and its arguments, such as [./token.sh, work].")
    return Command(arguments=[str(each) for each in arguments], folder=(info.context or {})["folder"])


def _host(value: str) -> str:
    if not re.fullmatch(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F]*(:[0-9a-fA-F.]*){2,7}", value):
        raise ValueError("write the server's name alone, such as mail.example.com. Give `port:` separately.")
    return value.lower()


def _single_line(value: str) -> str:
    if not value or not value.isprintable():
        raise ValueError("write one line of text, or remove the key.")
    return value


Line = Annotated[str, AfterValidator(_single_line)]


class MailAccount(Section):
    usual_ports: ClassVar[dict[Tls, int]]  # the default first

    host: Annotated[str, AfterValidator(_host)]
    """The server's name."""
    port: Annotated[int, Field(ge=1, le=65535)] | None = None
    """Its port. Default: 993 or 143 for IMAP; 587, 465 or 25 for SMTP, by `tls`."""
    tls: Tls | None = None
    """A server that lacks it gets nothing. With `none`, a login is allowed only to a loopback `host`. Default: by
    `port`, or else `implicit` for IMAP and `starttls` for SMTP."""
    ca_file: LocalPath | None = None
    """PEM certificates to trust. Verification cannot be turned off. Default: the system's authorities."""
    username: Line | None = None
    """Left out for a relay that needs no login."""
    password: Line | None = Field(default=None, repr=False)
    """Give this or `token_command`, with `username`."""
    token_command: Annotated[Command, BeforeValidator(_command, json_schema_input_type=str | list[str])] | None = None
    """For OAuth: a program that prints an access token, with its arguments."""

    @model_validator(mode="after")
    def _safe_login(self) -> Self:
        if self.password and self.token_command:
            raise mistake("token_command", "an account has `password:` or `token_command:`, not both. Remove one.")
        if self.username and not (self.password or self.token_command):
            raise mistake("password", "`username:` needs `password:` or `token_command:`. Add one.")
        if not self.username and (self.password or self.token_command):
            raise mistake("username", "this key is required to log in. Add it.")
        if self.username and self.security == "none" and not is_loopback(self.host):
            raise mistake("tls", "credentials go unencrypted only to this machine. Write implicit or starttls.")
        return self

    @property
    def security(self) -> Tls:
        """A port that is given alone chooses the kind of TLS, but never turns it off."""
        by_port = [tls for tls, port in self.usual_ports.items() if port == self.port and tls != "none"]
        return self.tls or [*by_port, *self.usual_ports][0]

    @property
    def server(self) -> tuple[str, int]:
        return self.host, self.port or self.usual_ports[self.security]
