"""The model as the writer of a briefing."""

from typing import Any

from pydantic import BaseModel, model_validator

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


class BriefingWithTrend(Briefing):
    """The items, told as stories, and how their counts have moved."""

    trend: str

    @model_validator(mode="before")
    @classmethod
    def _may_be_left_out(cls, written: Any) -> Any:
        """A default would make it optional in the schema, which a strict server refuses."""
        return {**written, "trend": written.get("trend") or ""} if isinstance(written, dict) else written


class Writer(StructuredModel):
    def __init__(self, config: ModelConfig, prompt_version: str, *, with_trend: bool = False) -> None:
        super().__init__(config, BriefingWithTrend if with_trend else Briefing, "summary", prompt_version)

    def written_in(self, answer: Answer) -> tuple[list[Story], str]:
        """Read from the stored output, so that a reused answer gives what a new one does."""
        briefing: Briefing | None = self.filled_form(answer.output)
        return briefing.statements if briefing else [], getattr(briefing, "trend", "")
