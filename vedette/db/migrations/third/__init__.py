"""The parts of revision v0003."""
