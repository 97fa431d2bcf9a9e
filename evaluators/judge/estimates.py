"""What judging some changes will cost."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from vedette.core.domain import Change
from vedette.db.tables import llm_calls
from vedette.evaluators.judge.base import Brief, CannotJudge, Judge
from vedette.evaluators.llm.base import CallStatus, Messages
from vedette.evaluators.llm.calls import question_hash, stored_answer
from vedette.evaluators.llm.prices import BATCH_SHARE, cost_usd

# Until the model has answered: English text, with the verdict's schema and a short answer.
_TOKENS_PER_BYTE, _ANSWER_TOKENS = 1 / 3, 100
_SAMPLED_CALLS = 200


class Estimate:
    """Counts each distinct question that has no stored answer."""

    def __init__(self, connection: sa.Connection, judge: Judge, brief: Brief) -> None:
        self._connection, self._judge, self._brief = connection, judge, brief
        in_batches = sa.select(llm_calls.c.question_hash).where(
            llm_calls.c.provider_job_id.is_not(None), llm_calls.c.status == CallStatus.STARTED
        )
        self._ordered: set[str] = set(connection.scalars(in_batches))
        self._bytes = 0
        self.calls = self.answered = 0

    def add(self, change: Change) -> None:
        try:
            parts = self._judge.questions(self._brief, change).parts
        except CannotJudge:
            return
        is_answered = True
        for messages in parts:
            question = question_hash(self._judge, messages)
            if stored := stored_answer(self._connection, question):
                if is_answered and stored.answer.verdict and stored.answer.verdict.should_notify:
                    break
                continue
            is_answered = False
            if question not in self._ordered:
                self._ordered.add(question)
                self._bytes += _size(messages)
                self.calls += 1
        self.answered += is_answered

    def cost_usd(self, now: datetime, *, is_batch: bool) -> float | None:
        """None if the model's price is unknown."""
        if not self.calls or self._judge.model is None:
            return 0.0
        tokens_per_byte, answer_tokens = self._rates()
        input_tokens = round(self._bytes * tokens_per_byte / self.calls)
        # One average call, because some prices rise with the length of a request.
        each = cost_usd(self._judge.model, input_tokens, 0, round(answer_tokens), now)
        return None if each is None else each * self.calls * (BATCH_SHARE if is_batch else 1)

    def _rates(self) -> tuple[float, float]:
        """From this model's latest answers, which know the language and how long it thinks."""
        latest = sa.select(llm_calls.c.messages, llm_calls.c.input_tokens, llm_calls.c.output_tokens)
        latest = latest.where(llm_calls.c.model == self._judge.name, llm_calls.c.input_tokens > 0)
        latest = latest.where(llm_calls.c.erased.is_(None))
        calls = self._connection.execute(latest.order_by(llm_calls.c.id.desc()).limit(_SAMPLED_CALLS)).all()
        if not calls:
            return _TOKENS_PER_BYTE, _ANSWER_TOKENS
        size = sum(_size(call.messages) for call in calls)
        return sum(call.input_tokens for call in calls) / size, sum(call.output_tokens for call in calls) / len(calls)


def total_cost(costs: Sequence[float | None]) -> float | None:
    """Unknown if any part is."""
    return None if None in costs else round(sum(filter(None, costs), 0.0), 12)


def _size(messages: Messages) -> int:
    return len(str(messages).encode())
