"""The settings of an agent's tools. The author fixes all of them, and the model fills in `parameters:` alone."""

import functools
import re
from datetime import timedelta
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    ByteSize,
    Field,
    JsonValue,
    SerializeAsAny,
    create_model,
    model_validator,
)

from vedette.config.kinds import Kinds, by_name
from vedette.config.values import Distinct, Duration, Name, OneOrMore, Section, mistake, suggest
from vedette.workflows.steps.base_settings import StepClass, StepConfig
from vedette.workflows.steps.registry import KINDS, one_of

_PYTHON_TYPES = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}


class Parameter(Section):
    description: str = ""
    """What the model is told of it."""
    type: Literal["string", "integer", "number", "boolean"] = "string"
    """The type of its value."""
    enum: Annotated[list[JsonValue], Field(min_length=1)] | None = None
    """The only values that it takes."""
    default: JsonValue = None
    """Without one, the model must give a value."""

    @model_validator(mode="after")
    def _own_values_fit(self) -> Self:
        for key, value in [("default", self.default), *(("enum", each) for each in self.enum or [])]:
            if value is not None and (fault := self.fault_in(value)):
                raise mistake(key, f"`{value}` {fault}. Change it, or the parameter's `type:`.")
        return self

    def fault_in(self, value: Any) -> str | None:
        if type(value) not in _PYTHON_TYPES[self.type]:
            return f"is not of the type {self.type}"
        return f"is not one of {self.enum}" if self.enum and value not in self.enum else None


class ToolApproval(Section):
    notify: Annotated[list[Name], OneOrMore, Distinct] = Field(default_factory=list)
    """Destinations that get the request."""
    timeout: Duration | None = None
    """How long it waits. Default: for good."""
    on_timeout: Literal["reject", "approve"] = "reject"
    """The decision once `timeout` has passed."""
    on_reject: Literal["stop", "continue"] = "continue"
    """With `continue` the model reads the comment, and `stop` ends the run."""


def _described(value: Any) -> Any:
    return {"description": value or ""} if value is None or isinstance(value, str) else value


def _switched(value: Any) -> Any:
    return {} if value is True else None if value is False else value


_Described = Annotated[Parameter, BeforeValidator(_described, json_schema_input_type=Parameter | str | None)]
_Switched = Annotated[ToolApproval | None, BeforeValidator(_switched, json_schema_input_type=bool | ToolApproval)]


class ToolConfig(StepConfig):
    description: str = ""
    """What the model is told of the tool."""
    parameters: dict[Name, _Described] = Field(default_factory=dict)
    """The values that the model chooses, which templates and `when` read as `args`. A description alone will do."""
    approval: _Switched = None
    """Pause the run before each call, until a person decides."""

    @property
    def inputs(self) -> dict[str, Parameter]:
        return self.parameters

    @property
    def purpose(self) -> str:
        return self.description or self.title or self.name

    def require_known_arguments(self, place: str) -> None:
        from vedette.workflows.template_language import argument_fields

        from_model = list(self.inputs)
        for key, template, _ in self.templates():
            if unknown := argument_fields(template) - set(from_model):
                advice = suggest(min(unknown), from_model)
                raise mistake(f"{place}.{key}", f"`parameters:` has no `{min(unknown)}`. {advice}")


class _BuiltIn(ToolConfig):
    about: ClassVar[str]
    takes: ClassVar[dict[str, dict[str, Any]]]

    @model_validator(mode="after")
    def _has_its_own_parameters(self) -> Self:
        if self.parameters:
            raise mistake("parameters", f"this tool has its own ({', '.join(self.takes)}). Remove these.")
        return self

    @property
    def inputs(self) -> dict[str, Parameter]:
        return {name: Parameter(**settings) for name, settings in self.takes.items()}

    @property
    def purpose(self) -> str:
        return " ".join(filter(None, [self.about, self._reach(), self.description]))

    def _reach(self) -> str:
        return ""


def _host(value: str) -> str:
    if not re.fullmatch(r"(\*\.)?[a-z0-9_.-]+(:\d+)?", value.lower()):
        raise ValueError("write a host in ASCII, such as example.com, *.example.com or wiki.local:8080.")
    return value.lower()


class FetchConfig(_BuiltIn):
    about = "Read the text of a web page or a PDF."
    takes: ClassVar = {
        "url": {"description": "The full address."},
        "start": {"description": "To read on, the last result's next_start.", "type": "integer", "default": 0},
    }

    type: Literal["fetch"]
    hosts: Annotated[list[Annotated[str, AfterValidator(_host)]], OneOrMore, Field(min_length=1)] | None = None
    """Such as `example.com`, `*.example.com` or `wiki.local:8080`. Default: any public one."""
    allow_private: bool = False
    """Lets it read private addresses. It needs `hosts`."""
    timeout: Duration = timedelta(seconds=30)
    """Of one download."""
    max_size: ByteSize = ByteSize(20_000_000)
    """Of one response."""

    @model_validator(mode="after")
    def _cannot_roam_at_home(self) -> Self:
        if self.allow_private and not self.hosts:
            raise mistake("allow_private", "a page could send the model anywhere in your network. Add `hosts:`.")
        return self

    def _reach(self) -> str:
        return f"Only on these hosts: {', '.join(self.hosts)}." if self.hosts else ""

    def implementation(self) -> StepClass:
        from vedette.workflows.agent.fetch import FetchTool

        return FetchTool


class QueryConfig(_BuiltIn):
    about = (
        "Search the stored items with one SQLite SELECT on the table items(source, id, title, body, url, fields). "
        "`fields` is a JSON object: use json_extract(fields, '$.name')."
    )
    takes: ClassVar = {"sql": {"description": "The SELECT statement."}}

    type: Literal["query"]
    source: Annotated[list[Name], OneOrMore, Distinct, Field(min_length=1)]
    """The sources whose present items it can search."""
    timeout: Duration = timedelta(seconds=30)
    """For copying the items and running the query."""

    def sources(self) -> list[str]:
        return self.source

    def _reach(self) -> str:
        return f"The sources are: {', '.join(self.source)}."

    def implementation(self) -> StepClass:
        from vedette.workflows.agent.query import QueryTool

        return QueryTool


class NotesConfig(_BuiltIn):
    about = "Keep a short note for your later runs. It replaces the note of the same name."
    takes: ClassVar = {
        "name": {"description": "What the note is about, in a few words."},
        "text": {"description": "The note. An empty one is deleted."},
    }

    type: Literal["notes"]

    def implementation(self) -> StepClass:
        from vedette.workflows.agent.notes import NotesTool

        return NotesTool


_BY_NAME = by_name([FetchConfig, NotesConfig, QueryConfig, *KINDS])


@functools.cache
def _as_tool(name: str) -> Any:
    """A step's own settings, with those of a tool beside them."""
    kind = _BY_NAME[name]
    return kind if issubclass(kind, ToolConfig) else create_model(f"{name}_tool", __base__=(kind, ToolConfig))


_TOOLS = Kinds(_BY_NAME, _as_tool, alone=("fetch", "notes"))
AnyTool = Annotated[SerializeAsAny[ToolConfig], one_of(_TOOLS, "tool"), _TOOLS]
