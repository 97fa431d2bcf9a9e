"""The schema of a watch's `extract:`, and the reading of what a model puts in it."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from pydantic import FiniteFloat, TypeAdapter

from vedette.core.text import clean_text, one_line
from vedette.evaluators.judge.settings import Wanted

_JSON_TYPES = {"number": "number", "integer": "integer", "text": "string", "boolean": "boolean", "date": "string"}
_NUMBER, _BOOLEAN = TypeAdapter(FiniteFloat), TypeAdapter(bool)
_LONGEST_TEXT = 1000
_LARGEST_INTEGER = 2**53  # beyond it, receivers of JSON round


def schema_of(extract: Mapping[str, Wanted]) -> dict[str, Any]:
    """In the subset that OpenAI's strict mode takes."""
    properties = {
        name: {"anyOf": [{"type": _JSON_TYPES[wanted.type]}, {"type": "null"}]} for name, wanted in extract.items()
    }
    return {"type": "object", "properties": properties, "required": list(extract), "additionalProperties": False}


def typed_values(extract: Mapping[str, Wanted], given: object) -> dict[str, Any]:
    """Each wanted name with a value of its type, or None. A bad value is no reason to lose a verdict."""
    values = given if isinstance(given, dict) else {}
    return {name: _typed(wanted, values.get(name)) for name, wanted in extract.items()}


def _typed(wanted: Wanted, value: object) -> Any:
    if not isinstance(value, str | int | float) or (isinstance(value, bool) and wanted.type != "boolean"):
        return None
    try:
        match wanted.type:
            case "number":
                return _NUMBER.validate_python(value)
            case "integer":
                number = _NUMBER.validate_python(value)
                return int(number) if number.is_integer() and abs(number) < _LARGEST_INTEGER else None
            case "boolean":
                return _BOOLEAN.validate_python(value)
            case "date":
                return date.fromisoformat(re.split("[T ]", str(value))[0]).isoformat()
            case "text":
                return one_line(clean_text(str(value)), _LONGEST_TEXT) or None
    except ValueError:
        return None
