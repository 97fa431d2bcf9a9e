"""A flood of one poll's changes waits, after the rules, for one decision."""
