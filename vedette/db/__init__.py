"""The database, which owns all state."""
