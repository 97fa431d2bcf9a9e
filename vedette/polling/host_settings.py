"""The `hosts:` section: how gently each server is polled, by all workers together."""

import re
from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, Field

from vedette.config.values import Duration, Section

ANY_HOST = "*"


class HostLimit(Section):
    concurrency: Annotated[int, Field(ge=1)] = 1
    """Polls of the host at one time. One poll may make several requests."""
    min_gap: Duration | None = None
    """The least time between its polls."""


def _host(value: str) -> str:
    if value != ANY_HOST and not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?", value):
        raise ValueError('not a host. Write a name such as example.com or example.com:8443, or "*" for all others.')
    return value.lower()


Hosts = dict[Annotated[str, AfterValidator(_host)], HostLimit]


def limit_of(hosts: Mapping[str, HostLimit], host: str) -> HostLimit:
    return hosts.get(host) or hosts.get(host.rpartition(":")[0]) or hosts.get(ANY_HOST) or HostLimit()
