"""Each stage's check, which reads the one account of health."""

from collections.abc import Sequence

import dagster as dg

from vedette.assets.keys import stage_key
from vedette.core.domain import Stage
from vedette.core.problem import CONFIG, Problem

_CHECKS = {
    Stage.MIRROR: "polls_succeed",
    Stage.RULES: "rule_can_be_evaluated",
    Stage.JUDGMENTS: "nothing_is_left_unjudged",
    Stage.ALERTS: "nothing_is_left_unsent",
    Stage.BOARDS: "the_board_is_kept_current",
    Stage.WORKFLOWS: "no_run_is_stuck",
    Stage.BRIEFINGS: "editions_are_sent",
    Stage.NOTICES: "the_operator_is_reached",
    Stage.BACKFILLS: "no_batch_is_stuck",
}


def check_key(stage: Stage, name: str) -> dg.AssetCheckKey:
    return dg.AssetCheckKey(stage_key(stage, name), _CHECKS[stage])


def failures(problems: Sequence[Problem], stage: Stage, name: str) -> list[Problem]:
    """An edit that is not in force may be meant for any asset."""
    return [each for each in problems if each.stage == CONFIG or (each.stage, each.name) == (stage, name)]


def check_metadata(messages: Sequence[str]) -> dict[str, str]:
    return {"problems": "\n".join(messages)} if messages else {}
