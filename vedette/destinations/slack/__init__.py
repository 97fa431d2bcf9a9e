"""The `slack` destination."""
