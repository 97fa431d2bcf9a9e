"""What a materialisation shows: counts, cost and the latest matches."""

from typing import Any

import dagster as dg

from vedette.core.clock import stamp
from vedette.core.domain import UNDECIDED, Stage
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.db.tallies import CHANGES, counts_of
from vedette.operations.alerts import recent_alerts

_PREVIEWED_MATCHES = 10
# Shown even when zero, so that Dagster can plot them over time.
_USUAL_COUNTS = {
    Stage.MIRROR: ["polls", "checked", "created", "updated", "deleted"],
    Stage.RULES: ["passed", "filtered"],
    Stage.JUDGMENTS: ["matched", "unmatched", "unjudged", "calls"],
    Stage.ALERTS: ["delivered"],
    Stage.BOARDS: ["claimed", "completed", "retried", "failed", "cancelled", "expired"],
    Stage.WORKFLOWS: ["done", "waiting", "failed", "effects", "calls"],
    Stage.BRIEFINGS: ["editions", "matches", "calls", "delivered"],
    Stage.NOTICES: ["delivered"],
    Stage.BACKFILLS: ["submitted", "polls", "collected", "judged"],
}
_INBOX_PAGES = {  # a watch's stages lead to its alerts
    Stage.MIRROR: "/operations",
    Stage.WORKFLOWS: "/decisions",
    Stage.BRIEFINGS: "/briefings",
    Stage.NOTICES: "/operations",
    Stage.BACKFILLS: "/operations",
}
_COLUMNS = ("matched_at", "watch", "item", "urgency", "reason", "deliveries")


def stage_metadata(project: Project, stage: Stage, name: str, counts: Counts) -> dict[str, Any]:
    metadata: dict[str, Any] = dict.fromkeys(_USUAL_COUNTS[stage], 0)
    metadata |= {what: int(amount) for what, amount in counts.items()}
    if stage == Stage.JUDGMENTS:  # all that are left, whoever left them
        with project.database.read() as connection:
            changes = counts_of(connection, CHANGES, name).get(name, {})
        metadata["unjudged"] = sum(count.total for status, count in changes.items() if status in UNDECIDED)
    if inbox := project.config.inbox.address(project.file.state_folder):
        metadata["inbox"] = dg.MetadataValue.url(inbox + _INBOX_PAGES.get(stage, f"/?watch={name}"))
    if stage in (Stage.NOTICES, Stage.BACKFILLS):
        return metadata
    metadata["cost_usd"] = float(counts.get("cost_usd", 0))
    if stage in (Stage.BOARDS, Stage.WORKFLOWS, Stage.BRIEFINGS):
        return metadata
    watches = list(project.config.watches_of(name)) if stage == Stage.MIRROR else [name]
    # A table, because Dagster would render a source's text in Markdown as links and images.
    metadata["latest_matches"] = dg.MetadataValue.table(
        [dg.TableRecord(_preview(alert)) for alert in recent_alerts(project, watches, _PREVIEWED_MATCHES)],
        dg.TableSchema([dg.TableColumn(column) for column in _COLUMNS]),
    )
    return metadata


def _preview(alert: dict[str, Any]) -> dict[str, Any]:
    deliveries = ", ".join(f"{each['destination']}: {each['state']}" for each in alert["deliveries"])
    verdict = alert["verdict"]
    cells = [stamp(alert["matched_at"]), alert["watch"], alert["label"], verdict["urgency"], verdict["reason"]]
    return dict(zip(_COLUMNS, [*cells, deliveries], strict=True))
