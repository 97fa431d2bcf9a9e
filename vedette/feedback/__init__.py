"""People's labels on verdicts, and the precision and recall that they give."""
