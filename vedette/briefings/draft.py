"""What an edition would say: of the matches that wait for the next one, or of those of any period."""

import logging
from collections.abc import Mapping, Sequence
from datetime import datetime

from vedette.briefings.compose import StatementReport, compose, health_of, item_of, items_where, most_urgent_first
from vedette.briefings.counts import Counts, count_matches, unseen_sources
from vedette.briefings.excerpts import excerpt_of
from vedette.briefings.history import matches_in
from vedette.briefings.periods import Period, period_of
from vedette.briefings.schedule import untold
from vedette.briefings.summary import Summary, most_summed_up, sum_up
from vedette.core.domain import Verdict
from vedette.core.names import short_name
from vedette.db.items import StoredChange, changes_of
from vedette.db.project import Project
from vedette.destinations.base import Payload

log = logging.getLogger(__name__)


def next_edition(project: Project, name: str) -> Payload:
    """Only the model's answer is stored, which that edition can reuse."""
    config, now = project.config, project.now()
    with project.database.read() as connection:
        items = items_where(connection, untold(config, name))
        health = health_of(connection, project, name)
        counts = count_matches(connection, config, name, period_of(connection, config, name, now, None))
    return _draft(project, name, now, health, items, counts, summary_of(project, name, items, counts))


def edition_of_period(project: Project, name: str, period: Period) -> Payload:
    """With every match of that time, whether an edition has told it or it is from before the watch."""
    config, items, changes = project.config, list[Payload](), dict[int, StoredChange]()
    with project.database.read() as connection:
        counts = count_matches(connection, config, name, period)
        found = [
            (watch, each)
            for watch in config.watches_in(name)
            for each in matches_in(connection, config, watch, period)
            if each.verdict and each.at >= period.since
        ]
        health = health_of(connection, project, name) | {"unjudged": counts["unjudged"], "left_out": {}}
        unseen = unseen_sources(connection, config, name, period)
        health["problems"] += [f"source {short_name(each)} (not watched all through this period)" for each in unseen]
    for place, (watch, each) in enumerate(sorted(found, key=lambda pair: pair[1].at), 1):
        number = each.evaluation_id or -place
        items.append(item_of(number, watch, each.stored, each.verdict))
        changes[number] = each.stored
    items = most_urgent_first(items)
    return _draft(project, name, period.until, health, items, counts, summary_of(project, name, items, counts, changes))


def summary_of(
    project: Project,
    name: str,
    items: Sequence[Payload],
    counts: Counts,
    changes: Mapping[int, StoredChange] | None = None,
) -> Summary:
    model = project.config.briefings[name].model or project.config.model
    if not model or not items:
        return Summary()
    verdicts = {item["id"]: Verdict(**item["verdict"]) for item in items[: most_summed_up(model)]}
    if changes is None:
        with project.database.read() as connection:
            changes = changes_of(connection, list(verdicts))
    fields = dict.fromkeys(count["by"] or "" for count in counts["groups"])
    excerpts = {each: excerpt_of(changes[each].change, verdict, fields) for each, verdict in verdicts.items()}
    summary = sum_up(project, name, model, excerpts, counts)
    if summary.error:
        log.warning("The briefing %s lists matches without a summary. %s", name, summary.error)
    return summary


def _draft(
    project: Project, name: str, at: datetime, health: Payload, items: list[Payload], counts: Counts, summary: Summary
) -> Payload:
    statements = [StatementReport(text=each.text, items=each.evaluation_ids) for each in summary.statements]
    return compose(project.config, name, at, health, items, statements) | {
        "counts": counts,
        "trend": summary.trend,
        "dropped": summary.dropped,
        "model_failed": summary.error is not None,
        "model_error": summary.error,
    }
