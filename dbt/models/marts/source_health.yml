models:
  - name: source_health
    description: How each source in the config stands, as of the export. Paused and removed addresses are left out.
    columns:
      - name: source
        description: The source's name.
        data_tests: [unique]
      - name: type
        description: The source's type.
      - name: targets
        description: Its addresses or other parts that are fetched by themselves.
      - name: failing_targets
        description: Those whose last poll failed.
      - name: stale_targets
        description: Those that have stopped, are failing with no success in the last hour, are an hour overdue, list nothing or have an alarm.
      - name: stale_because
        description: The commonest of stopped, failing, overdue, empty and alarm, or else unchanged if `expect_change_within` has passed.
      - name: is_stale
        description: Whether there is such a cause.
      - name: last_success_at
        description: The latest successful poll of any target.
      - name: last_change_at
        description: The latest change at any target.
      - name: last_error
        description: The error or alarm of the target with the most failures in a row.
      - name: missed_events
        description: Changes that a poll found and that no webhook had announced.
