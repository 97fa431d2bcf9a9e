"""The rows that a member or a viewer can read. A table that is not named here is empty for them.

A member's rows have their own short names. Each is found through an index, so others' rows cost them nothing.
"""

from collections.abc import Iterable

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus
from vedette.db.tables.columns import of_members
from vedette.users.shadowing import EVERYTHING, Shadow, listed, quoted

_INSTALLATION = Shadow("1 = 1", only="id database_id")
# A provider's error may name its address, its account or part of its key.
_MODEL_FAILED = quoted("The model gave no usable answer. Whoever runs Vedette can see why.")


def member_shadows(config: Config, skipped: str) -> dict[str, Shadow]:
    """Of what is theirs alone. `skipped` is SQL for how many versions of `t.object_id` came before their watch."""
    user = config.member or ""
    watches, destinations, briefings = listed(config.watches), listed(config.destinations), listed(config.briefings)

    def short(*columns: str) -> dict[str, str]:
        return {name: f"substr(t.{name}, {len(user) + 2})" for name in columns}

    def indexed(column: str, names: str) -> str:
        return f"{of_members(column)} AND {column} IN {names}"

    def evaluated(row: str) -> str:  # an index has the status first
        return f"{row}.status IN {listed(EvaluationStatus)} AND {row}.watch IN {watches}"

    def hidden(*errors: str) -> dict[str, str]:
        return {name: f"CASE WHEN t.{name} IS NOT NULL THEN {_MODEL_FAILED} END" for name in errors}

    version, own = {"version": f"t.version - {skipped}"}, f"t.member = {quoted(user)}"
    is_plain = "t.stage = 'rules' OR t.stage = 'backfills' AND t.held_until IS NOT NULL"  # of a rule, or a limit
    evaluation_error = f"CASE WHEN {is_plain} THEN t.last_error ELSE {hidden('last_error')['last_error']} END"
    # Or a planner would read everybody's alerts in this order, to find a few of theirs.
    unordered = {name: f"coalesce(t.{name}, t.{name})" for name in ("decided_at", "confidence")}
    held = f"SELECT e.hold_id FROM stored.evaluations e WHERE e.status = 'held' AND e.watch IN {watches}"
    worded = f"SELECT 1 FROM stored.evaluations e WHERE {evaluated('e')} AND e.condition_version = t.condition_version"
    sent = f"SELECT 1 FROM stored.actions a WHERE a.id = t.action_id AND a.destination IN {destinations}"
    counted = (
        f"t.subject IN ('changes', 'calls', 'sends') AND t.name IN {listed([*config.watches, *config.destinations])}"
    )
    return {
        "installation": _INSTALLATION,
        "member_entries": Shadow(own),
        "evaluations": Shadow(evaluated("t"), short("watch") | version | unordered | {"last_error": evaluation_error}),
        "conditions": Shadow(f"EXISTS ({worded})"),
        "holds": Shadow(f"t.id IN ({held})", only="id key poll_id known opened_at held_at"),
        "feedback": Shadow(f"t.watch IN {watches}", short("watch") | version),
        "stops": Shadow(f"t.watch IN {watches}", short("watch")),
        "backfills": Shadow(indexed("t.watch", watches), short("watch")),
        "llm_calls": Shadow(
            f"({indexed('t.watch', watches)} OR {indexed('t.briefing', briefings)})",
            short("watch", "briefing") | hidden("error"),
        ),
        "spending": Shadow(indexed("t.watch", listed([f"{user}/"]))),
        "actions": Shadow(indexed("t.destination", destinations), short("destination", "watch")),
        "action_items": Shadow(f"t.destination IN {destinations}", short("destination", "briefing")),
        "action_attempts": Shadow(f"EXISTS ({sent})"),
        "editions": Shadow(f"t.briefing IN {briefings}", short("briefing") | hidden("last_error", "model_error")),
        "edition_items": Shadow(f"t.briefing IN {briefings}", short("briefing")),
        "tallies": Shadow(counted, short("name")),
        "alert_reads": Shadow(f"t.reader = {quoted(user)}"),
        "acknowledgements": Shadow(own),
        "interventions": Shadow(own, {"summary": f"replace(t.summary, {quoted(f'`{user}/')}, '`')"}),
    }


def viewer_shadows() -> dict[str, Shadow]:
    """All that is no member's. The audit log is left out, since it names members and their watches."""

    def by(*columns: str) -> Shadow:
        return Shadow(_of_config(f"t.{name}" for name in columns))

    def through(key: str, table: str, column: str) -> Shadow:
        return Shadow(f"EXISTS (SELECT 1 FROM stored.{table} o WHERE o.id = t.{key} AND {_of_config([f'o.{column}'])})")

    of_config_alone = (
        "agent_messages agent_notes approvals board_claims boards checkpoints gates provider_jobs rhythms "
        "workflow_effects workflow_runs workflow_values"
    )
    return {
        "installation": _INSTALLATION,
        **dict.fromkeys(of_config_alone.split(), EVERYTHING),
        **dict.fromkeys(["blocks", "conditions"], EVERYTHING),  # they are only ever looked up from another row
        **dict.fromkeys(["evaluations", "feedback", "backfills", "spending"], by("watch")),
        **dict.fromkeys(["objects", "polls"], by("source")),
        **dict.fromkeys(["actions", "action_items"], by("destination")),
        **dict.fromkeys(["editions", "edition_items"], by("briefing")),
        **dict.fromkeys(
            ["absorbed", "alarms", "field_names", "holds", "poll_days", "poll_runs"],
            through("poll_id", "polls", "source"),
        ),
        "llm_calls": Shadow(f"{_of_config(['t.watch', 't.briefing'])} AND t.asked_by IS NULL"),
        "stops": by("watch", "source"),
        "tallies": by("name"),
        "object_versions": through("object_id", "objects", "source"),
        "action_attempts": through("action_id", "actions", "destination"),
    }


def _of_config(columns: Iterable[str]) -> str:
    return " AND ".join(f"({of_members(column)}) IS NOT TRUE" for column in columns)
