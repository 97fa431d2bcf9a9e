"""What a log line says of the task that it is about."""

from typing import Any

from vedette.config.schema import Config
from vedette.db.leases import Lease
from vedette.db.tables import actions, board_claims, polls, workflow_runs

_NAMES = ("watch", "workflow", "board", "briefing", "destination", "dedupe_key")


def task_fields(config: Config, lease: Lease) -> dict[str, Any]:
    fields: dict[str, Any] = {"task": lease.kind, "claim_id": lease.token}
    if len(lease.rows) > 1:
        return fields
    row = lease.row
    fields |= {name: getattr(row, name, None) for name in _NAMES}
    if lease.table is polls:
        fields |= {"poll_id": row.id, **object_fields(config, row.source, None)}
    elif lease.table is workflow_runs:
        fields["run_id"] = row.key
    elif lease.table is board_claims:
        fields |= {"run_id": row.run_key, "source_object_id": row.page_id}
    elif lease.table is actions and "object" in row.payload:
        fields["watch"] = row.payload.get("watch")
        fields |= object_fields(config, row.payload.get("source", ""), row.payload["object"]["id"])
    return fields


def object_fields(config: Config, source: str, object_id: str | None) -> dict[str, Any]:
    settings = config.sources.get(source)  # it may have been removed since
    return {"source": source, "source_type": settings and settings.type, "source_object_id": object_id}
