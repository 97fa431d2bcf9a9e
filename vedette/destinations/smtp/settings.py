"""The settings of an `smtp` destination."""

import re
from datetime import timedelta
from email.utils import getaddresses
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field

from vedette.config.mail_settings import MailAccount, Tls
from vedette.config.values import Duration, OneOrMore, Section
from vedette.destinations.settings import MAIL_RATE, DestinationConfig, OptionalRate

_ADDRESS = re.compile(r"(?P<local>[A-Za-z0-9!#$%&'*+/=?^_`{|}~.-]+)@(?P<domain>([\w-]{1,63}\.)*[\w-]{1,63})")


class Correspondent(Section):
    name: str
    address: str


def _correspondent(value: Any) -> Correspondent:
    found = getaddresses([value]) if isinstance(value, str) and value.isprintable() else []
    parts = _ADDRESS.fullmatch(found[0][1]) if len(found) == 1 and len(value.split("<")[-1].split()) == 1 else None
    if not parts:
        raise ValueError("not one mail address. Write ops@example.com or Ops <ops@example.com>, and several as a list.")
    return Correspondent(name=found[0][0], address=f"{parts['local']}@{parts['domain'].encode('idna').decode()}")


Address = Annotated[Correspondent, BeforeValidator(_correspondent, json_schema_input_type=str)]


class SmtpConfig(DestinationConfig, MailAccount):
    reaches_people: ClassVar[bool] = True
    usual_ports: ClassVar[dict[Tls, int]] = {"starttls": 587, "implicit": 465, "none": 25}

    type: Literal["smtp"]
    sender: Address = Field(alias="from")
    """`address` or `Name <address>`. The part before the `@` must be ASCII."""
    to: Annotated[list[Address], OneOrMore, Field(min_length=1)]
    """Addresses, written as `from` is. Recipients see each other."""
    rate: OptionalRate = MAIL_RATE
    timeout: Duration = timedelta(minutes=1)
    """Of each step. The reply to the whole mail gets ten times as long, since servers scan it first."""
