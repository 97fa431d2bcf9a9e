"""A watch's rule: the free filter before the judge."""
