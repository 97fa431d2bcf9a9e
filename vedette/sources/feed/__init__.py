"""The `feed` source."""
