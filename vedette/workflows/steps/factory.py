"""The kinds of step. A new one is a module here, a line below, and its settings in `config/workflows/`."""

from pkgutil import resolve_name
from typing import Any

from vedette.workflows.steps.base import Step
from vedette.workflows.steps.base_settings import StepConfig

_KINDS = {
    "approval": "vedette.workflows.steps.approval:Approval",
    "command": "vedette.workflows.steps.command:Command",
    "http": "vedette.workflows.steps.http:Http",
    "llm": "vedette.workflows.steps.llm:Llm",
    "notify": "vedette.workflows.steps.notify:Notify",
    "python": "vedette.workflows.steps.python:Python",
    "wait": "vedette.workflows.steps.wait:Wait",
    "write_file": "vedette.workflows.steps.write_file:WriteFile",
    "agent": "vedette.workflows.agent.loop:Agent",
    # These are only an agent's tools.
    "fetch": "vedette.workflows.agent.fetch:Fetch",
    "notes": "vedette.workflows.agent.notes:Notes",
    "query": "vedette.workflows.agent.query:Query",
}


def open_step(config: StepConfig) -> Step[Any]:
    kind: type[Step[Any]] = resolve_name(_KINDS[config.type])
    return kind(config)
