"""The one account of health, and the notices and metrics that come from it."""
