"""Scheduled summaries of matches. `stage.py` writes and sends an edition."""
