"""The settings of the steps that Vedette carries out by itself."""

from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, PrivateAttr, ValidationInfo, model_validator

from vedette.config.values import Distinct, Duration, Name, OneOrMore, mistake
from vedette.config.watches import Text
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.steps.base_settings import StepConfig, literal_start


class LlmConfig(StepConfig):
    templated = ("prompt", "instructions")

    type: Literal["llm"]
    prompt: Text
    """The question, as a template. Each value in it is fenced as data."""
    instructions: Text | None = None
    """How to answer, as a template."""
    model: ModelConfig | None = None
    """The model to ask. Default: the workflow's."""
    background: bool = False
    """Run it as a job of OpenAI's Responses API, which is cancelled after `timeout`, by default a day."""

    def models(self) -> list[ModelConfig | None]:
        return [self.model]


class WriteFileConfig(StepConfig):
    templated = ("path", "content")

    type: Literal["write_file"]
    path: Text
    """A template. The file stays inside the folder that is spelled out before its first value."""
    content: str
    """A template, which replaces the file whole."""
    _folder: Path = PrivateAttr()

    @model_validator(mode="after")
    def _has_a_folder(self, info: ValidationInfo) -> Self:
        project: Path = (info.context or {})["folder"]
        self._folder = project / Path(self.path.removesuffix(self.path_in_folder)).expanduser()
        if literal_start(self.path) != self.path and project.resolve().is_relative_to(self._folder.resolve()):
            raise mistake("path", "an item could name the config itself. Start with a folder, such as drafts/.")
        return self

    @property
    def folder(self) -> Path:
        return self._folder

    @property
    def path_in_folder(self) -> str:
        return self.path[literal_start(self.path).rfind("/") + 1 :]


class NotifyConfig(StepConfig):
    templated = ("subject", "text")

    type: Literal["notify"]
    to: Annotated[list[Name], OneOrMore, Distinct, Field(min_length=1)]
    """Destinations, whose own timeout and retries apply."""
    text: Text
    """The message, as a template."""
    subject: Text | None = None
    """Its subject, as a template."""

    @model_validator(mode="after")
    def _paced_by_destination(self) -> Self:
        if own := {"timeout", "retry"} & self.model_fields_set:
            raise mistake(min(own), "a message follows its destination's `timeout:` and `max_attempts:`. Set those.")
        return self

    def destinations(self) -> list[str]:
        return self.to


class WaitConfig(StepConfig):
    type: Literal["wait"]
    duration: Duration = Field(alias="for")
    """How long the run waits. It holds no worker meanwhile."""


class ApprovalConfig(StepConfig):
    templated = ("question", "value")

    type: Literal["approval"]
    question: Text = "Go on?"
    """What the person is asked."""
    value: JsonValue = None
    """What the person may edit. Later steps read `steps.NAME.value`."""
    notify: Annotated[list[Name], OneOrMore, Distinct] = Field(default_factory=list)
    """Destinations that get the request."""
    on_timeout: Literal["reject", "approve"] = "reject"
    """The decision once `timeout` has passed."""
    on_reject: Literal["stop", "continue"] = "stop"
    """`stop` ends the run as `rejected`. With `continue`, later steps test `steps.NAME.approved`."""

    def destinations(self) -> list[str]:
        return self.notify
