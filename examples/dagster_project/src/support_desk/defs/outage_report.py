"""Downstream of Vedette: an asset that reads its verdicts and records."""

import dagster as dg

from support_desk import ROOT
from vedette.pipelines import VedetteResource


@dg.asset(
    key_prefix="support",
    group_name="reports",
    deps=[["vedette", "outages_judgments"]],
    automation_condition=dg.AutomationCondition.eager(),
    kinds={"pandas"},
)
def outage_report(vedette: VedetteResource) -> dg.MaterializeResult:
    """Each outage with its customer, in outages.csv."""
    matches = vedette.verdicts("outages").query("is_match")
    tickets = vedette.records("tickets")
    report = matches[["id", "title", "reason"]].merge(tickets[["id", "customer", "opened_at"]], on="id", how="left")
    report.to_csv(ROOT / "outages.csv", index=False)
    return dg.MaterializeResult(metadata={"dagster/row_count": len(report)})
