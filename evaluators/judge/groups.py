"""Which watches share a judge, and which of their changes it may take."""

from collections.abc import Collection
from dataclasses import dataclass

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import Stage
from vedette.core.names import MEMBERS
from vedette.core.text import digest
from vedette.db.database import among
from vedette.db.leases import Condition
from vedette.db.tables import evaluations, member_entries
from vedette.db.tables.columns import Moment
from vedette.db.turns import by_name
from vedette.evaluators.judge.repeats import HAS_EARLIER_VERSION
from vedette.evaluators.llm.settings import ModelConfig
from vedette.queues.cooldowns import is_cooling_down

_LOCAL_CONCURRENCY = 2
_TURNAROUND_MS = 80  # from an answer until its commit has brought the next question, in a busy worker
_RULES_ALONE = "rules alone"


@dataclass(frozen=True)
class JudgeGroup:
    """The watches that share one judge, and with it its concurrency and its outages."""

    key: str
    model: ModelConfig | None
    watches: list[str]
    ordered_watches: list[str]
    has_members: bool = False  # it also judges their watches: those with a condition, or those without

    def width(self, latency_ms: float | None) -> int:
        """How many changes to hold. Those beyond the concurrency fill the gaps while a quick model's answers commit."""
        if self.key == _RULES_ALONE:
            return 1  # nothing is waited for, and the alerts keep the source's order
        spare = 0 if latency_ms is None else int(self.concurrency * _TURNAROUND_MS / max(latency_ms, 1))
        return self.concurrency + min(spare, self.concurrency // 6 * 2)

    @property
    def concurrency(self) -> int:
        return self.model.concurrency if self.model else _LOCAL_CONCURRENCY

    def ready(self, now: Moment) -> Condition:
        return among(evaluations.c.watch, self.watches) & self.ready_in_lanes(now)

    def ready_in_lanes(self, now: Moment) -> Condition:
        waiting = evaluations.c.stage == Stage.JUDGMENTS
        is_ordered = among(evaluations.c.watch, self.ordered_watches)
        return waiting & ~is_cooling_down(self.key, now) & ~(is_ordered & HAS_EARLIER_VERSION)

    def ready_for_members(self, now: Moment) -> Condition:
        watch = member_entries.c
        is_ours = sa.exists().where(
            watch.name == evaluations.c.watch,
            watch.section == "watches",
            watch.has_condition == (self.key != _RULES_ALONE),
            ~(watch.is_ordered & HAS_EARLIER_VERSION),
        )
        return (evaluations.c.stage == Stage.JUDGMENTS) & ~is_cooling_down(self.key, now) & is_ours


def judge_key(model: ModelConfig | None) -> str:
    return f"model {model.name} ({digest(model.model_dump(mode='json'))[:8]})" if model else "local judge"


def judge_groups(config: Config, watches: Collection[str]) -> list[JudgeGroup]:
    theirs = {_RULES_ALONE: None, judge_key(config.model): config.model} if MEMBERS in watches else {}
    groups = {key: JudgeGroup(key, model, [], [], has_members=True) for key, model in theirs.items()}
    for name in by_name(watches):
        watch = config.watches[name]
        model = config.model_of(name) if watch.condition else None
        key = judge_key(model) if watch.condition else _RULES_ALONE
        judge_group = groups.setdefault(key, JudgeGroup(key, model, [], []))
        judge_group.watches.append(name)
        if watch.alert != "every_change":
            judge_group.ordered_watches.append(name)
    return list(groups.values())
