"""A call to a model, as the story of an item or of a run shows it."""

from datetime import datetime
from typing import TypedDict

from vedette.db.tables import llm_calls


class CallReport(TypedDict):
    id: int
    model: str
    prompt_version: str
    status: str
    error: str | None
    input_tokens: int | None
    output_tokens: int | None
    cost_usd: float | None
    latency_ms: int | None
    started_at: datetime


CALL_COLUMNS = [llm_calls.c[name] for name in CallReport.__annotations__]
