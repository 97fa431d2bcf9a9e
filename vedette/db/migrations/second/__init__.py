"""The parts of revision v0002."""
