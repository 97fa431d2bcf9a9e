models:
  - name: stg_evaluations
    description: One row for each change that a watch was given, live or in a backfill.
    columns:
      - name: evaluation_id
        description: The evaluation's number.
        data_tests: [unique]
      - name: watch
        description: The watch's name.
      - name: owner
        description: The watch's owner in the config.
      - name: backfill_id
        description: The backfill's number. Null for live work.
      - name: object_id
        description: The item's number in Vedette.
      - name: version
        description: The item's version, from 1.
      - name: change
        description: The kind of change, which is created, updated or deleted.
      - name: created_at
        description: When the watch was given the change.
      - name: day
        description: The UTC day of created_at.
      - name: decided_at
        description: When it was decided.
      - name: status
        description: One of pending, held, filtered, unmatched, unsure, matched, repeated, skipped, failed and refused.
        data_tests:
          - accepted_values:
              name: status_is_known
              arguments:
                values: [pending, held, filtered, unmatched, unsure, matched, repeated, skipped, failed, refused]
      - name: condition_version
        description: A digest of the watch's rule, condition, examples, preferences and extracted fields.
      - name: urgency
        description: The verdict's urgency, which is low, medium or high.
      - name: reason
        description: Why it was decided so.
      - name: confidence
        description: The judge's confidence, from 0 to 1.
      - name: evidence
        description: A quotation from the item.
      - name: extracted
        description: The values of the watch's `extract`, as a JSON object.
      - name: first_call_id
        description: The first answer behind the verdict, which may be a reused one.
      - name: gate_chance
        description: The chance that the gate let it through. Under 1, it is a skip or an audit. Null without a gate.
      - name: is_match
        description: The verdict is positive, whether or not it was held as a repeat.
      - name: passed_rules
        description: The rule held, or there was none.
      - name: is_judged
        description: It has a verdict, from a judge or from the rule alone.
      - name: is_skipped_by_gate
        description: The gate kept it from the model.
      - name: is_unsure
        description: The judge could not tell, or did not read to the end.
      - name: is_decided_by_person
        description: The judge was unsure, and the verdict is a person's.
      - name: is_undecided
        description: It still waits, is held, or failed or was refused.
      - name: is_queued
        description: It waits, and not for a stopped watch to be resumed.
