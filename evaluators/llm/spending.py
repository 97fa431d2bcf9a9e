"""Charges calls to the day's budgets: an estimate with each request, and its cost in place of that with the answer."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass

import sqlalchemy as sa

from vedette.core.errors import UsageError
from vedette.core.names import MEMBERS, is_members
from vedette.db.database import advisory_lock
from vedette.db.project import Project
from vedette.db.tables import Row, spending
from vedette.evaluators.evaluations import wake_for_budget
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.budget_settings import unknown_price
from vedette.evaluators.llm.budgets import OverBudget, Spent, account_of, budget_day, budget_of, end_of_day
from vedette.evaluators.llm.default_budget import DEFAULT_BUDGET, default_cost_usd, default_estimate_usd
from vedette.evaluators.llm.prices import reserve_usd
from vedette.evaluators.llm.settings import ModelConfig

_SUMS = (*map(sa.func.sum, spending.c["calls", "usd", "default_usd"]), sa.func.max(spending.c.dearest_usd))
_TOTALS = sa.select(*_SUMS).where(spending.c.day == sa.bindparam("day"))
# Members come as one row, however many they are, and each is read alone when it is needed.
_ACCOUNT: sa.ColumnElement[str] = sa.literal_column(
    f"CASE WHEN substr(watch, length(watch)) = '/' THEN '{MEMBERS}' ELSE watch END"
)
_OF_DAY = _TOTALS.add_columns(_ACCOUNT).group_by(_ACCOUNT)
_OF_MEMBER = _TOTALS.where(spending.c.watch == sa.bindparam("account"))
_ADDING = sa.text(
    "INSERT INTO spending (day, watch, calls, usd, default_usd, dearest_usd) "
    "VALUES (:day, :watch, :calls, :usd, :default_usd, :dearest_usd) "
    "ON CONFLICT (day, watch) DO UPDATE SET calls = spending.calls + excluded.calls, "
    "usd = spending.usd + excluded.usd, default_usd = spending.default_usd + excluded.default_usd, dearest_usd = CASE "
    "WHEN spending.dearest_usd < excluded.dearest_usd THEN excluded.dearest_usd ELSE spending.dearest_usd END"
)


@dataclass
class _Totals:
    calls: int = 0
    usd: float = 0
    default_usd: float = 0
    dearest_usd: float = 0

    def add(self, more: "_Totals") -> None:
        self.calls += more.calls
        self.usd += more.usd
        self.default_usd += more.default_usd
        self.dearest_usd = max(self.dearest_usd, more.dearest_usd)


@contextmanager
def open_account(connection: sa.Connection, project: Project) -> Iterator["Account"]:
    """Any number of calls cost one read and one write. After an exception nothing is written."""
    account = Account(connection, project)
    yield account
    account.write()


class Account:
    def __init__(self, connection: sa.Connection, project: Project) -> None:
        self._connection, self._project, self._now = connection, project, project.now()
        self._day = budget_day(project.config, self._now)
        self._changes: dict[tuple[str, str], _Totals] = defaultdict(_Totals)  # by day and watch
        self._read: dict[str, _Totals] | None = None
        self._of_members: dict[str, _Totals] = {}
        self._were_used_up: set[str | None] = set()

    def reserve(
        self, watch: str | None, model: ModelConfig, messages: Messages, price_share: float, is_confirmed: bool
    ) -> dict[str, object]:
        """Charges one call to an `account_of`, and gives the columns that its row needs. Raises `OverBudget`."""
        is_confirmed &= not is_members(watch)
        estimate = reserve_usd(model, messages, self._now)
        default_usd = None if is_confirmed else default_estimate_usd(model, messages, estimate, self._now)
        for spent in self._spent_over(watch):
            if estimate is None and spent.budget.usd_per_day is not None and not spent.is_lenient:
                raise UsageError(f"The {spent.label}: {unknown_price(model.name)}")
            if spent.is_used_up and not (spent.is_lenient and default_usd is None):
                raise OverBudget(spent, end_of_day(self._project.config, self._now), watch)
        # A model that thinks at length costs more than any estimate from the question.
        usd = max(estimate * price_share, self._totals(watch or "").dearest_usd) if estimate else 0.0
        default_usd = default_usd and (usd or default_usd * price_share)
        self._add(self._day, watch, _Totals(1, usd, default_usd or 0.0))
        return {"reserved_day": self._day, "reserved_usd": usd, "reserved_default_usd": default_usd}

    def settle(self, call: Row, answer: Answer) -> None:
        """Puts the cost in place of the estimate, which stands if the cost is unknown."""
        is_billed = answer.status != CallStatus.OUTAGE or answer.timed_out or answer.cost_usd is not None
        cost, default_cost = (answer.cost_usd, default_cost_usd(answer)) if is_billed else (0.0, 0.0)
        excess = _excess(cost, call.reserved_usd), _excess(default_cost, call.reserved_default_usd)
        account = account_of(self._project.config, call.watch, call.briefing)
        self._were_used_up |= {spent.watch for spent in self._spent_over(account) if spent.is_used_up}
        self._add(call.reserved_day, account, _Totals(0 if is_billed else -1, *excess, cost or 0.0))

    def write(self) -> None:
        if rows := [{"day": day, "watch": watch, **asdict(more)} for (day, watch), more in self._changes.items()]:
            self._connection.execute(_ADDING, rows)
        for owner in () if self._project.is_read_only else self._were_used_up:
            if (spent := self._spent(owner)) and not spent.is_used_up:
                wake_for_budget(self._connection, self._now, owner)

    @property
    def _today(self) -> dict[str, _Totals]:
        """By watch. The lock keeps these true, and spares the writers of several watches' rows a deadlock."""
        if self._read is None:  # not `cached_property`: Python 3.11 would hold one lock for all instances meanwhile
            advisory_lock(self._connection, "budgets")
            rows: Sequence[Row] = self._connection.execute(_OF_DAY, {"day": self._day}).all()
            self._read = defaultdict(_Totals, {row[-1]: _Totals(*row[:-1]) for row in rows})
        return self._read

    def _totals(self, account: str) -> _Totals:
        today = self._today
        if not is_members(account):
            return today[account]
        if account not in self._of_members:
            row = self._connection.execute(_OF_MEMBER, {"day": self._day, "account": account}).one()
            self._of_members[account] = _Totals(*(each or 0 for each in row))
        return self._of_members[account]

    def _add(self, day: str, watch: str | None, more: _Totals) -> None:
        today = [self._totals(watch or ""), *[self._today[MEMBERS]] * is_members(watch)]
        for each in today if day == self._day else ():
            each.add(more)
        self._changes[day, watch or ""].add(more)

    def _spent_over(self, watch: str | None) -> list[Spent]:
        return [spent for owner in dict.fromkeys([None, watch]) if (spent := self._spent(owner))]

    def _spent(self, owner: str | None) -> Spent | None:
        if (budget := budget_of(self._project.config, owner)) is None:
            return None
        own = [self._totals(owner)] if owner else self._today.values()
        usd = sum(each.default_usd if budget is DEFAULT_BUDGET or is_members(owner) else each.usd for each in own)
        return Spent(owner, budget, sum(each.calls for each in own), round(usd, 12))


def _excess(cost: float | None, reserved: float | None) -> float:
    return 0.0 if cost is None or reserved is None else cost - reserved
