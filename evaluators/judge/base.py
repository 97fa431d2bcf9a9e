"""What a judge does: it puts a change into questions, and answers each."""

from vedette.evaluators.llm.base import Brief, CannotJudge, Judge

__all__ = ["Brief", "CannotJudge", "Judge"]
