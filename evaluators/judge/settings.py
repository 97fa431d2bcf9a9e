"""A watch's `extract:`: the values that the model returns with each verdict."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from vedette.config.values import Name, Section

_Type = Literal["number", "integer", "text", "boolean", "date"]


class Wanted(Section):
    type: _Type
    """A date is written `2027-03-31`, and text is cut at 1,000 characters."""
    description: str | None = None
    """Tells the model which value is meant."""


def _type_alone(value: Any) -> Any:
    return value if isinstance(value, dict) else {"type": value}


_Value = Annotated[Wanted, BeforeValidator(_type_alone, json_schema_input_type=_Type | Wanted)]
Extract = Annotated[dict[Name, _Value], Field(max_length=30)]
