"""What a watch's gate has saved and may have missed, under the present condition."""

from dataclasses import asdict
from typing import TypedDict

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import GATE
from vedette.db.tables import LIVE, Row, evaluations, llm_calls
from vedette.db.tallies import SCREENED, Count, counts_of

PRICED_VERDICTS = 2000  # the newest, which say what a skip would have cost
_CAUSES = {
    "start": "It is warming up",
    "edit": "The watch was edited, so it is learning again",
    "drift": "The verdicts drifted, so it is learning again",
}


class GateReport(TypedDict):
    wanted_recall: float
    open: bool
    why_open: str | None
    warning: str | None
    asked: int
    skipped: int
    audits: int
    matches: int
    matches_in_audits: int
    recall: dict[str, float] | None  # the `estimate`, with the `low` and `high` ends of its interval
    calls_saved: int
    saved_usd: float | None


class PassageReport(TypedDict):
    """What the gate made of one change."""

    score: float | None  # None while the gate is open
    chance: float
    audit: bool


def describe_gate(connection: sa.Connection, config: Config, name: str) -> GateReport | None:
    watch = config.watches.get(name)
    if watch is None or watch.recall is None:
        return None
    from vedette.evaluators.gate.estimate import estimate_recall

    tallied = counts_of(connection, SCREENED, name).get(name, {})
    matches, others, skips = (
        tallied.get(f"{watch.condition_version} {outcome}", Count()) for outcome in ("match", "other", "skip")
    )
    screened = (evaluations.c.watch == name) & (evaluations.c.condition_version == watch.condition_version)
    screened &= evaluations.c.backfill_id == LIVE
    chance, verdict = evaluations.c.gate_chance, evaluations.c.should_notify
    # The 1 is written out and the order is whole, as in the partial index, or PostgreSQL would sort every skip.
    drawn = sa.select(chance).where(screened, chance < sa.literal_column("1")).order_by(verdict, chance)
    caught: list[float] = list(connection.scalars(drawn.where(verdict == sa.true())))
    least = [connection.scalar(drawn.where(its).limit(1)) or 1 for its in (verdict.is_(None), verdict == sa.false())]
    recall = estimate_recall(matches.total, caught, skips.total, min(*least, *caught))

    asked = sa.select(evaluations.c.id).where(screened, chance.is_not(None), verdict.is_not(None))
    priced = asked.order_by(evaluations.c.id.desc()).limit(PRICED_VERDICTS)
    spent = sa.select(sa.func.count(), sa.func.sum(llm_calls.c.cost_usd)).where(llm_calls.c.verdict.is_not(None))
    paid = connection.execute(spent.where(llm_calls.c.evaluation_id.in_(priced))).one()
    calls, cost = paid[0], paid[1]
    skips_per_ask = skips.total / max(min(matches.total + others.total, PRICED_VERDICTS), 1)
    why_open, warning = _openness(connection, config, name)
    return {
        "wanted_recall": watch.recall,
        "open": why_open is not None,
        "why_open": why_open,
        "warning": warning,
        "asked": matches.total + others.total,
        "skipped": skips.total,
        "audits": round(matches.amount + others.amount),
        "matches": matches.total,
        "matches_in_audits": len(caught),
        "recall": asdict(recall) if recall else None,
        "calls_saved": round(calls * skips_per_ask),
        "saved_usd": None if cost is None else cost * skips_per_ask,
    }


def describe_passage(evaluation: Row) -> PassageReport | None:
    if evaluation.gate_chance is None:
        return None
    is_audit = evaluation.gate_chance < 1 and evaluation.stage != GATE
    return {"score": evaluation.gate_score, "chance": evaluation.gate_chance, "audit": is_audit}


def _openness(connection: sa.Connection, config: Config, name: str) -> tuple[str | None, str | None]:
    """Why the gate is open, if it is, and the embedder's error."""
    from vedette.evaluators.gate.learner import LEAST_MATCHES, LEAST_OTHERS
    from vedette.evaluators.gate.memory import classifier_of, state_of

    state = state_of(connection, config, name)
    progress, why = state.progress, None
    if not progress.is_warm:
        why = (
            f"{_CAUSES[state.opened_by]}: it needs {LEAST_MATCHES} matches and {LEAST_OTHERS} other verdicts, "
            f"and has {progress.matches:,} and {progress.others:,}."
        )
    elif state.threshold is None:
        why = "It has not yet found changes that it can skip at this recall."
    elif state.embedder_error and classifier_of(connection, name).meaning.any():
        why = "It learned with embeddings, and now has none."
    return why, state.embedder_error
