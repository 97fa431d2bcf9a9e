"""The model as the writer of a briefing."""

from pydantic import BaseModel

from vedette.evaluators.llm.base import Answer
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.llm.structured import StructuredModel


class Story(BaseModel):
    # A model writes the keys in this order, so it picks the items before it speaks of them.
    items: list[int]
    text: str


class Briefing(BaseModel):
    """The items, told as stories."""

    statements: list[Story]


class Writer(StructuredModel):
    def __init__(self, config: ModelConfig, prompt_version: str) -> None:
        super().__init__(config, Briefing, "summary", prompt_version)

    def statements_in(self, answer: Answer) -> list[tuple[str, list[int]]]:
        """Read from the stored output, so that a reused answer gives what a new one does."""
        briefing: Briefing | None = self.filled_form(answer.output)
        return [(story.text, story.items) for story in briefing.statements] if briefing else []
