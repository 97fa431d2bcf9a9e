"""How often a source is polled, and in `hosts:` how gently each server is, by all workers together."""

import re
from collections.abc import Mapping
from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, model_validator

from vedette.config.values import Duration, Section, duration, mistake
from vedette.evaluators.rules.settings import RuleText

ANY_HOST = "*"


class Range(Section):
    min: Duration
    """The shortest interval."""
    max: Duration
    """The longest interval."""

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.min > self.max:
            raise mistake("min", "it is longer than `max`. Swap them.")
        return self


def _or_never(value: Any) -> timedelta | None:
    return None if value == "never" else duration(value)


class StateRule(Section):
    when: RuleText
    """A CEL rule over `item`."""
    every: Annotated[timedelta | None, BeforeValidator(_or_never, json_schema_input_type=Duration | Literal["never"])]
    """The interval while it holds."""


def _every(value: Any) -> Range | timedelta:
    return Range.model_validate(value) if isinstance(value, dict) else duration(value)


Every = Annotated[
    Range | timedelta, PlainValidator(_every, json_schema_input_type=Duration | Range), PlainSerializer(repr)
]


class HostLimit(Section):
    concurrency: Annotated[int, Field(ge=1)] = 1
    """Polls of the host at one time. One poll may make several requests."""
    min_gap: Duration | None = None
    """The least time between its polls."""


_USUAL = HostLimit()


def _host(value: str) -> str:
    if value != ANY_HOST and not re.fullmatch(r"([\w.-]+|\[[\da-fA-F:.]+\])(:\d+)?", value):
        raise ValueError('not a host. Write a name such as example.com or example.com:8443, or "*" for all others.')
    return value.lower()


Hosts = dict[Annotated[str, AfterValidator(_host)], HostLimit]


def limit_of(hosts: Mapping[str, HostLimit], host: str) -> HostLimit:
    return hosts.get(host) or hosts.get(host.rpartition(":")[0]) or hosts.get(ANY_HOST) or _USUAL
