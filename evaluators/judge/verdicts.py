"""From a change to its verdict, for live changes and backfills alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import reduce

from vedette.config.watches import WatchConfig
from vedette.core.domain import Change, Verdict
from vedette.core.text import one_line, plural
from vedette.db.tables import Row
from vedette.evaluators.evaluations import Outcome, after_bad_answer, after_outage
from vedette.evaluators.judge.base import Brief, Judge, Questions
from vedette.evaluators.judge.prompt import item_text
from vedette.evaluators.llm.answers import Call
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.settings import ModelConfig


@dataclass(frozen=True)
class Finding:
    """The answer about a whole change. It has no verdict if that of a part failed."""

    answer: Answer
    call_ids: list[int]
    unread_parts: int = 0


def judge_change(judge: Judge, brief: Brief, change: Change, ask: Callable[[Messages], Call]) -> Finding:
    """Raises `CannotJudge`, and `OverBudget` if `ask` does."""
    return ask_each(judge.questions(brief, change), ask)


def ask_each(questions: Questions, ask: Callable[[Messages], Call]) -> Finding:
    """Asks about one part after another, until one matches."""
    call_ids, verdicts = [], []
    for messages in questions.parts:
        call = ask(messages)
        call_ids.append(call.id)
        if call.answer.verdict is None:
            return Finding(call.answer, call_ids)
        verdicts.append(call.answer.verdict)
        if call.answer.verdict.should_notify:
            break
    verdict = verdict_of_parts(verdicts, questions.unread_parts)
    return Finding(
        replace(call.answer, verdict=verdict), call_ids, 0 if verdict.should_notify else questions.unread_parts
    )


def verdict_of_parts(verdicts: Sequence[Verdict], unread_parts: int) -> Verdict:
    """Only the last part can have matched. A no needs a no for every part, the unread ones included."""
    whole = reduce(lambda earlier, later: later.after(earlier), verdicts)
    if whole.should_notify:
        return whole
    if doubts := [verdict for verdict in verdicts if verdict.is_unsure]:
        return replace(max(doubts, key=lambda verdict: verdict.likelihood), extracted=whole.extracted)
    if not unread_parts:
        return whole
    # By the rule of succession: no part that was read matched, and the others are like them.
    likelihood = round(unread_parts / (len(verdicts) + unread_parts + 1), 2)
    reason = f"No match in the first {plural(len(verdicts), 'part')}, and {unread_parts:,} more went unread."
    return replace(Verdict.unsure(likelihood, reason), extracted=whole.extracted)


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
