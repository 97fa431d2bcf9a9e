"""The `page` source."""
