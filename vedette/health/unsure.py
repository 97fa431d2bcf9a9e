"""How much the judge is unsure of. Nothing is broken, so it is no problem, but a match may be among it."""

from collections.abc import Collection

import sqlalchemy as sa

from vedette.core.domain import EvaluationStatus
from vedette.core.text import plural
from vedette.db.tallies import CHANGES, counts_of


def unsure_counts(connection: sa.Connection, watches: Collection[str]) -> dict[str, int]:
    """By watch. One that has none is left out."""
    return {
        name: counts[EvaluationStatus.UNSURE].total
        for name, counts in counts_of(connection, CHANGES).items()
        if name in watches and EvaluationStatus.UNSURE in counts
    }


def unsure_notices(connection: sa.Connection, watches: Collection[str]) -> list[str]:
    if not (total := sum(unsure_counts(connection, watches).values())):
        return []
    return [f"The judge is unsure of {plural(total, 'change')}. See `vedette alerts --unsure`, or the inbox."]
