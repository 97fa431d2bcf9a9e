"""Which judge a watch has, and what it is told."""

import functools
import threading
from contextlib import suppress

from vedette.config.schema import Config
from vedette.core.names import is_members
from vedette.evaluators.judge.base import Brief, Judge
from vedette.evaluators.llm.settings import ModelConfig

LOCAL_JUDGE_NOTICE = (
    "No `model:` is set, so the local judge decides. It is rough: it sees what a text states, but little of what "
    "follows from that. `vedette alerts --unsure` lists what it could not tell. Labels and `examples:` sharpen it."
)


def open_judge(model: ModelConfig | None, brief: Brief | None = None) -> Judge:
    """It answers with the values that the brief wants extracted."""
    # Either judge takes a second to import, which a pass with nothing to judge need not spend.
    if model is None:
        return _local_judge()

    from vedette.evaluators.judge.model import ModelJudge

    return ModelJudge(model, brief.extract if brief else None)


@functools.cache
def _local_judge() -> Judge:
    from vedette.evaluators.judge.local import LocalJudge

    return LocalJudge()


def start_download() -> None:
    """Of the English models, for a process whose helpers judge and could show nobody the progress."""

    def download() -> None:
        from vedette.evaluators.judge.readers import LANGUAGES

        with suppress(Exception):  # the judge tries again, and reports what is wrong
            for model in LANGUAGES["English"].models:
                model.paths()

    threading.Thread(target=download, name="download", daemon=True).start()


def brief_of(config: Config, watch_name: str) -> Brief | None:
    """None if the rules alone decide."""
    watch = config.watches[watch_name]
    if watch.condition is None:
        return None
    shared = None if is_members(watch_name) else config.preferences  # which speak for the config's own people
    preferences = "\n".join(filter(None, [shared, watch.preferences])) or None
    return Brief(watch.condition, watch.examples, preferences, config.language, extract=watch.extract)


def uses_local_judge(config: Config) -> bool:
    return any(watch.condition and not config.model_of(name) for name, watch in config.watches.items())
