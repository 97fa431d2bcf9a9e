"""The `workflows:` section."""

from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, JsonValue, SerializeAsAny, model_validator

from vedette.config.kinds import Kinds
from vedette.config.values import Entry, mistake
from vedette.evaluators.llm.settings import ModelConfig
from vedette.workflows.agent.settings import AgentConfig
from vedette.workflows.steps.base_settings import SCOPE, StepConfig, texts_in
from vedette.workflows.steps.registry import KINDS, one_of

_STEPS = Kinds.of([AgentConfig, *KINDS])
AnyStep = Annotated[SerializeAsAny[StepConfig], one_of(_STEPS, "step"), _STEPS]


class WorkflowConfig(Entry):
    steps: Annotated[list[AnyStep], Field(min_length=1, max_length=100)]
    """Up to 100 steps, taken in order."""
    result: JsonValue = None
    """The run's result, as templates. Default: that of the last step taken."""
    model: ModelConfig | None = None
    """For its steps. The local judge cannot write. Default: the top-level one."""
    reversibility: Literal["low", "high"] = "low"
    """Between steps without an effect, `low` writes a checkpoint after each and `high` after up to five."""
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    """The runs that one process works on at once. A paused run does not count."""

    @model_validator(mode="after")
    def _templates_hold(self) -> Self:
        earlier: list[str] = []
        for index, step in enumerate(self.steps):
            if step.name in earlier:
                raise mistake(f"steps.{index}.name", f"two steps are named `{step.name}`. Give each its own `name:`.")
            for key, template, own_names in step.templates():
                _require_valid(f"steps.{index}.{key}", template, [*SCOPE, *own_names], earlier)
            earlier.append(step.name)
        for template in texts_in(self.result):
            _require_valid("result", template, SCOPE, earlier)
        return self

    def secret_values(self) -> list[str | None]:
        own = self.model.secret_values() if self.model else []
        return [*own, *(secret for step in self.steps for secret in step.secret_values())]


def _require_valid(key: str, template: str, names: Collection[str], steps: Collection[str]) -> None:
    from vedette.workflows.template_language import fault_in

    if fault := fault_in(template, names, steps):
        raise mistake(key, fault)


def _steps_alone(value: Any) -> Any:
    return {"steps": value} if isinstance(value, list) else value


AnyWorkflow = Annotated[
    WorkflowConfig, BeforeValidator(_steps_alone, json_schema_input_type=WorkflowConfig | list[AnyStep])
]
