models:
  - name: feedback_quality
    description: Verdicts against people's marks. One row for each watch, condition version and backfill. Marked items are no random sample, so these figures cannot rank two rows, as `vedette compare` can. Unsure counts as not matched.
    columns:
      - name: watch
        description: The watch's name.
        data_tests: [not_null]
      - name: owner
        description: The watch's owner in the config.
      - name: condition_version
        description: A digest of the watch's rule, condition, examples, preferences and extracted fields.
      - name: backfill_id
        description: The backfill's number. Null for live work.
      - name: marked
        description: Marked items that count.
      - name: found
        description: Matches that were wanted.
      - name: wrong
        description: Matches that were not.
      - name: missed
        description: Wanted items that did not match.
      - name: rightly_silent
        description: Unwanted items that did not match.
      - name: left_out
        description: Items judged after their own mark had taught the judge.
      - name: precision
        description: The share of marked matches that were wanted.
      - name: recall
        description: The share of wanted items that matched.
