"""What became of a change, in words, by the status of its evaluation."""

OUTCOMES = {
    "filtered": "no alert, because the rule is false",
    "unmatched": "no alert, because the judge said no",
    "unsure": "no alert yet, because the judge is unsure",
    "matched": "matched",
    "repeated": "matched again, and the watch's `alert:` setting holds repeats back",
    "skipped": "no alert, because it was skipped",
    "pending": "unjudged, waiting",
    "held": "unjudged, held with a flood of changes until `vedette resolve`",
    "failed": "unjudged, failed",
    "refused": "unjudged, refused by the model",
}
