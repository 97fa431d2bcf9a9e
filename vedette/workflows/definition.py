"""What a workflow's steps depend on. A run goes on only while that is as it was when the run began."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any

import orjson

from vedette.config.load import ConfigFile
from vedette.core.text import digest
from vedette.workflows.checkpoints import redacted
from vedette.workflows.settings import WorkflowConfig
from vedette.workflows.steps.base import open_step

_VARIABLE = re.compile(r"\$\{\w+\}")
# These change how patiently a thing is done, and not what is done.
_PACE_OF_STEP = {"title", "timeout", "retry", "model", "files"}
_PACE_OF_DESTINATION = {"title", "renamed_from", "urgency", "rate", "timeout", "max_attempts", "on_unknown"}


def meaning_of(file: ConfigFile, workflow: WorkflowConfig) -> dict[str, str]:
    """A hash for each part, under the words that tell a person of its change."""
    parts: dict[str, Any] = {"the list of steps": [step.name for step in workflow.steps], "`result:`": workflow.result}
    for step in workflow.steps:
        # Without defaults, so that a later release's new keys change nothing.
        settings = step.model_dump(mode="json", exclude=_PACE_OF_STEP, exclude_defaults=True)
        parts[f"the definition of the step {step.name}"] = settings
        parts |= open_step(step).depends_on()
        if models := [model for own in step.models() if (model := own or workflow.model or file.config.model)]:
            parts[f"the model of the step {step.name}"] = [
                [model.name, model.base_url, model.parameters, _variables(file, model.api_key)] for model in models
            ]
        for name in step.destinations():
            settings = file.config.destinations[name].model_dump(
                mode="json", exclude=_PACE_OF_DESTINATION, exclude_defaults=True
            )
            parts[f"the destination {name}"] = settings
        for path in step.referenced_files():
            parts[f"the file {os.path.relpath(path, file.folder)}"] = _content_hash(path)

    # A credential counts by its variable's name, so a new value for it changes nothing. Nor does a moved project.
    folder = orjson.dumps(str(file.folder)).decode().strip('"')
    written = {
        name: orjson.dumps(redacted(part, file.secrets), option=orjson.OPT_SORT_KEYS)
        .decode()
        .replace(f'"{folder}/', '"')
        for name, part in parts.items()
    }
    credentials = {name: found for name, text in written.items() if (found := _VARIABLE.findall(text))}
    hashes = {name: digest(_VARIABLE.sub("", text))[:16] for name, text in written.items()}
    return hashes | {"the names of credentials": digest(credentials)[:16]}


def _variables(file: ConfigFile, secret: str | None) -> str:
    return "".join(_VARIABLE.findall(file.secrets.redact(secret or "")))


def _content_hash(path: Path) -> str | None:
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None
