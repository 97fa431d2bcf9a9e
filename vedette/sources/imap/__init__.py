"""The `imap` source."""
