"""The model as the writer of a briefing."""

from typing import Any

from instructor.utils import extract_json_from_codeblock
from pydantic import BaseModel, ValidationError

from vedette.evaluators.judge.model import ModelJudge
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.settings import ModelConfig


class Story(BaseModel):
    # A model writes the keys in this order, so it picks the items before it speaks of them.
    items: list[int]
    text: str


class Briefing(BaseModel):
    """The items, told as stories."""

    statements: list[Story]


class Writer(ModelJudge):
    form = Briefing
    form_name = "summary"

    def __init__(self, config: ModelConfig, prompt_version: str) -> None:
        super().__init__(config)
        self.prompt_version = prompt_version

    def _accept(self, filled: Any) -> Answer:
        return Answer(CallStatus.OK)

    def statements_in(self, answer: Answer) -> list[tuple[str, list[int]]]:
        """Read from the stored output, so that a reused answer gives what a new one does."""
        try:
            briefing = Briefing.model_validate_json(extract_json_from_codeblock(answer.output or ""))
        except ValidationError:
            return []
        return [(story.text, story.items) for story in briefing.statements]
