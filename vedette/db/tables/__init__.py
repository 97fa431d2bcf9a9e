"""The schema, for SQLite and PostgreSQL. A change here needs a migration; a test compares the two."""

# Each name is imported to be passed on.
# ruff: noqa: F401
# mypy: implicit-reexport

from vedette.db.tables.agents import agent_messages, agent_notes
from vedette.db.tables.api import feed_keys, heartbeats, idempotency_keys
from vedette.db.tables.backfills import backfills, provider_jobs
from vedette.db.tables.boards import board_claims, boards
from vedette.db.tables.briefings import edition_items, editions
from vedette.db.tables.budgets import spending
from vedette.db.tables.columns import Row, metadata
from vedette.db.tables.conditions import conditions
from vedette.db.tables.feedback import feedback
from vedette.db.tables.gate import gate_examples, gates
from vedette.db.tables.inbox import alert_reads, interventions
from vedette.db.tables.judging import LIVE, evaluations, llm_calls
from vedette.db.tables.ledger import action_attempts, action_items, actions
from vedette.db.tables.members import member_checks, member_entries, subscriptions
from vedette.db.tables.mirror import IMPORTED, absorbed, blocks, holds, imports, object_versions, objects
from vedette.db.tables.operations import (
    activity,
    clock_readings,
    cooldowns,
    counters,
    incidents,
    installation,
    stops,
    sweeps,
    tallies,
)
from vedette.db.tables.polling import events, poll_days, poll_runs, polls, rhythms
from vedette.db.tables.users import acknowledgements, skipped_versions, tokens
from vedette.db.tables.workflows import approvals, checkpoints, workflow_effects, workflow_runs, workflow_values
