"""What one project's definitions are called. Dagster's graph shows a key's last part, so that holds the user's name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from dagster import AssetKey

from vedette.config.schema import Config
from vedette.core.domain import Stage
from vedette.core.errors import UsageError
from vedette.core.names import MEMBERS

PREFIX = "vedette"


@dataclass(frozen=True)
class Names:
    prefix: tuple[str, ...] = (PREFIX,)

    @classmethod
    def under(cls, key_prefix: str | Sequence[str]) -> Self:
        parts = tuple(key_prefix.split("/") if isinstance(key_prefix, str) else key_prefix)
        if not parts or not all(re.fullmatch(r"\w+", part, re.ASCII) for part in parts):
            raise UsageError(
                f"`key_prefix` cannot be {key_prefix!r}. Write names of letters (a-z), digits and _, "
                "such as `support` or `teams/support`."
            )
        return cls(parts)

    @property
    def group(self) -> str:
        """One for the project, because the UI folds several up and the path through them is then hidden."""
        return "_".join(self.prefix)

    def of(self, name: str) -> str:
        """For a job, an op or the sensor."""
        return f"{self.group}_{name}"

    @property
    def watch_job(self) -> str:
        return self.of("watch")

    @property
    def marts_job(self) -> str:
        return self.of("build_marts")

    def schedule(self, stage: Stage, name: str) -> str:
        bare = f"{name}_{'schedule' if stage == Stage.MIRROR else 'briefing'}"
        return bare if self == DEFAULT_NAMES else self.of(bare)

    @property
    def export(self) -> AssetKey:
        return AssetKey([*self.prefix, "export"])

    def source(self, source: str) -> AssetKey:
        return AssetKey([*self.prefix, "sources", source])

    def parent(self, config: Config, source: str) -> AssetKey:
        """Of its mirror. Nothing stands between that and the user's asset, or a run would not keep their order."""
        return AssetKey(own) if (own := config.sources[source].asset) else self.source(source)

    def stage(self, stage: Stage, name: str) -> AssetKey:
        return AssetKey([*self.prefix, *(["members", f"members_{stage}"] if name == MEMBERS else [f"{name}_{stage}"])])

    def backfill(self, watch: str) -> AssetKey:
        return AssetKey([*self.prefix, f"{watch}_backfill"])

    def model(self, model: str) -> AssetKey:
        return AssetKey([*self.prefix, "marts", model])

    def is_of_marts(self, key: AssetKey) -> bool:
        return key in (self.export, self.model(key.path[-1]))

    def is_of_stage(self, key: AssetKey) -> bool:
        """A backfill counts as one."""
        name, _, stage = key.path[-1].rpartition("_")
        of_stages = [self.stage(Stage(stage), each) for each in (name, MEMBERS)] if stage in list(Stage) else []
        return key in (self.backfill(name), *of_stages)

    def owns(self, key: AssetKey) -> bool:
        """The user's own assets may share the prefix."""
        return self.is_of_stage(key) or self.is_of_marts(key) or key == self.source(key.path[-1])


DEFAULT_NAMES = Names()
