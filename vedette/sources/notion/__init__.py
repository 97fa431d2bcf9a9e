"""The `notion` source."""
