"""A user's own source."""
