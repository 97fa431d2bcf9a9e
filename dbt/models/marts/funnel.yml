models:
  - name: funnel
    description: How far live changes got. One row for each watch and the UTC day on which it was given them.
    columns:
      - name: day
        description: The UTC day.
      - name: watch
        description: The watch's name.
        data_tests: [not_null]
      - name: owner
        description: The watch's owner in the config.
      - name: changes
        description: Changes that the watch was given. A silent baseline gives it none.
      - name: passed_rules
        description: Those for which the rule held, or that had no rule to pass.
      - name: judged
        description: Those that have a verdict, from a judge or from the rule alone.
      - name: matched
        description: Those that are alerts.
      - name: delivered
        description: Those that reached every destination. A watch without destinations delivers none.
      - name: held_as_repeats
        description: Positive verdicts that the watch's alert setting held back.
      - name: undecided
        description: Changes that still wait, or that failed or were refused.
      - name: skipped_by_gate
        description: Changes that passed the rules, and that the gate kept from the model.
      - name: unsure
        description: Changes that the judge is unsure of, which wait for a person.
