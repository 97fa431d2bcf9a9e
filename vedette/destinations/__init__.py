"""Where messages go. Each kind has a folder, and a line in `registry.py`."""
