"""The settings that say where in some JSON the records and their fields are."""

from typing import Annotated, Any

import jmespath
from jmespath.exceptions import JMESPathError
from pydantic import AfterValidator, BeforeValidator, Field

from vedette.config.values import Column, OneOrMore, Section


def _path(value: str) -> str:
    try:
        jmespath.compile(value)
    except (JMESPathError, RecursionError):
        raise ValueError(
            """not a JMESPath expression. Write one such as data.object, and an odd name as '"order-id"'."""
        ) from None
    return value


def _by_name(fields: Any) -> Any:
    return {str(path): path for path in fields} if isinstance(fields, list) else fields


JsonPath = Annotated[str, AfterValidator(_path)]
_Fields = Annotated[
    dict[Column, JsonPath], BeforeValidator(_by_name, json_schema_input_type=dict[str, str] | list[str])
]


class JsonRecords(Section):
    records: JsonPath | None = None
    """The JMESPath of the list of records, or of the one object. Default: the whole body, or by `webhook.scheme` if it
    is pushed."""
    key: Annotated[list[JsonPath], OneOrMore] = Field(default_factory=list)
    """The paths of what identifies a record. Default: `id`."""
    # `title` is every entry's own free text, so the item's title is among its fields.
    fields: _Fields = Field(default_factory=dict)
    """Names with their paths, or a list of paths. `title`, `body` and `url` are the item's own, and any other name
    limits the fields to those named. Default: every top-level key."""
    ignore: Annotated[list[Column], OneOrMore] = Field(default_factory=list)
    """Fields that rules can read, but whose change is no update."""
    updated_at: JsonPath | None = None
    """The path of a record's time of change, as ISO 8601 or Unix seconds or milliseconds. An older record than the
    stored one is dropped. Default: none, or `updated_at` if it is pushed."""
    deleted: JsonPath | None = None
    """A path that is true for a deleted record. Default: none, or `deleted` if it is pushed."""
