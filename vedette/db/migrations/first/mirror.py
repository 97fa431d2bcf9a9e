"""The first format of `tables/mirror.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "objects",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("external_id", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("unhashed", sa.JSON(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("recipe", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text()),
        sa.Column("written_hash", sa.BigInteger()),
        sa.Column("external_updated_at", TIME),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("missing_since", TIME),
        sa.Column("deleted_at", TIME),
        sa.Column("forgotten_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_objects"),
        sa.UniqueConstraint("source", "scope", "external_id", name="uq_objects_source"),
    )
    partial_index("ix_objects_fingerprint", "objects", ["fingerprint"], "fingerprint IS NOT NULL")
    partial_index("ix_objects_missing", "objects", ["source", "scope"], "missing_since IS NOT NULL")
    op.create_table(
        "object_versions",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("object_id", ID, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("change", sa.Text(), nullable=False),
        sa.Column("silent", sa.Text()),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("url", sa.Text(), nullable=False),
        sa.Column("fields", sa.JSON(), nullable=False),
        sa.Column("unhashed", sa.JSON(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("raw", sa.JSON()),
        sa.Column("external_updated_at", TIME),
        sa.Column("seen_at", TIME, nullable=False),
        sa.Column("poll_run_id", ID, nullable=False),
        sa.Column("erased", sa.Text()),
        sa.ForeignKeyConstraint(["object_id"], ["objects.id"], name="fk_object_versions_object_id"),
        sa.PrimaryKeyConstraint("id", name="pk_object_versions"),
        sa.UniqueConstraint("object_id", "version", name="uq_object_versions_object_id"),
    )
