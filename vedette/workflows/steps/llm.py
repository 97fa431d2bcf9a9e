"""The `llm` step: one question to a model."""

from typing import Any

from vedette.workflows.context import Context, Scope
from vedette.workflows.model_calls import ask_in_background, ask_model
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.settings import LlmConfig
from vedette.workflows.templates import FENCE_NOTICE, fill, in_prompt


class Llm(Step[LlmConfig]):
    def prepare(self, scope: Scope) -> Input:
        return {key: fill(getattr(self.config, key) or "", scope, in_prompt) for key in ("instructions", "prompt")}

    def perform(self, given: Input, context: Context) -> Any:
        messages = [
            {"role": "system", "content": f"{given['instructions']}\n\n{FENCE_NOTICE}".strip()},
            {"role": "user", "content": given["prompt"]},
        ]
        ask = ask_in_background if self.config.background else ask_model
        return {"text": ask(context, context.model(self.config.model), messages).text}
