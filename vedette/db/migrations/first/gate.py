"""The first format of `tables/gate.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID


def create() -> None:
    op.create_table(
        "gates",
        sa.Column("id", ID, nullable=False),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("setting", sa.Text(), nullable=False),
        sa.Column("recall", sa.Float(), nullable=False),
        sa.Column("opened_by", sa.Text(), nullable=False),
        sa.Column("progress", sa.JSON(), nullable=False),
        sa.Column("skips", sa.Integer(), nullable=False),
        sa.Column("threshold", sa.JSON()),
        sa.Column("fit_id", sa.Text()),
        sa.Column("classifier", sa.LargeBinary()),
        sa.Column("embedder_error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_gates"),
        sa.UniqueConstraint("watch", name="uq_gates_watch"),
    )
    op.create_table(
        "gate_examples",
        sa.Column("id", ID, nullable=False),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("object_id", ID, nullable=False),
        sa.Column("era", sa.Integer(), nullable=False),
        sa.Column("is_match", sa.Boolean(), nullable=False),
        sa.Column("chance", sa.Float(), nullable=False),
        sa.Column("features", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_gate_examples"),
    )
    op.create_index("ix_gate_examples_watch", "gate_examples", ["watch", "is_match", "id"])
