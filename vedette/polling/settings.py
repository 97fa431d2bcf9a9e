"""The settings that say how often a source is polled."""

from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, model_validator

from vedette.config.values import Duration, Section, duration, mistake
from vedette.evaluators.rules.settings import RuleText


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
