"""Recaps of sends in doubt, and the watches that an edition has waited for.

A send that is unknown already has no `due_at`, so no recap lists it: a person has been asked about it.
"""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("action_attempts", sa.Column("is_recap", sa.Boolean))
    op.add_column("editions", sa.Column("watches", sa.JSON))
