"""What a judge does: it puts a change into questions, and answers each."""

from dataclasses import dataclass, field
from typing import Protocol

from vedette.config.watches import Examples
from vedette.core.domain import Change
from vedette.evaluators.judge.settings import Extract
from vedette.evaluators.llm.base import Messages, Respondent

Lessons = tuple[tuple[str, bool], ...]  # marked texts, newest first, each with whether it should alert


@dataclass(frozen=True)
class Brief:
    """What the user told the judge."""

    condition: str
    examples: Examples
    preferences: str | None = None
    language: str | None = None
    lessons: Lessons = ()  # only the local judge reads these
    extract: Extract = field(default_factory=dict)


@dataclass(frozen=True)
class Questions:
    """One question for each part of a change that will be read."""

    parts: list[Messages]
    unread_parts: int = 0


class CannotJudge(Exception):
    """No question can be asked about this change until the config changes."""


class Judge(Respondent, Protocol):
    def questions(self, brief: Brief, change: Change) -> Questions: ...
