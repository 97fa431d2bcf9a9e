"""What Dagster shows of a stage: counts, cost, the latest matches, and a check from the one account of health."""

from collections.abc import Mapping, Sequence
from functools import cache, partial
from typing import Any

import dagster as dg

from vedette.analytics.columns import recent_columns
from vedette.analytics.table_names import Schema, Table
from vedette.assets.keys import Names
from vedette.core.clock import stamp
from vedette.core.domain import UNDECIDED, Stage
from vedette.core.names import MEMBERS
from vedette.core.problem import CONFIG, Problem
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.db.tallies import CHANGES, counts_of
from vedette.engine.stages import STAGES, Task
from vedette.operations.alerts import AlertReport, recent_alerts

_PREVIEWED_MATCHES = 10
_TABLES: dict[Stage, Schema] = {Stage.MIRROR: "mirror", Stage.JUDGMENTS: "verdicts", Stage.ALERTS: "verdicts"}
_COLUMNS = ("matched_at", "watch", "item", "urgency", "reason", "deliveries")


def stage_metadata(project: Project, done: Mapping[Task, Counts]) -> dict[Task, dict[str, Any]]:
    inbox = project.config.inbox.address(project.file.state_folder)
    latest_matches = cache(partial(_latest_matches, project))  # a watch's stages show the same
    all_metadata = {}
    for (stage, name), counts in done.items():
        spec = STAGES[stage]
        metadata: dict[str, Any] = dict.fromkeys(spec.counts, 0) | {what: int(count) for what, count in counts.items()}
        if "cost_usd" in spec.counts:
            metadata["cost_usd"] = float(counts.get("cost_usd", 0))
        all_metadata[stage, name] = metadata
        if name == MEMBERS:  # counts alone: whoever reads Dagster need not be an admin
            continue
        if stage == Stage.JUDGMENTS:  # all that are left, whoever left them
            with project.database.read() as connection:
                changes = counts_of(connection, CHANGES, name).get(name, {})
            metadata["unjudged"] = sum(count.total for status, count in changes.items() if status in UNDECIDED)
        if stage in _TABLES:
            columns = {each.name: each.type for each in recent_columns(project, Table(_TABLES[stage], name))}
            metadata["dagster/column_schema"] = dg.TableSchema.from_name_type_dict(columns)
        if inbox:
            metadata["inbox"] = dg.MetadataValue.url(inbox + spec.inbox_page.format(name=name))
        if (watches := spec.matches_shown(project.config, name)) is not None:
            metadata["latest_matches"] = latest_matches(*watches)
    return all_metadata


def _latest_matches(project: Project, *watches: str) -> dg.TableMetadataValue:
    """A table, because Dagster would render a source's text in Markdown as links and images."""
    return dg.MetadataValue.table(
        [dg.TableRecord(_preview(alert)) for alert in recent_alerts(project, list(watches), _PREVIEWED_MATCHES)],
        dg.TableSchema([dg.TableColumn(column) for column in _COLUMNS]),
    )


def _preview(alert: AlertReport) -> dict[str, Any]:
    deliveries = ", ".join(f"{each['destination']}: {each['state']}" for each in alert["deliveries"])
    verdict = alert["verdict"]
    cells = [stamp(alert["matched_at"]), alert["watch"], alert["label"], verdict["urgency"], verdict["reason"]]
    return dict(zip(_COLUMNS, [*cells, deliveries], strict=True))


def check_key(names: Names, stage: Stage, name: str) -> dg.AssetCheckKey:
    return dg.AssetCheckKey(names.stage(stage, name), STAGES[stage].check)


def failures(problems: Sequence[Problem], stage: Stage, name: str) -> list[Problem]:
    """An edit that is not in force may be meant for any asset."""
    return [each for each in problems if each.stage == CONFIG or (each.stage, each.name) == (stage, name)]


def check_metadata(messages: Sequence[str]) -> dict[str, str]:
    return {"problems": "\n".join(messages)} if messages else {}
