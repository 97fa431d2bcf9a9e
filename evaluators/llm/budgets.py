"""Daily limits on calls and dollars, for a watch and overall.

`spending.py` charges the calls. After `OverBudget`, the work waits until the error's `until`;
`evaluations.over_budget` does that for an evaluation.

A project with no `budget:` has the default one, with a running total of its own: see `default_budget.py`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import BACKFILL_RANK, LIVE_RANKS
from vedette.core.names import full_name, is_members, owner_of
from vedette.core.text import plural
from vedette.db.leases import Condition, is_leased
from vedette.db.tables import evaluations, llm_calls, spending
from vedette.db.tables.columns import Moment
from vedette.evaluators.evaluations import charged_to
from vedette.evaluators.llm.base import CallStatus
from vedette.evaluators.llm.budget_settings import Budget
from vedette.evaluators.llm.default_budget import DEFAULT_BUDGET, HOW_TO_CHANGE

_ROUNDING_USD = 1e-9


@dataclass(frozen=True)
class Spent:
    """A day's spending against one budget."""

    watch: str | None  # its account: see `account_of`. None for the overall budget
    budget: Budget
    calls: int
    usd: float

    @property
    def is_default(self) -> bool:
        return self.budget is DEFAULT_BUDGET

    @property
    def is_lenient(self) -> bool:
        """It assumes a price where none is known, and never holds a free call: see `default_budget.py`."""
        return self.is_default or is_members(self.watch)

    @property
    def is_used_up(self) -> bool:
        calls, usd = self.budget.calls_per_day, self.budget.usd_per_day
        return (calls is not None and self.calls >= calls) or (usd is not None and self.usd >= usd - _ROUNDING_USD)

    @property
    def label(self) -> str:
        if member := owner_of(self.watch):
            return f"daily limit of {member}"
        return f"budget of {self.watch}" if self.watch else "default budget" if self.is_default else "overall budget"

    def __str__(self) -> str:
        calls, usd = self.budget.calls_per_day, self.budget.usd_per_day
        amounts = [] if usd is None else [f"{_dollars(self.usd)} of {_dollars(usd)}"]
        return ", ".join(amounts if calls is None else [*amounts, f"{self.calls:,} of {plural(calls, 'call')}"])


class OverBudget(Exception):
    """Nothing was written, so the caller's transaction may go on."""

    def __init__(self, spent: Spent, until: datetime, account: str | None = None) -> None:
        super().__init__(said_to(account, spent) + f" {HOW_TO_CHANGE}" * (spent.is_default and not is_members(account)))
        self.spent = spent
        self.until = until


def said_to(account: str | None, spent: Spent) -> str:
    """A member is not told what others have spent."""
    if is_members(account) and not spent.watch:
        return "This server's budget for models is used up for today."
    return f"The {spent.label} is used up for today ({spent})."


def account_of(config: Config, watch: str | None, briefing: str | None = None) -> str | None:
    """What a call is charged to. A member has one account, `USER/`, which removing a watch does not empty."""
    member = owner_of(watch) or owner_of(briefing) or config.member
    return full_name(member, "") if member else watch


def spent_today(connection: sa.Connection, config: Config, watch: str | None, now: datetime) -> Spent | None:
    """Against this watch's own budget, or for None the overall one. None if there is no limit."""
    if (budget := budget_of(config, watch)) is None:
        return None
    usd = spending.c.default_usd if budget is DEFAULT_BUDGET or is_members(watch) else spending.c.usd
    totals = sa.select(sa.func.sum(spending.c.calls).label("calls"), sa.func.sum(usd).label("usd"))
    totals = totals.where(spending.c.day == budget_day(config, now), spending.c.watch == watch if watch else sa.true())
    total = connection.execute(totals).one()
    return Spent(watch, budget, total.calls or 0, round(total.usd or 0.0, 12))


def used_up(connection: sa.Connection, config: Config, watch: str | None, now: datetime) -> Spent | None:
    """The budget that stops a call for this watch, if any."""
    return next((spent for spent in budgets_over(connection, config, watch, now) if spent.is_used_up), None)


def may_free_up(connection: sa.Connection, spent: Spent, now: datetime) -> bool:
    """Whether calls are in flight, which may cost less than was reserved for them."""
    in_flight = sa.exists().where(
        is_leased(evaluations, now),
        charged_to(spent.watch),
        _is_being_asked(),
        llm_calls.c.reserved_day.is_not(None),
        llm_calls.c.reserved_default_usd.is_not(None) if spent.is_lenient else sa.true(),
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
    each = (spent_today(connection, config, owner, now) for owner in dict.fromkeys([None, account_of(config, watch)]))
    return [spent for spent in each if spent]


def budget_of(config: Config, watch: str | None) -> Budget | None:
    if is_members(watch):
        return Budget(usd_per_day=config.members.usd_per_day)
    if watch is not None:
        return config.watches[watch].budget if watch in config.watches else None
    return DEFAULT_BUDGET if config.budget is None else config.written_budget


def _is_being_asked() -> Condition:
    return sa.and_(
        llm_calls.c.evaluation_id == evaluations.c.id,
        llm_calls.c.lease_token == evaluations.c.lease_token,
        llm_calls.c.status == CallStatus.STARTED,
    )


def budget_day(config: Config, now: datetime) -> str:
    return now.astimezone(ZoneInfo(config.timezone)).date().isoformat()


def _dollars(usd: float) -> str:
    return f"${usd:,.2f}" if usd >= 1 or usd == round(usd, 2) else f"${usd:.6f}".rstrip("0")
