models:
  - name: stg_polls
    description: One row for each fetch. Old ones that found nothing are only counted, in `polling`.
    columns:
      - name: poll_run_id
        description: The fetch's number.
      - name: source
        description: The source's name.
      - name: scope
        description: The address or other part of the source that is fetched by itself. Empty if there is only one.
      - name: started_at
        description: When it began.
      - name: day
        description: The UTC day on which it began.
      - name: reason
        description: Why it ran.
      - name: status
        description: One of running, ok, unchanged, partial, failed and interrupted.
      - name: checked
        description: Items that it read.
      - name: changed
        description: Items that had changed.
      - name: error
        description: Why it failed.
      - name: seconds
        description: How long it took.
      - name: previous_success_at
        description: When the last successful fetch before it began.
