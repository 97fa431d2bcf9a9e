"""The schema, for SQLite and PostgreSQL. A change here needs a migration; a test compares the two."""

from vedette.store.tables.agents import agent_messages, agent_notes
from vedette.store.tables.backfills import backfills, provider_jobs
from vedette.store.tables.boards import board_claims, boards
from vedette.store.tables.briefings import edition_items, editions
from vedette.store.tables.budgets import spending
from vedette.store.tables.columns import Row, metadata
from vedette.store.tables.conditions import conditions
from vedette.store.tables.feedback import feedback
from vedette.store.tables.gate import gate_examples, gates
from vedette.store.tables.inbox import alert_reads, interventions
from vedette.store.tables.judging import LIVE, evaluations, llm_calls
from vedette.store.tables.ledger import action_attempts, action_items, actions
from vedette.store.tables.mirror import absorbed, holds, object_versions, objects
from vedette.store.tables.operations import activity, clock_readings, counters, incidents, installation, rests, stops
from vedette.store.tables.polling import events, poll_runs, polls, rhythms
from vedette.store.tables.retention import sweeps
from vedette.store.tables.tallies import tallies
from vedette.store.tables.workflows import approvals, checkpoints, workflow_effects, workflow_runs, workflow_values

__all__ = [
    "LIVE",
    "Row",
    "absorbed",
    "action_attempts",
    "action_items",
    "actions",
    "activity",
    "agent_messages",
    "agent_notes",
    "alert_reads",
    "approvals",
    "backfills",
    "board_claims",
    "boards",
    "checkpoints",
    "clock_readings",
    "conditions",
    "counters",
    "edition_items",
    "editions",
    "evaluations",
    "events",
    "feedback",
    "gate_examples",
    "gates",
    "holds",
    "incidents",
    "installation",
    "interventions",
    "llm_calls",
    "metadata",
    "object_versions",
    "objects",
    "poll_runs",
    "polls",
    "provider_jobs",
    "rests",
    "rhythms",
    "spending",
    "stops",
    "sweeps",
    "tallies",
    "workflow_effects",
    "workflow_runs",
    "workflow_values",
]
