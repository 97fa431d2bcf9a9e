"""What the export holds. It has no item's body or raw payload, no prompt and no message."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.db import tables
from vedette.db.tables.columns import CompactTime, UtcTime

# Each of these tables needs a `revision` column.
_COLUMNS = {
    tables.polls: "source scope status due_at attempts last_error alarm empty_since last_success_at last_change_at "
    "missed_events",
    tables.operations.alarms: "poll_id message ends_at",
    tables.poll_runs: "poll_id reason status started_at finished_at checked changed error",
    tables.poll_days: "poll_id first_at polls failed checked finished seconds",
    tables.objects: "source scope external_id deleted_at",
    tables.object_versions: "object_id version change silent external_updated_at seen_at poll_run_id",
    tables.evaluations: "watch object_id version backfill_id change status stage condition_version should_notify "
    "urgency reason confidence evidence extracted call_ids gate_chance created_at due_at decided_at",
    tables.llm_calls: "watch evaluation_id run_id model prompt_version status input_tokens output_tokens cost_usd "
    "latency_ms started_at",
    tables.actions: "destination kind state created_at finished_at",
    tables.action_items: "evaluation_id action_id",
    tables.action_attempts: "action_id started_at outcome",
    tables.feedback: "watch object_id version mark should_notify example note marked_by marked_at undone_at",
    tables.backfills: "watch condition_version model is_batch created_at cancelled_at",
    tables.workflow_runs: "key workflow watch evaluation_id label status step reason restarts created_at ended_at",
    tables.approvals: "run_id requested_at decision decided_at",
}
STORED = {table: [table.c[name] for name in ("id", *names.split())] for table, names in _COLUMNS.items()}
OF_CONTENT = ("title", "url", "fields", "unhashed")  # a version has these too, which are no columns in the database

_TYPES = {
    UtcTime: "TIMESTAMPTZ",
    CompactTime: "TIMESTAMPTZ",
    sa.Float: "DOUBLE",
    sa.Integer: "BIGINT",
    sa.Boolean: "BOOLEAN",
}


@dataclass(frozen=True)
class Listed:
    """A small table that is not in the database."""

    types: dict[str, str]
    rows: list[list[Any]]


def listed_tables(config: Config, now: datetime) -> dict[str, Listed]:
    return {
        "watches": Listed(
            {"name": "TEXT", "title": "TEXT", "owner": "TEXT"},
            [[name, watch.title, watch.owner] for name, watch in config.watches.items()],
        ),
        "sources": Listed(
            {"name": "TEXT", "type": "TEXT", "expected_seconds": "DOUBLE"},
            [
                [name, source.type, (within := source.expect_change_within) and within.total_seconds()]
                for name, source in config.sources.items()
            ],
        ),
        "export": Listed({"exported_at": "TIMESTAMPTZ"}, [[now]]),
    }


def duckdb_type(column: sa.ColumnElement[Any]) -> str:
    return next((name for kind, name in _TYPES.items() if isinstance(column.type, kind)), "TEXT")
