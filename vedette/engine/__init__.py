"""The list of stages, and what runs them. `run`, the worker and Dagster's assets all come through here."""
