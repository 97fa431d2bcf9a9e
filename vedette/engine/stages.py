"""The list of stages, in the order of the flow. A new stage is a member of `Stage` and one entry here.

Each entry imports its code when it is first used, so that a project starts without the stages that it lacks.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, ClassVar

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import BATCHES, WATCH_STAGES, Stage
from vedette.core.names import MEMBERS
from vedette.db.leases import Condition, has_claimable, is_claimable, is_leased
from vedette.db.project import Project
from vedette.db.tables import (
    LIVE,
    action_items,
    actions,
    board_claims,
    boards,
    editions,
    evaluations,
    polls,
    provider_jobs,
    workflow_runs,
)
from vedette.queues.worker_pool import DrainOptions, DrainResult

Drain = Callable[[Project, Collection[str], DrainOptions], DrainResult]
Task = tuple[Stage, str]  # a stage, with one of the names by which its work is divided


@dataclass(frozen=True)
class Queues:
    """A look at the queues that claims nothing."""

    connection: sa.Connection
    project: Project
    now: datetime
    cron_due_by: datetime  # a later slot is left to its schedule

    @property
    def config(self) -> Config:
        return self.project.config

    def has(self, table: sa.Table, *any_of: Condition) -> bool:
        return has_claimable(self.connection, table, sa.or_(sa.false(), *any_of), self.now)


class StageSpec(ABC):
    check: ClassVar[str]  # the name of its check in Dagster
    counts: ClassVar[Sequence[str]]  # shown there even when zero, so that they can be plotted
    icons: ClassVar[Sequence[str]] = ()
    inbox_page: ClassVar[str] = "/?watch={name}"

    @abstractmethod
    def load(self) -> Drain:
        """The function that does the due work."""

    @abstractmethod
    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        """The names that have work."""

    @abstractmethod
    def describe(self, config: Config, name: str) -> str: ...

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        """Queries for the names whose work some process holds."""
        yield from ()

    def upstream(self, config: Config, name: str) -> list[Task]:
        return []

    def matches_shown(self, config: Config, name: str) -> list[str] | None:
        """The watches whose latest matches Dagster shows beside it."""
        return None


STAGES: dict[Stage, StageSpec] = {}
OF_MEMBERS = {
    Stage.MIRROR: "All that members watch. A public address is polled once for all of them.",
    Stage.RULES: "The rules of members' watches.",
    Stage.JUDGMENTS: "The conditions of members' watches.",
    Stage.ALERTS: "Members' alerts, to their own destinations.",
    Stage.BRIEFINGS: "Members' briefings.",
    Stage.NOTICES: "What broke and what recovered, to each member's own chat and mail.",
}


def upstream_of(config: Config, task: Task) -> list[Task]:
    stage, name = task
    if name != MEMBERS:
        return STAGES[stage].upstream(config, name)
    flow = [Stage.MIRROR, *WATCH_STAGES]
    return [(each, MEMBERS) for each in (flow[: flow.index(stage)] if stage in flow else flow)[-1:]]


def entry(stage: Stage) -> Callable[[type[StageSpec]], type[StageSpec]]:
    def add(spec: type[StageSpec]) -> type[StageSpec]:
        STAGES[stage] = spec()
        return spec

    return add


@entry(Stage.MIRROR)
class Mirror(StageSpec):
    check, inbox_page = "polls_succeed", "/operations"
    counts = ("polls", "checked", "created", "updated", "deleted", "cost_usd")

    def load(self) -> Drain:
        from vedette.polling.stage import poll_sources

        return poll_sources

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.polling.schedule import CRON
        from vedette.polling.stage import ready_polls

        is_overdue = (polls.c.due_reason != CRON) | (polls.c.due_at <= queues.cron_due_by)
        is_ready = ready_polls(queues.config, list(names), queues.now, minds_gap=False)
        sources = sa.select(polls.c.source + "").where(is_claimable(polls, queues.now), is_ready, is_overdue)
        return [row[0] for row in queues.connection.execute(sources.distinct())]

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        yield sa.select(polls.c.source).where(is_leased(polls, now))

    def describe(self, config: Config, name: str) -> str:
        return f"Every object of {name}, with a version for each change."

    def matches_shown(self, config: Config, name: str) -> list[str]:
        return list(config.watches_of(name))


class _OfAWatch(StageSpec):
    def matches_shown(self, config: Config, name: str) -> list[str]:
        return [name]


def _leased_changes(stage: Stage, now: datetime) -> sa.Select[Any]:
    return sa.select(evaluations.c.watch).filter_by(stage=stage, backfill_id=LIVE).where(is_leased(evaluations, now))


@entry(Stage.RULES)
class Rules(_OfAWatch):
    check, counts = "rule_can_be_evaluated", ("passed", "filtered", "cost_usd")

    def load(self) -> Drain:
        from vedette.evaluators.rules.stage import apply_rules

        return apply_rules

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.evaluators.rules.stage import ready_for_rules

        return [name for name in names if queues.has(evaluations, ready_for_rules([name]))]

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        yield _leased_changes(Stage.RULES, now)

    def describe(self, config: Config, name: str) -> str:
        return f"`{rule}`" if (rule := config.watches[name].where) else "No rule: every change passes."

    def upstream(self, config: Config, name: str) -> list[Task]:
        return [(Stage.MIRROR, source) for source in config.watches[name].source]


@entry(Stage.JUDGMENTS)
class Judgments(_OfAWatch):
    check, counts = "nothing_is_left_unjudged", ("matched", "unmatched", "unsure", "unjudged", "calls", "cost_usd")

    def load(self) -> Drain:
        from vedette.evaluators.judge.stage import judge_changes

        return judge_changes

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.evaluators.judge.groups import judge_groups

        groups = {name: judge_groups(queues.config, [name])[0] for name in names}
        return [name for name, group in groups.items() if queues.has(evaluations, group.ready(queues.now))]

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        yield _leased_changes(Stage.JUDGMENTS, now)

    def describe(self, config: Config, name: str) -> str:
        return config.watches[name].condition or "The rule alone decides."

    def upstream(self, config: Config, name: str) -> list[Task]:
        return [(Stage.RULES, name)]


@entry(Stage.ALERTS)
class Alerts(_OfAWatch):
    check, counts = "nothing_is_left_unsent", ("delivered", "cost_usd")

    def load(self) -> Drain:
        from vedette.ledger.stage import send_alerts

        return send_alerts

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.ledger.stage import ready_alerts

        tos = queues.config.destinations
        return [name for name in names if queues.has(actions, *(ready_alerts(to, [name], queues.now) for to in tos))]

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        watches = sa.select(evaluations.c.watch).select_from(actions.join(action_items).join(evaluations))
        yield watches.where(is_leased(actions, now), actions.c.edition_id.is_(None))

    def describe(self, config: Config, name: str) -> str:
        return f"One alert for each match, to {', '.join(config.watches[name].notify) or '`vedette alerts` alone'}."

    def upstream(self, config: Config, name: str) -> list[Task]:
        return [(Stage.JUDGMENTS, name)]


@entry(Stage.BOARDS)
class Boards(StageSpec):
    check, icons = "the_board_is_kept_current", ("notion",)
    counts = ("claimed", "completed", "retried", "failed", "cancelled", "expired", "cost_usd")

    def load(self) -> Drain:
        from vedette.boards.stage import work_boards

        return work_boards

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.boards.stage import ready_board, ready_claims

        both = ((boards, ready_board), (board_claims, ready_claims))
        return {
            name for name in names for table, ready in both if queues.has(table, ready(queues.config, name, queues.now))
        }

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        return (sa.select(table.c.board).where(is_leased(table, now)) for table in (boards, board_claims))

    def describe(self, config: Config, name: str) -> str:
        board = config.boards[name]
        return board.title or f"Claims the tasks of a Notion board for `{board.run}`, and shows how each ended."


@entry(Stage.WORKFLOWS)
class Workflows(StageSpec):
    check, inbox_page = "no_run_is_stuck", "/decisions"
    counts = ("done", "waiting", "failed", "effects", "calls", "cost_usd")

    def load(self) -> Drain:
        from vedette.workflows.stage import run_workflows

        return run_workflows

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.workflows.stage import ready_messages, ready_runs

        return [
            name
            for name in names
            if queues.has(workflow_runs, ready_runs(name, queues.now))
            or queues.has(actions, *(ready_messages([name], to, queues.now) for to in queues.config.destinations))
        ]

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        yield sa.select(workflow_runs.c.workflow).where(is_leased(workflow_runs, now))

    def describe(self, config: Config, name: str) -> str:
        workflow = config.workflows[name]
        return workflow.title or f"One run for each match or task: {', '.join(step.name for step in workflow.steps)}."

    def upstream(self, config: Config, name: str) -> list[Task]:
        watches = [(Stage.JUDGMENTS, key) for key, watch in config.watches.items() if watch.run == name]
        return [*watches, *((Stage.BOARDS, key) for key, board in config.boards.items() if board.run == name)]


@entry(Stage.BRIEFINGS)
class Briefings(StageSpec):
    check, inbox_page = "editions_are_sent", "/briefings"
    counts = ("editions", "matches", "calls", "delivered", "cost_usd")

    def load(self) -> Drain:
        from vedette.briefings.stage import send_briefings

        return send_briefings

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.briefings.stage import ready_edition
        from vedette.ledger.stage import ready_briefings

        is_overdue = editions.c.waits_until.is_not(None) | (editions.c.due_at <= queues.cron_due_by)
        return [
            name
            for name in names
            if queues.has(editions, ready_edition(queues.config, name, queues.now) & is_overdue)
            or queues.has(actions, *(ready_briefings(to, [name], queues.now) for to in queues.config.destinations))
        ]

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        yield sa.select(editions.c.briefing).where(is_leased(editions, now))
        yield sa.select(editions.c.briefing).join(actions).where(is_leased(actions, now))

    def describe(self, config: Config, name: str) -> str:
        cron = config.briefings[name].cron
        return f"An edition at `{cron}`, {config.timezone}, with the matches that no other has told."

    def upstream(self, config: Config, name: str) -> list[Task]:
        return [(Stage.ALERTS, watch) for watch in config.watches_in(name)]


@entry(Stage.NOTICES)
class Notices(StageSpec):
    check, counts, inbox_page = "the_operator_is_reached", ("delivered",), "/operations"

    def load(self) -> Drain:
        from vedette.health.notices import tell_operator

        return tell_operator

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.health.notices import has_news_for_operator
        from vedette.ledger.stage import ready_notices

        is_unsent = queues.has(actions, *(ready_notices(to, queues.now) for to in queues.config.destinations))
        return names if is_unsent or has_news_for_operator(queues.project) else []

    def describe(self, config: Config, name: str) -> str:
        return f"What broke and what recovered, to {', '.join(config.operator) or 'the chat and mail of each watch'}."

    def upstream(self, config: Config, name: str) -> list[Task]:
        return [(stage, each) for stage in (Stage.ALERTS, Stage.WORKFLOWS) for each in config.names_in(stage)]


@entry(Stage.BACKFILLS)
class Backfills(StageSpec):
    check, counts, inbox_page = "no_batch_is_stuck", ("submitted", "polls", "collected", "judged"), "/operations"

    def load(self) -> Drain:
        from vedette.backfills.stage import carry_batches

        return carry_batches

    def due(self, queues: Queues, names: Collection[str]) -> Collection[str]:
        from vedette.backfills.stage import batches_are_due

        return names if batches_are_due(queues.connection, queues.config, queues.now) else []

    def leased(self, now: datetime) -> Iterator[sa.Select[Any]]:
        yield sa.select(sa.literal(BATCHES)).where(is_leased(provider_jobs, now))

    def describe(self, config: Config, name: str) -> str:
        return "Submits and polls the batches of backfills, and copies their results home."
