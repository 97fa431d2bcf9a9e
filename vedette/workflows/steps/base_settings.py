"""The settings that steps share."""

import re
from collections.abc import Collection, Iterator
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from vedette.config.kinds import class_in
from vedette.config.values import Duration, LocalPath, Name, OneOrMore, Section, mistake
from vedette.evaluators.llm.settings import ModelConfig

if TYPE_CHECKING:
    from vedette.workflows.steps.base import Step

StepClass = type["Step[Any]"]
# What every template can use.
SCOPE = ("item", "previous", "change", "verdict", "watch", "run", "steps")
TEMPLATE_MARK = re.compile(r"\{[{%#]")
LONE_EXPRESSION = re.compile(r"\{\{((?:(?!\}\}|\{\{).)+)\}\}", re.DOTALL)


def _expression(value: Any) -> Any:
    """An expression may be written with or without its braces."""
    found = LONE_EXPRESSION.fullmatch(str(value).strip())
    return found[1].strip() if found else str(value) if isinstance(value, bool) else value


Expression = Annotated[str, BeforeValidator(_expression, json_schema_input_type=str | bool)]


class Retry(Section):
    attempts: Annotated[int, Field(ge=1)] = 5
    """Tries in all."""
    wait: Duration = timedelta(seconds=15)
    """After the first failure. It doubles with each, up to 6 hours."""


class StepConfig(Section):
    templated: ClassVar[tuple[str, ...]] = ()  # the keys whose text, at any depth, is a template

    type: str
    """What it does."""
    name: Name
    """A step's result is `steps.NAME`, and a model calls a tool by it. Default: its type."""
    title: str | None = None
    """Free text that names it to people."""
    when: Expression | None = None
    """An expression. If it is false a step is skipped, with a null result, and a tool's call is refused."""
    check: Expression | None = None
    """An expression that also sees `result`. If it is false the run fails; a read-only step is first tried again."""
    timeout: Duration | None = None
    """Of one try or one request to a model, or how long an approval waits. Default: the model's own; an approval waits
    for good."""
    retry: Retry = Field(default_factory=Retry)
    """A model's outage or an empty budget uses no attempt."""
    files: Annotated[list[LocalPath], OneOrMore] = Field(default_factory=list)
    """Files that it depends on. A change to one quarantines the runs under way."""

    @model_validator(mode="before")
    @classmethod
    def _named_by_type(cls, data: Any) -> Any:
        return {**data, "name": data.get("name") or data.get("type")} if isinstance(data, dict) else data

    def templates(self) -> Iterator[tuple[str, str, Collection[str]]]:
        """Each template, between its key and the names that it alone can use."""
        for key in self.templated:
            yield from ((key, text, ()) for text in texts_in(getattr(self, key)))
        if self.when:
            yield "when", f"{{{{ {self.when} }}}}", ()
        if self.check:
            yield "check", f"{{{{ {self.check} }}}}", ("result",)

    def implementation(self) -> StepClass:
        """The class that carries it out, which is in the module of `steps/` that is named after its type."""
        from vedette.workflows.steps.base import Step

        kind: StepClass = class_in(f"vedette.workflows.steps.{self.type}", Step)
        return kind

    def referenced_files(self) -> list[Path]:
        return self.files

    def sources(self) -> list[str]:
        return []

    def keeps_notes(self) -> bool:
        return False

    def limits_cost(self) -> bool:
        return False

    def destinations(self) -> list[str]:
        return []

    def models(self) -> list[ModelConfig | None]:
        """The models that it asks. None stands for the workflow's."""
        return []

    def secret_values(self) -> list[str | None]:
        return [secret for model in self.models() if model for secret in model.secret_values()]


class CallConfig(StepConfig):
    """A step whose effect only the user knows."""

    timeout: Duration = timedelta(seconds=30)
    """Of one try."""
    safety: Literal["read_only", "repeatable", "keyed", "none"] | None = None
    """What makes a second call safe, after a crash or a lost reply. Default: `read_only` for `GET`, or else `none`."""
    verify: Any = None

    @model_validator(mode="after")
    def _one_safety(self) -> Self:
        if self.verify is not None and self.safety is not None:
            raise mistake("verify", "a step is verified or has a `safety:`. Remove one of the two.")
        return self


def texts_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def literal_start(template: str) -> str:
    """The part that no item can change."""
    return TEMPLATE_MARK.split(template, maxsplit=1)[0]
