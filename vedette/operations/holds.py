"""`resolve --judge` and `--skip`: the decision about a held flood."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

import sqlalchemy as sa

from vedette.core.domain import SHORT_ID
from vedette.core.text import plural
from vedette.db import activity
from vedette.db.project import Project
from vedette.db.short_ids import is_named
from vedette.db.tables import holds as hold_rows
from vedette.holds import state as holds
from vedette.holds.report import is_waiting
from vedette.operations.audit_log import Actor

Choice = Literal["judge", "skip"]
_SUMMARIES = {"judge": "To be judged", "skip": "Skipped"}


@dataclass
class Decided:
    ids: list[str] = field(default_factory=list)
    changes: int = 0
    refused: list[str] = field(default_factory=list)


def decide_holds(project: Project, actor: Actor, ids: Sequence[str] | None, choice: Choice) -> Decided:
    """Without ids, about all that wait."""
    decided, now = Decided(), project.now()
    reason = f"It was held with a flood of changes, and {actor.stored_name} skipped them."
    with project.write() as connection:
        keys = sa.select(hold_rows.c.key).where(is_waiting(now)).order_by(hold_rows.c.id)
        for wanted in connection.scalars(keys).all() if ids is None else ids:
            named = hold_rows.select().where(is_named(hold_rows.c.key, wanted))
            found = connection.execute(named.with_for_update(key_share=True)).all()
            if len(found) != 1:
                decided.refused.append(f"No held changes have the id `{wanted}`. `vedette status` shows their ids.")
                continue
            if choice == "judge":
                changes = holds.judge_held(connection, project.config, found[0].id, now)
            else:
                changes = holds.skip_held(connection, found[0].id, reason, now)
            if changes:
                decided.ids.append(found[0].key)
                decided.changes += changes
            else:
                since = f"They were {found[0].decision} already" if found[0].decision else "None waits any longer"
                decided.refused.append(f"Nothing is held under `{wanted[:SHORT_ID]}`. {since}.")
        activity.mark_marts_stale(connection, now)
        if decided.ids:
            actor.record(connection, project, f"{_SUMMARIES[choice]}: {plural(decided.changes, 'held change')}.")
    return decided
