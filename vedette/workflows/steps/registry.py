"""The kinds of step that can also be an agent's tools. A new one is a module here, its settings and a line below."""

from typing import Any

from pydantic import BeforeValidator, ValidationInfo

from vedette.config.kinds import Kinds
from vedette.config.values import mistake, suggest
from vedette.workflows.steps.base_settings import StepConfig
from vedette.workflows.steps.call_settings import CommandConfig, HttpConfig, PythonConfig
from vedette.workflows.steps.settings import ApprovalConfig, LlmConfig, NotifyConfig, WaitConfig, WriteFileConfig

KINDS: list[type[StepConfig]] = [
    ApprovalConfig,
    CommandConfig,
    HttpConfig,
    LlmConfig,
    NotifyConfig,
    PythonConfig,
    WaitConfig,
    WriteFileConfig,
]


def one_of(kinds: Kinds, noun: str) -> BeforeValidator:
    """Validates a step or a tool with the settings class that its `type:` names."""

    def validate(entry: Any, info: ValidationInfo) -> Any:
        entry = {"type": entry} if isinstance(entry, str) and kinds.alone else entry
        if not isinstance(entry, dict):
            return entry
        if (kind := str(entry.get("type", ""))) not in kinds.names:
            raise mistake("type", f"this names the kind of {noun}. {suggest(kind, list(kinds.names))}")
        return kinds.class_of(kind).model_validate(entry, context=info.context)

    return BeforeValidator(validate)
