"""The `webhook` destination."""
