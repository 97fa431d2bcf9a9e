"""The first released format, from which migrations start. A new database is made from `db/tables` instead."""

revision = "v0001"
down_revision = None
