"""The metrics, in Prometheus's text format. Nothing here reads a table that grows with history."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product

import sqlalchemy as sa
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Metric, generate_latest

from vedette.core.domain import BOARD_TASKS, Stage
from vedette.core.problem import CONFIG, MARTS
from vedette.db.counters import DURATION_BOUNDS, Labels, Total, read_totals
from vedette.db.leases import is_claimable
from vedette.db.project import Project
from vedette.db.tables import evaluations, metadata, polls
from vedette.destinations.base import Outcome
from vedette.health.backlog import Backlog, backlogs
from vedette.health.problems import problems_in
from vedette.health.unsure import unsure_counts

CONTENT_TYPE = CONTENT_TYPE_PLAIN_0_0_4
_QUEUES = [
    table.name for table in metadata.tables.values() if "lease_expires_at" in table.c and table is not evaluations
]
_TASK_KINDS = [*_QUEUES, Stage.RULES, Stage.JUDGMENTS, Stage.BACKFILLS, BOARD_TASKS]
_MEANINGS = {
    Total.POLLS_STARTED: "Polls that began.",
    Total.POLLS_SUCCEEDED: "Polls that read all that they asked for.",
    Total.POLLS_FAILED: "Polls that failed, skipped items, or were interrupted.",
    Total.TASKS_CLAIMED: "Units of work taken under a lease.",
    Total.TASKS_COMPLETED: "Claims that ended without an error.",
    Total.TASKS_FAILED: "Claims that ended with an error.",
    Total.CLAIMS_EXPIRED: "Claims that ran out and were taken over.",
    Total.DUPLICATES: "Repeated events, matches and questions that caused no second effect.",
    Total.MODEL_CALLS: "Requests to a model.",
    Total.MODEL_FAILURES: "Requests to a model that brought no usable answer.",
    Total.MODEL_COST: "The known cost of model calls, in US dollars.",
    Total.RATE_LIMITS: "Times that a server asked Vedette to slow down.",
    Total.SENDS: "Attempts to send a message to a destination.",
}


def metrics(project: Project) -> str:
    return generate_latest(_Collector(project)).decode()


@dataclass
class _Collector:
    """It is in no registry, so the scrape holds nothing else of this process."""

    project: Project

    def collect(self) -> Iterator[Metric]:
        source = polls.c.source + ""  # keeps SQLite on the index of what is due
        waiting = sa.select(source, sa.func.count()).where(is_claimable(polls, self.project.now())).group_by(source)
        with self.project.database.read() as connection:
            totals = read_totals(connection)
            due: dict[Labels, float] = {(("source", row[0]),): row[1] for row in connection.execute(waiting)}
            health = list(_health(connection, self.project))
        zeros = _known_series(self.project)
        meaning = "Polls whose time has come, and that no worker has taken."
        yield from health
        yield _family("polls_due", "gauge", meaning, zeros[Total.POLLS_STARTED] | due)
        for total, meaning in _MEANINGS.items():
            yield _family(total, "counter", meaning, zeros[total] | totals[total])
        yield _durations(totals[Total.RUNS_IN_BUCKET], totals[Total.RUN_SECONDS])


def _health(connection: sa.Connection, project: Project) -> Iterator[Metric]:
    config, now, waiting = project.config, project.now(), backlogs(connection, project)
    places: list[tuple[str, str]] = [(CONFIG, project.file.path.name), (MARTS, MARTS)]
    places += [(stage, name) for stage in Stage for name in project.names_in(stage)]
    found: Counter[tuple[str, str]] = Counter(
        (problem.stage, problem.name) for problem in problems_in(connection, project)
    )
    problems: dict[Labels, float] = {(("name", name), ("stage", stage)): found[stage, name] for stage, name in places}
    yield _family("problems", "gauge", "The problems that `vedette status` lists.", problems)
    each: dict[Labels, Backlog] = {(("watch", name),): waiting.get(name, Backlog()) for name in config.watches}
    counts = {labels: backlog.waiting for labels, backlog in each.items()}
    yield _family("changes_waiting", "gauge", "Changes that wait for a rule or a judge.", counts)
    ages = {labels: round((now - (backlog.since or now)).total_seconds()) for labels, backlog in each.items()}
    yield _family("changes_waiting_seconds", "gauge", "How long the oldest of them has waited.", ages)
    doubts = unsure_counts(connection, config.watches)
    unsure: dict[Labels, float] = {(("watch", name),): doubts.get(name, 0) for name in config.watches}
    yield _family("changes_unsure", "gauge", "Changes that the judge is unsure of, which wait for a person.", unsure)


def _known_series(project: Project) -> dict[Total, dict[Labels, float]]:
    """Prometheus sees no increase in a series that first appears at 1."""

    def zeros(**labels: list[str]) -> dict[Labels, float]:
        return {tuple(sorted(zip(labels, values, strict=True))): 0 for values in product(*labels.values())}

    config = project.config
    sources, by_kind = list(config.sources), zeros(kind=_TASK_KINDS)
    by_model: dict[Labels, float] = {
        (("model", model.name), ("watch", name)): 0
        for name, watch in config.watches.items()
        if watch.condition and (model := config.model_of(name))
    }
    return {
        **dict.fromkeys([Total.POLLS_STARTED, Total.POLLS_SUCCEEDED], zeros(source=sources)),
        Total.POLLS_FAILED: zeros(source=sources, status=["failed", "partial", "interrupted"]),
        **dict.fromkeys([Total.TASKS_CLAIMED, Total.TASKS_COMPLETED, Total.TASKS_FAILED], by_kind),
        Total.CLAIMS_EXPIRED: by_kind,
        Total.DUPLICATES: zeros(kind=["event", "match", "question"]),
        **dict.fromkeys([Total.MODEL_CALLS, Total.MODEL_FAILURES, Total.MODEL_COST], by_model),
        Total.RATE_LIMITS: zeros(by=["source", "model", "destination"]),
        Total.SENDS: zeros(destination=list(config.destinations), outcome=list(Outcome)),
    }


def _family(name: str, kind: str, meaning: str, values: Mapping[Labels, float]) -> Metric:
    family = Metric(f"vedette_{name}", meaning, kind)
    for labels, value in sorted(values.items()):
        family.add_sample(f"{family.name}_total" if kind == "counter" else family.name, dict(labels), value)
    return family


def _durations(runs: Mapping[Labels, float], seconds: Mapping[Labels, float]) -> Metric:
    name = "vedette_run_duration_seconds"
    family = Metric(name, "From the start of a poll or a workflow's run to its end.", "histogram")
    for labels in sorted({tuple(pair for pair in each if pair[0] != "le") for each in runs}):
        so_far = 0.0
        for bound in (*map(str, DURATION_BOUNDS), "+Inf"):
            in_bucket = tuple(sorted((*labels, ("le", bound))))
            so_far += runs.get(in_bucket, 0)
            family.add_sample(f"{name}_bucket", dict(in_bucket), so_far)
        family.add_sample(f"{name}_sum", dict(labels), seconds.get(labels, 0))
        family.add_sample(f"{name}_count", dict(labels), so_far)
    return family
