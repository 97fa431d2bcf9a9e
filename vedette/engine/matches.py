"""The judgments stage, with what a match sets off."""

from collections.abc import Collection
from typing import Any

from vedette.db.project import Project
from vedette.evaluators.judge.stage import judge_changes
from vedette.ledger.intents import queue_alerts
from vedette.queues.worker_pool import DrainOptions, DrainResult
from vedette.workflows.runs import queue_run


def judge_and_act(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    return judge_changes(project, watches, options, _act_on_match)


def _act_on_match(*match: Any) -> None:
    queue_alerts(*match)
    queue_run(*match)
