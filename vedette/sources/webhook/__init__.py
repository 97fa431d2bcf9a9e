"""The `webhook` source."""
