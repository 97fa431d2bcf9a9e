"""Which watches share a judge, and which of their changes it may take."""

from collections.abc import Collection
from dataclasses import dataclass

from vedette.config.schema import Config
from vedette.core.domain import Stage
from vedette.core.text import digest
from vedette.db.database import among
from vedette.db.leases import Condition
from vedette.db.tables import evaluations
from vedette.db.tables.columns import Moment
from vedette.evaluators.judge.repeats import waits_for_earlier_version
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
        waiting = (evaluations.c.stage == Stage.JUDGMENTS) & among(evaluations.c.watch, self.watches)
        return waiting & ~is_cooling_down(self.key, now) & ~waits_for_earlier_version(self.ordered_watches)


def judge_key(model: ModelConfig | None) -> str:
    return f"model {model.name} ({digest(model.model_dump(mode='json'))[:8]})" if model else "local judge"


def judge_groups(config: Config, watches: Collection[str]) -> list[JudgeGroup]:
    groups: dict[str, JudgeGroup] = {}
    for name in watches:
        watch = config.watches[name]
        model = config.model_of(name) if watch.condition else None
        key = judge_key(model) if watch.condition else _RULES_ALONE
        judge_group = groups.setdefault(key, JudgeGroup(key, model, [], []))
        judge_group.watches.append(name)
        if watch.alert != "every_change":
            judge_group.ordered_watches.append(name)
    return list(groups.values())
