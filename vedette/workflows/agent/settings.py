"""The settings of the `agent` step."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from vedette.config.values import mistake
from vedette.config.watches import Text
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.agent.tool_settings import AnyTool
from vedette.workflows.steps.base_settings import StepClass, StepConfig


class AgentConfig(StepConfig):
    templated = ("goal", "instructions")

    type: Literal["agent"]
    goal: Text
    """What to achieve, as a template. Each value in it is fenced as data."""
    instructions: Text | None = None
    """How to go about it, as a template."""
    tools: Annotated[list[AnyTool], Field(min_length=1, max_length=30)]
    """All that the model can do, up to 30. Any step but `agent` can be a tool, with that step's keys too."""
    model: ModelConfig | None = None
    """Set its `context_tokens`, which sizes results and summaries. Default: the workflow's."""
    max_turns: Annotated[int, Field(ge=1, le=200)] = 10
    """Answers of the model. The last turn is told to call no tool."""
    max_usd: Annotated[float, Field(gt=0, allow_inf_nan=False)] | None = None
    """The most that this step may cost in one run. The model needs a price."""

    @model_validator(mode="after")
    def _tools_hold(self) -> Self:
        for index, tool in enumerate(self.tools):
            if any(earlier.name == tool.name for earlier in self.tools[:index]):
                raise mistake(f"tools.{index}.name", f"two tools are named `{tool.name}`. Give each its own `name:`.")
            tool.require_known_arguments(f"tools.{index}")
        return self

    def templates(self) -> Iterator[tuple[str, str, Collection[str]]]:
        yield from super().templates()
        for index, tool in enumerate(self.tools):
            yield from ((f"tools.{index}.{key}", text, (*names, "args")) for key, text, names in tool.templates())

    def referenced_files(self) -> list[Path]:
        return [*self.files, *(file for tool in self.tools for file in tool.referenced_files())]

    def sources(self) -> list[str]:
        return [name for tool in self.tools for name in tool.sources()]

    def destinations(self) -> list[str]:
        asked = [name for tool in self.tools if tool.approval for name in tool.approval.notify]
        return [*asked, *(name for tool in self.tools for name in tool.destinations())]

    def models(self) -> list[ModelConfig | None]:
        return [self.model, *(model for tool in self.tools for model in tool.models())]

    def keeps_notes(self) -> bool:
        return any(tool.type == "notes" for tool in self.tools)

    def limits_cost(self) -> bool:
        return self.max_usd is not None

    def secret_values(self) -> list[str | None]:
        return [*super().secret_values(), *(secret for tool in self.tools for secret in tool.secret_values())]

    def implementation(self) -> StepClass:
        from vedette.workflows.agent.step import Agent

        return Agent
