"""The `apprise` destination."""
