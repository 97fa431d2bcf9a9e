"""The `discord` destination."""
