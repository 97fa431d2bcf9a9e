"""What the mirror absorbs, and what is held."""

import sqlalchemy as sa
from alembic import op

_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")
_TIME = sa.DateTime(timezone=True)


def upgrade() -> None:
    op.add_column("objects", sa.Column("missing_fields", sa.JSON()))
    op.add_column("object_versions", sa.Column("absorbed", sa.JSON()))
    op.add_column("evaluations", sa.Column("hold_id", _ID))
    is_tagged = sa.text("hold_id IS NOT NULL")
    op.create_index(
        "ix_evaluations_hold", "evaluations", ["hold_id", "status"], sqlite_where=is_tagged, postgresql_where=is_tagged
    )
    op.create_table(
        "absorbed",
        sa.Column("poll_id", _ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("field", sa.Text(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("last_at", _TIME, nullable=False),
        sa.PrimaryKeyConstraint("poll_id", "kind", "field", name="pk_absorbed"),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_absorbed_poll_id"),
    )
    op.create_table(
        "holds",
        sa.Column("id", _ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("poll_id", _ID, nullable=False),
        sa.Column("known", sa.Integer(), nullable=False),
        sa.Column("opened_at", _TIME, nullable=False),
        sa.Column("closed_at", _TIME),
        sa.Column("held_at", _TIME),
        sa.Column("decision", sa.Text()),
        sa.Column("decided_at", _TIME),
        sa.PrimaryKeyConstraint("id", name="pk_holds"),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_holds_poll_id"),
    )
