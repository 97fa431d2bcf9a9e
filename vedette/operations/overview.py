"""What an operator looks at: short lists, each read through an index or from the newest rows."""

from datetime import datetime
from typing import Any, NotRequired, TypedDict

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import ActionState, Item, PollStatus
from vedette.core.names import is_members
from vedette.db.leases import Condition, is_leased
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import (
    LIVE,
    Row,
    action_attempts,
    action_items,
    actions,
    evaluations,
    llm_calls,
    objects,
    poll_runs,
    polls,
)
from vedette.db.turns import of_config
from vedette.db.windows import among_newest
from vedette.destinations.base import Outcome
from vedette.health.backlog import Backlog, backlogs
from vedette.mirror.report import Absorptions, absorbed_by_source
from vedette.polling.report import PollReport, StopReport, Stops, describe_poll

LISTED = 20
RECENT_ROWS = 2000
_MOST_EXPENSIVE = 5
_MANY_TRIES = sa.literal_column("3", sa.Integer)  # written out, as in the partial indexes
_ITEM = (objects.c.id.label("object_id"), objects.c.external_id, objects.c.title)


class ListedPoll(PollReport):
    id: int
    source: str
    is_running: bool
    is_of_stopped_source: bool


class RecentFailure(TypedDict):
    kind: str
    name: str | None
    error: str | None
    started_at: datetime
    times: int
    scope: NotRequired[str]  # these two, for a poll
    dagster_run_id: NotRequired[str | None]


class AboutItem(TypedDict):
    object_id: NotRequired[int | None]
    label: str | None


class RetriedTask(AboutItem):
    kind: str
    name: str
    tries: int
    last_error: str | None
    due_at: datetime
    scope: NotRequired[str]


class StuckSend(AboutItem):
    dedupe_key: str
    kind: str
    destination: str
    last_error: str | None
    created_at: datetime


class ExpensiveEvaluation(AboutItem):
    watch: str
    backfill_id: int
    cost_usd: float | None
    tokens: int | None
    calls: int


class Overview(TypedDict):
    backlogs: dict[str, Backlog]
    absorbed: dict[str, Absorptions]
    active_polls: list[ListedPoll]
    more_polls_after: int | None
    disabled_polls: list[ListedPoll]
    stopped_watches: dict[str, StopReport]
    failures: list[RecentFailure]
    much_retried: list[RetriedTask]
    dead_letters: list[StuckSend]
    expensive: list[ExpensiveEvaluation]


def operations(project: Project, polls_after: int = 0) -> Overview:
    with project.database.read() as connection:
        config, stops = project.config, Stops(connection)
        active = _polls(connection, project, stops, (polls.c.status == PollStatus.ACTIVE) & (polls.c.id > polls_after))
        # A member has few, whose numbers would tell in which order others came to them.
        listed = len(active) if config.member else LISTED
        absorbed = {} if config.member else absorbed_by_source(connection)  # its totals began before their watch
        idle = polls.c.status.in_([PollStatus.STOPPED, PollStatus.PAUSED])
        return {
            "backlogs": backlogs(connection, project),
            "absorbed": {
                name: found for name, found in absorbed.items() if name in config.sources and not is_members(name)
            },
            "active_polls": active[:listed],
            "more_polls_after": active[LISTED - 1]["id"] if len(active) > listed else None,
            "disabled_polls": _polls(connection, project, stops, idle)[: None if config.member else LISTED],
            "stopped_watches": {name: stop for name in project.config.watches if (stop := stops.of(watch=name))},
            "failures": _failures(connection, config),
            "much_retried": _much_retried(connection, config),
            "dead_letters": sends_in(connection, project, ActionState.DEAD),
            "expensive": _expensive(connection, config),
        }


def sends_in(connection: sa.Connection, project: Project, state: ActionState) -> list[StuckSend]:
    """Newest first, each with one of the items that it carries."""
    carried = (
        sa.select(evaluations.c.object_id)
        .join_from(action_items, evaluations)
        .where(action_items.c.action_id == actions.c.id)
    )
    newest = sa.select(*actions.c["dedupe_key", "kind", "destination", "last_error", "created_at"])
    newest = newest.add_columns(carried.limit(1).scalar_subquery().label("carried")).where(actions.c.state == state)
    sends = (
        newest.where(of_config(actions, project.config))
        .order_by(_newest_first(actions, project.config))
        .limit(LISTED)
        .subquery()
    )
    with_items = sa.select(sends, *_ITEM).outerjoin(objects, objects.c.id == sends.c.carried)
    rows = connection.execute(with_items.order_by(sends.c.created_at.desc()))
    return [from_row(StuckSend, row, label=_label(row)) for row in rows]


def _polls(connection: sa.Connection, project: Project, stops: Stops, where: Condition) -> list[ListedPoll]:
    first = polls.select().add_columns(is_leased(polls, project.now()).label("is_running"))
    first = first.where(where, of_config(polls, project.config))
    first = first.order_by(polls.c.source) if project.config.member else first.order_by(polls.c.id).limit(LISTED + 1)
    return [
        from_row(
            ListedPoll, poll, **describe_poll(poll, stops), is_of_stopped_source=bool(stops.of(source=poll.source))
        )
        for poll in connection.execute(first)
    ]


