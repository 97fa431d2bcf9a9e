"""The `rest` source."""
