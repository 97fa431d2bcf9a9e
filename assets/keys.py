"""Asset keys. Dagster's graph shows a key's last part, so that part holds the user's own name."""

from dagster import AssetKey

from vedette.core.domain import Stage

# One group, because the UI folds several up and the path through them is then hidden.
GROUP = "vedette"
PREFIX = "vedette"
WATCH_JOB, MARTS_JOB = "vedette_watch", "vedette_build_marts"
EXPORT_KEY = AssetKey([PREFIX, "export"])


def source_key(source: str) -> AssetKey:
    return AssetKey([PREFIX, "sources", source])


def stage_key(stage: Stage, name: str) -> AssetKey:
    return AssetKey([PREFIX, f"{name}_{stage}"])


def backfill_key(watch: str) -> AssetKey:
    return AssetKey([PREFIX, f"{watch}_backfill"])


def model_key(model: str) -> AssetKey:
    return AssetKey([PREFIX, "marts", model])


def is_of_marts(key: AssetKey) -> bool:
    return key == EXPORT_KEY or key == model_key(key.path[-1])


def is_of_stage(key: AssetKey) -> bool:
    """A backfill counts as one."""
    name, _, stage = key.path[-1].rpartition("_")
    return key == backfill_key(name) or (stage in list(Stage) and key == stage_key(Stage(stage), name))
