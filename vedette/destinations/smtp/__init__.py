"""The `smtp` destination."""
