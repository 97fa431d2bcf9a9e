"""Daily limits on calls and dollars, for a watch and overall.

Whoever pays for a request calls `reserve` in the transaction that logs it, and `settle` in the one that
stores its answer. `calls.Asker.log` and `calls.record_answer` do both. After `OverBudget`, the work waits
until the error's `until`; `evaluations.over_budget` does that for an evaluation.

A project with no `budget:` has the default one, with a running total of its own: see `default_budget.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import BACKFILL_RANK, LIVE_RANKS
from vedette.core.errors import UsageError
from vedette.core.text import plural
from vedette.db.database import advisory_lock
from vedette.db.leases import Condition, is_leased
from vedette.db.project import Project
from vedette.db.tables import evaluations, llm_calls, spending
from vedette.db.tables.columns import Moment
from vedette.evaluators.evaluations import wake_for_budget
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.budget_settings import Budget, unknown_price
from vedette.evaluators.llm.default_budget import DEFAULT_BUDGET, HOW_TO_CHANGE, default_cost_usd, default_estimate_usd
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.settings import ModelConfig

_ROUNDING_USD = 1e-9
_OF_DAY = (spending.c.day == sa.bindparam("on")) & (spending.c.watch == sa.bindparam("of"))
_DEAREST = sa.select(spending.c.dearest_usd).where(_OF_DAY)
_CHARGING = sa.text(
    "INSERT INTO spending (day, watch, calls, usd, default_usd, dearest_usd) "
    "VALUES (:on, :of, 1, :usd, :default_usd, 0) "
    "ON CONFLICT (day, watch) DO UPDATE SET calls = spending.calls + 1, usd = spending.usd + excluded.usd, "
    "default_usd = spending.default_usd + excluded.default_usd"
)
_COST = sa.bindparam("cost", type_=sa.Float)
_CORRECTING = (
    spending.update()
    .where(_OF_DAY)
    .values(
        calls=spending.c.calls - sa.bindparam("unbilled"),
        usd=spending.c.usd + sa.bindparam("more_usd"),
        default_usd=spending.c.default_usd + sa.bindparam("more_default_usd"),
        dearest_usd=sa.case((spending.c.dearest_usd < _COST, _COST), else_=spending.c.dearest_usd),
    )
)
_OF_CALL = llm_calls.c.id == sa.bindparam("call")
_RESERVED = sa.select(*llm_calls.c["watch", "reserved_day", "reserved_usd", "reserved_default_usd"]).where(_OF_CALL)
_UNRESERVING = llm_calls.update().where(_OF_CALL, llm_calls.c.reserved_day.is_not(None)).values(reserved_day=None)


@dataclass(frozen=True)
class Spent:
    """A day's spending against one budget."""

    watch: str | None  # None for the overall budget
    budget: Budget
    calls: int
    usd: float

    @property
    def is_default(self) -> bool:
        return self.budget is DEFAULT_BUDGET

    @property
    def is_used_up(self) -> bool:
        calls, usd = self.budget.calls_per_day, self.budget.usd_per_day
        return (calls is not None and self.calls >= calls) or (usd is not None and self.usd >= usd - _ROUNDING_USD)

    @property
    def label(self) -> str:
        return f"budget of {self.watch}" if self.watch else "default budget" if self.is_default else "overall budget"

    def __str__(self) -> str:
        calls, usd = self.budget.calls_per_day, self.budget.usd_per_day
        amounts = [] if usd is None else [f"{_dollars(self.usd)} of {_dollars(usd)}"]
        return ", ".join(amounts if calls is None else [*amounts, f"{self.calls:,} of {plural(calls, 'call')}"])


class OverBudget(Exception):
    """Nothing was written, so the caller's transaction may go on."""

    def __init__(self, spent: Spent, until: datetime) -> None:
        super().__init__(f"The {spent.label} is used up for today ({spent})." + f" {HOW_TO_CHANGE}" * spent.is_default)
        self.spent = spent
        self.until = until


def spent_today(connection: sa.Connection, config: Config, watch: str | None, now: datetime) -> Spent | None:
    """Against this watch's own budget, or for None the overall one. None if there is no limit."""
    if (budget := _budget_of(config, watch)) is None:
        return None
    usd = spending.c.default_usd if budget is DEFAULT_BUDGET else spending.c.usd
    totals = sa.select(sa.func.sum(spending.c.calls).label("calls"), sa.func.sum(usd).label("usd"))
    totals = totals.where(spending.c.day == _day(config, now), spending.c.watch == watch if watch else sa.true())
    total = connection.execute(totals).one()
    return Spent(watch, budget, total.calls or 0, round(total.usd or 0.0, 12))


def used_up(connection: sa.Connection, config: Config, watch: str | None, now: datetime) -> Spent | None:
    """The budget that stops a call for this watch, if any."""
    return next((spent for spent in budgets_over(connection, config, watch, now) if spent.is_used_up), None)


