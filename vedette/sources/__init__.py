"""What is watched. Each kind has a folder, and a line in `registry.py`."""
