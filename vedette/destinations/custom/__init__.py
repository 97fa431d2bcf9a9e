"""A user's own destination."""
