"""Picks the settings class that an entry's `type:` names, and the class that does its work."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, get_args

from pydantic import BaseModel, BeforeValidator, GetJsonSchemaHandler, TypeAdapter, ValidationInfo
from pydantic_core import CoreSchema

from vedette.config.values import mistake

CUSTOM = "custom"  # the kind of a `type:` that is an entry point's name or an import path


def by_name(classes: Sequence[type[BaseModel]]) -> dict[str, Any]:
    """Each class under the name in its `type: Literal[...]`. The one that takes any name is for users' own classes."""
    return {next(iter(get_args(each.model_fields["type"].annotation)), CUSTOM): each for each in classes}


def by_type(classes: Sequence[type[BaseModel]]) -> BeforeValidator:
    kinds = by_name(classes)
    names = built_in(kinds)

    def validate(entry: Any, info: ValidationInfo) -> Any:
        if not isinstance(entry, dict):
            return entry
        if not isinstance(entry.get("type"), str):
            raise mistake("type", f"this key is required. Add it, with one of: {', '.join(names)}.")
        kind = kinds.get(entry["type"], kinds[CUSTOM])
        return kind.model_validate(entry, context={**(info.context or {}), "built_in": names})

    return BeforeValidator(validate)


def built_in(kinds: Collection[str]) -> list[str]:
    return sorted({*kinds} - {CUSTOM})


@dataclass(frozen=True, eq=False)
class Kinds:
    """Tells the JSON Schema which class each `type:` picks. None is built until a schema is asked for."""

    names: Collection[str]
    class_of: Callable[[str], Any]
    alone: tuple[str, ...] = ()  # the types whose name will do for the whole entry

    @classmethod
    def of(cls, classes: Sequence[type[BaseModel]]) -> "Kinds":
        kinds = by_name(classes)
        return cls(kinds, kinds.__getitem__)

    def __get_pydantic_json_schema__(self, base: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        known = {"enum": built_in(self.names)}
        types = {"anyOf": [known, {"type": "string", "title": "`module:Class`"}]} if CUSTOM in self.names else known
        cases = []
        for name in self.names:
            written: dict[str, Any] = {"not": known} if name == CUSTOM else {"const": name}
            settings = handler(TypeAdapter(self.class_of(name)).core_schema)
            cases.append({"if": {"properties": {"type": written}, "required": ["type"]}, "then": settings})
        entry: dict[str, Any] = {"type": "object", "properties": {"type": types}, "required": ["type"], "allOf": cases}
        entry["x-shared"] = handler(base)  # for the reference, which gives these keys once
        return {"anyOf": [entry, {"enum": list(self.alone)}]} if self.alone else entry


@cache
@cache
def class_in(module: str, base: type) -> Any:
    """The module's own subclass of `base`. It is imported only now, so that reading a config stays quick."""
    classes = (each for each in vars(import_module(module)).values() if isinstance(each, type))
    [found] = (each for each in classes if each.__module__ == module and issubclass(each, base))
    return found
