"""Alembic's entry point. `migrate` owns the connection and its transaction."""

from alembic import context

from vedette.db.migrations import VERSION_TABLE

context.configure(connection=context.config.attributes["connection"], version_table=VERSION_TABLE)
context.run_migrations()
