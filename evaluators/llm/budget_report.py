"""Today's spending against each budget, and the work that waits for one."""

from collections.abc import Collection, Iterator
from datetime import datetime
from typing import TypedDict

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.db.tables import evaluations
from vedette.db.turns import of_config
from vedette.evaluators.evaluations import waits_for_budget
from vedette.evaluators.llm.budgets import Spent, account_of, end_of_day, said_to, spent_today, used_up
from vedette.evaluators.llm.default_budget import DEFAULT_BUDGET, HOW_TO_CHANGE, price_note


class BudgetReport(TypedDict):
    watch: str | None  # None for the overall budget
    usd_per_day: float | None
    calls_per_day: int | None
    default: bool
    usd: float
    calls: int
    used_up: bool
    resets_at: datetime
    message: str


def budgets_today(connection: sa.Connection, project: Project, watches: Collection[str]) -> list[BudgetReport]:
    """The written ones come first. The default is left out where there is no model to pay."""
    config, now = project.config, project.now()
    accounts = dict.fromkeys(account_of(config, watch) for watch in (None, *watches))
    budgets = filter(None, (spent_today(connection, config, account, now) for account in accounts))
    return [
        {
            "watch": None if config.member else spent.watch,
            "usd_per_day": spent.budget.usd_per_day,
            "calls_per_day": spent.budget.calls_per_day,
            "default": spent.is_default,
            "usd": spent.usd,
            "calls": spent.calls,
            "used_up": spent.is_used_up,
            "resets_at": end_of_day(config, now),
            "message": _message(config, spent),
        }
        for spent in sorted(budgets, key=lambda spent: spent.is_default)
        if not spent.is_lenient or config.models()
    ]


def _message(config: Config, spent: Spent) -> str:
    line = f"{spent.label[0].upper()}{spent.label[1:]} today: {spent}{', used up' * spent.is_used_up}"
    notes = filter(None, map(price_note, config.models())) if spent.is_default else ()
    return "\n  ".join([line, *dict.fromkeys(notes)])


def held_work(connection: sa.Connection, project: Project) -> Iterator[tuple[str, Spent, int, str]]:
    """Each watch that waits, with the budget in its way, the number of changes and a message."""
    config, now = project.config, project.now()
    held = (
        sa.select(evaluations.c.watch, sa.func.count().label("total"))
        .add_columns((sa.func.max(evaluations.c.due_at) > now).label("is_asleep"))
        .where(waits_for_budget(now), of_config(evaluations, config))
        .group_by(evaluations.c.watch)
    )
    for row in connection.execute(held.order_by(evaluations.c.watch)).all():
        watch, count = row.watch, row.total
        spent = used_up(connection, config, watch, now)
        if config.member and not spent and row.is_asleep:  # they cannot read what the others have spent
            spent = Spent(None, DEFAULT_BUDGET, 0, 0)
        if spent:
            remedy = HOW_TO_CHANGE if spent.is_default else "Raise `budget:` to go on sooner."
            remedy = "An admin can raise it." if config.member else remedy
            message = (
                f"{said_to(account_of(config, watch), spent)} {plural(count, 'change')} of {watch} will wait "
                f"unjudged until midnight ({config.timezone}). {remedy}"
            )
            yield watch, spent, count, message
