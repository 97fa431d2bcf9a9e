"""People name an alert, a run or an approval by the start of its key."""

import sqlalchemy as sa

from vedette.db.leases import Condition

_SHORTEST = 6


def is_named(key: sa.ColumnElement[str], start: str) -> Condition:
    return key.startswith(start, autoescape=True) if len(start) >= _SHORTEST else sa.false()
