"""From a change to its verdict, for live changes and backfills alike."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from vedette.config.watches import WatchConfig
from vedette.core.domain import Change, Verdict
from vedette.core.text import one_line
from vedette.db.tables import Row
from vedette.evaluators.evaluations import Outcome, after_bad_answer, after_outage
from vedette.evaluators.judge.base import Brief, Judge
from vedette.evaluators.judge.prompt import item_text
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.calls import Call
from vedette.evaluators.llm.settings import ModelConfig


@dataclass(frozen=True)
class Finding:
    """The last answer about a change: the first part that matched or failed, or else the last part."""

    answer: Answer
    call_ids: list[int]
    unread_parts: int = 0


def judge_change(judge: Judge, brief: Brief, change: Change, ask: Callable[[Messages], Call]) -> Finding:
    """Asks about one part after another. Raises `CannotJudge`, and `OverBudget` if `ask` does."""
    questions = judge.questions(brief, change)
    call_ids, verdict = [], None
    for messages in questions.parts:
        call = ask(messages)
        call_ids.append(call.id)
        verdict = call.answer.verdict and call.answer.verdict.after(verdict)
        answer = replace(call.answer, verdict=verdict)
        if verdict is None or verdict.should_notify:
            return Finding(answer, call_ids)
    return Finding(answer, call_ids, questions.unread_parts)


def final_verdict(verdict: Verdict, change: Change, watch: WatchConfig) -> Verdict:
    """With the watch's own urgency, and without a quotation that the model made up."""
    quotation = one_line(verdict.evidence or "").strip("\"'“”")
    evidence = quotation if quotation and quotation in one_line(item_text(change)) else None
    return replace(verdict, evidence=evidence, urgency=watch.urgency or verdict.urgency)


def postponed(row: Row, answer: Answer, model: ModelConfig | None, due_at: datetime) -> Outcome:
    """What follows an answer without a verdict: another try at `due_at`, while attempts are left."""
    if answer.status == CallStatus.OUTAGE:
        return after_outage(row, answer.error, due_at)
    is_last = model is not None and row.attempts + 1 >= model.max_attempts
    return after_bad_answer(row, answer.error, due_at, is_last=is_last, is_refusal=answer.status == CallStatus.REFUSED)
