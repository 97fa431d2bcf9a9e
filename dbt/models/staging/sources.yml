sources:
  - name: raw
    description: Vedette's state without bodies, raw payloads, prompts and messages, as exported for this build.
    tables:
      - name: action_attempts
      - name: action_items
      - name: actions
      - name: alarms
      - name: approvals
      - name: backfills
      - name: evaluations
      - name: export
      - name: feedback
      - name: llm_calls
      - name: object_versions
      - name: objects
      - name: poll_days
      - name: poll_runs
      - name: polls
      - name: sources
      - name: watches
      - name: workflow_runs
