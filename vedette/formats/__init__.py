"""Diffs, CSV and the cells of tables."""
