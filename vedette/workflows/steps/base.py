"""What a kind of step does: it fills its input in, and then acts on it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from vedette.workflows.context import Context, Scope
from vedette.workflows.steps.base_settings import StepConfig

Settings = TypeVar("Settings", bound=StepConfig)
Input = dict[str, Any]


@dataclass(frozen=True)
class Step(ABC, Generic[Settings]):
    config: Settings

    @abstractmethod
    def prepare(self, scope: Scope) -> Input:
        """All that will be done, as JSON data. It has no effect, and an approval shows it."""

    @abstractmethod
    def perform(self, given: Input, context: Context) -> Any:
        """Gives the result, as JSON data.

        It starts from its top again after each pause or crash. So it acts only through `carry_out`, `ask_model` and
        `ask_approval`, which answer from their records, and keeps its place in `context.state`.
        """

    def depends_on(self) -> dict[str, Any]:
        """What gives the step its meaning besides its settings and files, such as the schemas of tools, by name."""
        return {}

    def obstacle(self) -> str | None:
        """What would stop it, found without an effect."""
        return None


def open_step(config: StepConfig) -> Step[Any]:
    return config.implementation()(config)
