"""Whether a text bears out a statement, by a model on this machine."""
