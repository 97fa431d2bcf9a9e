"""The judge that asks a model on any OpenAI-compatible server."""

from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field, WithJsonSchema, field_validator, model_validator

from vedette.core.domain import Change, Urgency, Verdict
from vedette.core.text import clean_text
from vedette.evaluators.judge.base import Brief, Questions
from vedette.evaluators.judge.extraction import schema_of, typed_values
from vedette.evaluators.judge.prompt import PROMPT_VERSION, write_questions
from vedette.evaluators.judge.settings import Extract
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.llm.structured import StructuredModel


class Judgment(BaseModel):
    """Whether the item meets the condition."""

    # A model writes the keys in this order, so it gives its reason before it decides.
    reason: str
    should_notify: bool
    urgency: Urgency
    confidence: float = Field(ge=0, le=1)
    evidence: str | None = None

    @field_validator("confidence", mode="before")
    @classmethod
    def _from_percent(cls, value: Any) -> Any:
        # Local grammars do not enforce bounds, and small models like percentages.
        return value / 100 if isinstance(value, int | float) and 1 < value <= 100 else value


def _judgment_with(extract: Extract) -> type[Judgment]:
    class JudgmentAndValues(Judgment):
        """Whether the item meets the condition, and the values that it states."""

        extracted: Annotated[dict[str, Any], WithJsonSchema(schema_of(extract))]

        @model_validator(mode="before")
        @classmethod
        def _typed(cls, data: Any) -> Any:
            if not isinstance(data, dict):
                return data
            return data | {"extracted": typed_values(extract, data.get("extracted"))}

    return JudgmentAndValues


class ModelJudge(StructuredModel):
    def __init__(self, config: ModelConfig, extract: Extract | None = None) -> None:
        super().__init__(config, _judgment_with(extract) if extract else Judgment, "verdict", PROMPT_VERSION)

    def questions(self, brief: Brief, change: Change) -> Questions:
        return write_questions(brief, change, self.model.context_tokens, self.model.max_parts)

    def _accept(self, filled: Any) -> Answer:
        evidence = clean_text(filled.evidence or "") or None
        verdict = Verdict(filled.should_notify, filled.urgency, clean_text(filled.reason), filled.confidence, evidence)
        return Answer(CallStatus.OK, replace(verdict, extracted=getattr(filled, "extracted", None)))
