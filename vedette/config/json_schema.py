"""The config's JSON Schema, for editors and the reference. It describes what is written, not what that is read as.

A key's description is the docstring below it. One that ends in "Default: …" words the default itself. The checks that
span several keys are left to `vedette check`.
"""

import ast
import functools
import inspect
import itertools
import json
import sys
from datetime import timedelta
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ByteSize
from pydantic.fields import FieldInfo
from pydantic.json_schema import GenerateJsonSchema

from vedette.config.schema import Config
from vedette.config.state_folder import STATE_FOLDER, make_state_folder
from vedette.config.values import DURATION, OneOrMore
from vedette.core.errors import UsageError

Json = dict[str, Any]
WORDED_DEFAULT = " Default: "
# Beside the config, a `files` source could take the copy for an export.
_LOCAL_COPY = f"{STATE_FOLDER}/schema.json"
EDITOR_COMMENT = f"# yaml-language-server: $schema={_LOCAL_COPY}\n"
_VARIABLE = r"\$\{\w+\}"
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


@functools.cache
def schema_text() -> str:
    schema = Config.model_json_schema(schema_generator=_AsWritten)
    # Every editor knows draft 7.
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "vedette.yaml"}
    return json.dumps(schema | head, indent=1, ensure_ascii=False) + "\n"


def write_local_copy(folder: Path) -> None:
    """The one that `EDITOR_COMMENT` names, in a config in this folder."""
    make_state_folder(folder / STATE_FOLDER)
    try:
        (folder / _LOCAL_COPY).write_text(schema_text(), encoding="utf-8")
    except OSError as error:
        raise UsageError(f"Cannot write {error.filename}: {error.strerror}. Check its permissions.") from None


def _or_text(schema: Json, *spellings: str) -> Json:
    """A value that is not text may come from a variable, or have spellings that YAML reads as text."""
    pattern = "|".join([_VARIABLE, *(f"^({each})$" for each in spellings)])
    return {"anyOf": [schema, {"type": "string", "pattern": pattern}]}


class _AsWritten(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> Json:
        return {"type": ["string", "number"]}

    def bool_schema(self, schema: Any) -> Json:
        return _or_text({"type": "boolean"}, "[Yy]es|[Nn]o|[Oo]n|[Oo]ff|true|false")

    def int_schema(self, schema: Any) -> Json:
        return _or_text(super().int_schema(schema), r"\d+")

    def float_schema(self, schema: Any) -> Json:
        return _or_text(super().float_schema(schema), r"[\d.]+")

    def literal_schema(self, schema: Any) -> Json:
        return _or_text({"enum": schema["expected"]})

    def timedelta_schema(self, schema: Any) -> Json:
        return {"title": "duration", "type": "string", "pattern": f"^{DURATION}$|{_VARIABLE}"}

    def function_after_schema(self, schema: Any) -> Json:
        if getattr(schema["function"]["function"], "__self__", None) is ByteSize:
            pattern = rf"^[\d.]+ ?([KkMmGgTt][Ii]?)?[Bb]?$|{_VARIABLE}"
            return {"title": "size", "type": ["string", "integer"], "pattern": pattern}
        return super().function_after_schema(schema)

    def function_before_schema(self, schema: Any) -> Json:
        read = super().function_before_schema(schema)
        return {"anyOf": [read["items"], read]} if schema["function"]["function"] is OneOrMore.func else read

    def default_schema(self, schema: Any) -> Json:
        """A key with nothing after it is a key left out."""
        return self.get_flattened_anyof([self.generate_inner(schema["schema"]), {"type": "null"}])

    def model_schema(self, schema: Any) -> Json:
        section, model = super().model_schema(schema), schema["cls"]
        section.pop("description", None)  # a class's docstring is for programmers
        properties, section["properties"] = section["properties"], {}
        own_first = dict.fromkeys(name for each in model.__mro__ for name in inspect.get_annotations(each))
        for name in filter(model.model_fields.__contains__, own_first):
            field = model.model_fields[name]
            key, description = field.alias or name, _description(model, name)
            section["properties"][key] = properties[key] | {"description": description}
            if WORDED_DEFAULT in description:
                section["required"] = [each for each in section.get("required", []) if each != key]
            elif _has_default(field):
                section["properties"][key]["default"] = _written(field.default)
        return section

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        return value


def _has_default(field: FieldInfo) -> bool:
    return not field.is_required() and not field.default_factory and field.default not in (None, "")


def _written(value: Any) -> Any:
    if isinstance(value, timedelta):
        seconds = int(value.total_seconds())
        return next(f"{seconds // length}{unit}" for unit, length in _UNITS.items() if seconds % length == 0)
    if isinstance(value, ByteSize):
        return value.human_readable(decimal=True).replace(".0", "")
    if isinstance(value, BaseModel):
        return {key: _written(each) for key, each in value if key in value.model_fields_set}
    return value


def _description(model: type[BaseModel], name: str) -> str:
    """pydantic's `use_attribute_docstrings` would read the source at every start."""
    ours = [each for each in model.__mro__ if each.__module__.startswith("vedette.")]
    return next(filter(None, (_docstrings(each.__module__).get((each.__name__, name)) for each in ours)), "")


@functools.cache
def _docstrings(module: str) -> dict[tuple[str, str], str]:
    found = {}
    for kind in ast.parse(inspect.getsource(sys.modules[module])).body:
        if isinstance(kind, ast.ClassDef):
            for pair in itertools.pairwise(kind.body):
                match pair:
                    case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                        found[kind.name, name] = " ".join(text.split())
    return found
