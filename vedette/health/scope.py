"""Which problems concern which watches."""

from collections.abc import Collection

from vedette.config.schema import Config
from vedette.core.domain import WATCH_STAGES, Stage
from vedette.core.problem import CONFIG


def concerns(config: Config, watches: Collection[str], stage: str, name: str) -> bool:
    """Whether trouble there lies on the way from these watches' sources to their destinations."""
    if stage == Stage.MIRROR:
        return any(name in config.watches[watch].source for watch in watches)
    return stage == CONFIG or (stage in WATCH_STAGES and name in watches)
