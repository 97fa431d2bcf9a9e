"""The `file` destination."""
