"""Watches, sources and polls that have stopped, each with its reason."""
