models:
  - name: backfill_comparison
    description: Each backfill against the live verdicts on the same versions. One row for each backfill.
    columns:
      - name: backfill_id
        description: The backfill's number.
        data_tests: [unique]
      - name: watch
        description: The watch's name.
      - name: owner
        description: The watch's owner in the config.
      - name: condition_version
        description: A digest of the watch's rule, condition, examples, preferences and extracted fields.
      - name: model
        description: The model's name. Null for the local judge, or the rule alone.
      - name: is_batch
        description: It used the provider's Batch API.
      - name: created_at
        description: When it was started.
      - name: cancelled_at
        description: When it was cancelled.
      - name: versions
        description: Versions that it was given.
      - name: newly_matched
        description: Matches that did not match live, or were never judged live.
      - name: no_longer_matched
        description: Live matches that do not match in it.
      - name: still_matched
        description: Versions that match in both.
      - name: still_unmatched
        description: Versions that match in neither.
      - name: unjudged
        description: Versions that have no verdict in it.
      - name: calls
        description: Requests that it sent. Reused answers are not among them.
      - name: cost_usd
        description: What they cost in US dollars. Null if none has a known cost.
      - name: unsure
        description: Versions that its judge was unsure of.
