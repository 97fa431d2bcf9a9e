"""Each stage's check, which reads the one account of health."""

from collections.abc import Sequence

import dagster as dg

from vedette.assets.keys import stage_key
from vedette.core.domain import Stage
from vedette.core.problem import CONFIG, Problem
from vedette.engine.stages import STAGES


def check_key(stage: Stage, name: str) -> dg.AssetCheckKey:
    return dg.AssetCheckKey(stage_key(stage, name), STAGES[stage].check)


def failures(problems: Sequence[Problem], stage: Stage, name: str) -> list[Problem]:
    """An edit that is not in force may be meant for any asset."""
    return [each for each in problems if each.stage == CONFIG or (each.stage, each.name) == (stage, name)]


def check_metadata(messages: Sequence[str]) -> dict[str, str]:
    return {"problems": "\n".join(messages)} if messages else {}