def reserve(
    connection: sa.Connection,
    project: Project,
    watch: str | None,
    model: ModelConfig,
    messages: Messages,
    price_share: float,
    is_confirmed: bool,
) -> dict[str, object]:
    """Charges one call, and gives the columns that its `llm_calls` row needs. Raises `OverBudget`."""
    config, now = project.config, project.now()
    estimate = reserve_usd(model, messages, now)
    default_usd = None if is_confirmed else default_estimate_usd(model, messages, estimate, now)
    limits = {owner: budget for owner in (None, watch) if (budget := _budget_of(config, owner))}
    owners = [owner for owner, budget in limits.items() if budget is not DEFAULT_BUDGET or default_usd is not None]
    if owners:
        advisory_lock(connection, "budgets")
    for spent in filter(None, (spent_today(connection, config, owner, now) for owner in owners)):
        if estimate is None and spent.budget.usd_per_day is not None and not spent.is_default:
            raise UsageError(f"The {spent.label}: {unknown_price(model.name)}")
        if spent.is_used_up:
            raise OverBudget(spent, end_of_day(config, now))
    row = {"on": _day(config, now), "of": watch or ""}
    # A model that thinks at length costs more than any estimate from the question.
    usd = max(estimate * price_share, connection.scalar(_DEAREST, row) or 0.0) if estimate else 0.0
    default_usd = default_usd and (usd or default_usd * price_share)
    connection.execute(_CHARGING, {**row, "usd": usd, "default_usd": default_usd or 0.0})
    return {"reserved_day": row["on"], "reserved_usd": usd, "reserved_default_usd": default_usd}


def settle(connection: sa.Connection, project: Project, call_id: int, answer: Answer) -> None:
    """Puts the cost in place of the estimate, which stands if the cost is unknown. A second time does nothing."""
    call = connection.execute(_RESERVED, {"call": call_id}).one()
    if not connection.execute(_UNRESERVING, {"call": call_id}).rowcount:
        return
    config, now = project.config, project.now()
    is_billed = answer.status != CallStatus.OUTAGE or answer.timed_out or answer.cost_usd is not None
    cost, default_cost = (answer.cost_usd, default_cost_usd(answer)) if is_billed else (0.0, 0.0)
    correction = {
        "unbilled": int(not is_billed),
        "more_usd": _excess(cost, call.reserved_usd),
        "more_default_usd": _excess(default_cost, call.reserved_default_usd),
        "cost": cost or 0.0,
    }
    was_used_up = None if project.is_read_only else used_up(connection, config, call.watch, now)
    connection.execute(_CORRECTING, {"on": call.reserved_day, "of": call.watch or "", **correction})
    if was_used_up and (after := spent_today(connection, config, was_used_up.watch, now)) and not after.is_used_up:
        wake_for_budget(connection, now, after.watch)


def may_free_up(connection: sa.Connection, spent: Spent, now: datetime) -> bool:
    """Whether calls are in flight, which may cost less than was reserved for them."""
    in_flight = sa.exists().where(
        is_leased(evaluations, now),
        evaluations.c.watch == spent.watch if spent.watch else sa.true(),
        _is_being_asked(),
        llm_calls.c.reserved_day.is_not(None),
        llm_calls.c.reserved_default_usd.is_not(None) if spent.is_default else sa.true(),
    )
    return bool(connection.scalar(sa.select(in_flight)))


def has_its_turn(paid_work: Sequence[Condition], now: Moment) -> Condition:
    """Under an overall budget, no change is claimed while one of a higher priority has yet to be asked about."""
    waiting = sa.select(evaluations.c.rank).where(
        evaluations.c.rank.in_(LIVE_RANKS),
        evaluations.c.due_at <= now,
        sa.or_(sa.false(), *paid_work),
        ~sa.exists().where(_is_being_asked()),
    )
    first = waiting.order_by(evaluations.c.rank).limit(1).correlate(None).scalar_subquery()
    return evaluations.c.rank <= sa.func.coalesce(first, BACKFILL_RANK)


def end_of_day(config: Config, now: datetime) -> datetime:
    zone = ZoneInfo(config.timezone)
    return datetime.combine(now.astimezone(zone).date() + timedelta(days=1), time(), zone)


def budgets_over(connection: sa.Connection, config: Config, watch: str | None, now: datetime) -> list[Spent]:
    each = (spent_today(connection, config, owner, now) for owner in dict.fromkeys([None, watch]))
    return [spent for spent in each if spent]


def _budget_of(config: Config, watch: str | None) -> Budget | None:
    if watch is not None:
        return config.watches[watch].budget if watch in config.watches else None
    return DEFAULT_BUDGET if config.budget is None else config.written_budget


def _excess(cost: float | None, reserved: float | None) -> float:
    return 0.0 if cost is None or reserved is None else cost - reserved


def _is_being_asked() -> Condition:
    return sa.and_(
        llm_calls.c.evaluation_id == evaluations.c.id,
        llm_calls.c.lease_token == evaluations.c.lease_token,
        llm_calls.c.status == CallStatus.STARTED,
    )


def _day(config: Config, now: datetime) -> str:
    return now.astimezone(ZoneInfo(config.timezone)).date().isoformat()


def _dollars(usd: float) -> str:
    return f"${usd:,.2f}" if usd >= 1 or usd == round(usd, 2) else f"${usd:.6f}".rstrip("0")
