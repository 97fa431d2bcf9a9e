"""What Dagster shows of a stage: counts, cost, the latest matches, and a check from the one account of health."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from vedette.assets.keys import stage_key
from vedette.core.clock import stamp
from vedette.core.domain import UNDECIDED, Stage
from vedette.core.problem import CONFIG, Problem
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.db.tallies import CHANGES, counts_of
from vedette.engine.stages import STAGES
from vedette.operations.alerts import AlertReport, recent_alerts

_PREVIEWED_MATCHES = 10
_COLUMNS = ("matched_at", "watch", "item", "urgency", "reason", "deliveries")


def stage_metadata(project: Project, stage: Stage, name: str, counts: Counts) -> dict[str, Any]:
    spec = STAGES[stage]
    metadata: dict[str, Any] = dict.fromkeys(spec.counts, 0) | {what: int(amount) for what, amount in counts.items()}
    if "cost_usd" in spec.counts:
        metadata["cost_usd"] = float(counts.get("cost_usd", 0))
    if stage == Stage.JUDGMENTS:  # all that are left, whoever left them
        with project.database.read() as connection:
            changes = counts_of(connection, CHANGES, name).get(name, {})
        metadata["unjudged"] = sum(count.total for status, count in changes.items() if status in UNDECIDED)
    if inbox := project.config.inbox.address(project.file.state_folder):
        metadata["inbox"] = dg.MetadataValue.url(inbox + spec.inbox_page.format(name=name))
    if (watches := spec.matches_shown(project.config, name)) is None:
        return metadata
    # A table, because Dagster would render a source's text in Markdown as links and images.
    metadata["latest_matches"] = dg.MetadataValue.table(
        [dg.TableRecord(_preview(alert)) for alert in recent_alerts(project, watches, _PREVIEWED_MATCHES)],
        dg.TableSchema([dg.TableColumn(column) for column in _COLUMNS]),
    )
    return metadata


def _preview(alert: AlertReport) -> dict[str, Any]:
    deliveries = ", ".join(f"{each['destination']}: {each['state']}" for each in alert["deliveries"])
    verdict = alert["verdict"]
    cells = [stamp(alert["matched_at"]), alert["watch"], alert["label"], verdict["urgency"], verdict["reason"]]
    return dict(zip(_COLUMNS, [*cells, deliveries], strict=True))


def check_key(stage: Stage, name: str) -> dg.AssetCheckKey:
    return dg.AssetCheckKey(stage_key(stage, name), STAGES[stage].check)


def failures(problems: Sequence[Problem], stage: Stage, name: str) -> list[Problem]:
    """An edit that is not in force may be meant for any asset."""
    return [each for each in problems if each.stage == CONFIG or (each.stage, each.name) == (stage, name)]


def check_metadata(messages: Sequence[str]) -> dict[str, str]:
    return {"problems": "\n".join(messages)} if messages else {}
