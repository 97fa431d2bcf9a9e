"""The `github` destination."""