def _failures(connection: sa.Connection, config: Config) -> list[RecentFailure]:
    of_polls = sa.select(polls.c.source.label("name"), poll_runs.c.error, poll_runs.c.started_at, polls.c.scope)
    of_polls = of_polls.add_columns(poll_runs.c.dagster_run_id).join_from(poll_runs, polls)
    of_calls = sa.select(llm_calls.c.watch.label("name"), llm_calls.c.error, llm_calls.c.started_at)
    of_calls = of_calls.where(_recent(llm_calls, config), llm_calls.c.error.is_not(None))
    of_sends = sa.select(actions.c.destination.label("name"), action_attempts.c.detail.label("error"))
    of_sends = of_sends.add_columns(action_attempts.c.started_at).join_from(action_attempts, actions)
    of_sends = of_sends.where(_recent(action_attempts, config), action_attempts.c.outcome != Outcome.SENT)
    queries = {
        "poll": of_polls.where(poll_runs.c.error.is_not(None), of_config(polls, config)).order_by(
            _newest_first(poll_runs, config)
        ),
        "model call": of_calls.order_by(_newest_first(llm_calls, config)),
        "send": of_sends.where(of_config(actions, config)).order_by(_newest_first(action_attempts, config)),
    }
    found = [(kind, row) for kind, query in queries.items() for row in connection.execute(query.limit(LISTED))]
    alike: dict[object, RecentFailure] = {}
    for kind, row in sorted(found, key=lambda each: each[1].started_at, reverse=True):
        alike.setdefault((kind, row.name, row.error), from_row(RecentFailure, row, kind=kind, times=0))["times"] += 1
    return list(alike.values())[:LISTED]


def _much_retried(connection: sa.Connection, config: Config) -> list[RetriedTask]:
    def of(table: sa.Table, name: sa.Column[str], tries: sa.ColumnElement[int]) -> sa.Select[Any]:
        retried = sa.select(name.label("name"), tries.label("tries"), table.c.last_error, table.c.due_at)
        retried = retried.where(of_config(table, config))
        return retried.where(tries >= _MANY_TRIES, table.c.due_at.is_not(None)).order_by(table.c.id).limit(LISTED)

    changes = of(evaluations, evaluations.c.watch, evaluations.c.attempts + evaluations.c.outages)
    queries = {
        "poll": of(polls, polls.c.source, polls.c.attempts).add_columns(polls.c.scope),
        "change": changes.add_columns(*_ITEM).join_from(evaluations, objects).where(evaluations.c.backfill_id == LIVE),
        "send": of(actions, actions.c.destination, actions.c.attempts),
    }
    found = [
        from_row(RetriedTask, row, kind=kind, label=_label(row))
        for kind, query in queries.items()
        for row in connection.execute(query)
    ]
    return sorted(found, key=lambda each: -each["tries"])[:LISTED]


def _expensive(connection: sa.Connection, config: Config) -> list[ExpensiveEvaluation]:
    calls = sa.select(*llm_calls.c["evaluation_id", "cost_usd", "input_tokens", "output_tokens"])
    recent = calls.order_by(_newest_first(llm_calls, config)).limit(RECENT_ROWS).subquery()
    cost = sa.func.sum(recent.c.cost_usd).label("cost_usd")
    tokens = sa.func.sum(recent.c.input_tokens + recent.c.output_tokens).label("tokens")
    totals = sa.select(recent.c.evaluation_id, cost, tokens, sa.func.count().label("calls"))
    totals = totals.where(recent.c.input_tokens > 0, recent.c.evaluation_id.is_not(None))
    top = totals.group_by(recent.c.evaluation_id).order_by(cost.desc().nulls_last(), tokens.desc())
    dearest = top.limit(_MOST_EXPENSIVE).subquery()
    named = sa.select(dearest, *evaluations.c["watch", "backfill_id"], *_ITEM).select_from(dearest)
    named = named.join(evaluations, evaluations.c.id == dearest.c.evaluation_id).join(objects)
    rows = connection.execute(named.order_by(dearest.c.cost_usd.desc().nulls_last(), dearest.c.tokens.desc()))
    return [from_row(ExpensiveEvaluation, row, label=_label(row)) for row in rows]


def _recent(table: sa.Table, config: Config) -> Condition:
    return sa.true() if config.member else among_newest(table, RECENT_ROWS)


def _newest_first(table: sa.Table, config: Config) -> sa.ColumnElement[Any]:
    """The + keeps a planner from reading everybody's rows in this order, to find a member's."""
    return (table.c.id + 0 if config.member else table.c.id).desc()


def _label(row: Row) -> str | None:
    return Item(row.external_id, row.title).label if getattr(row, "external_id", None) else None
