"""Not a kind of its own: what the sources share that read from the web."""
