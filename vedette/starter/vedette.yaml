# Edit and save: a running `vedette up` picks it up. `vedette check` tries every part.

# Without a model, a rough local judge decides. For a real one:
# model:
#   name: gpt-6.1-terra
#   api_key: ${OPENAI_API_KEY}

sources:
  tickets:
    type: files
    path: exports/*.csv
    key: id
    every: 30s

watches:
  outages:
    source: tickets
    where: item.plan == "enterprise"  # a free rule, so that the judge sees less
    condition: The customer reports a production outage.
    examples:
      match: [Everything is down and nobody can log in., Our site returns errors for all users.]
      ignore: [How do I export a report?, Please send a copy of our invoice.]
    existing: judge  # leave this out, and what is already there stays silent
    notify: [log]

  large_refunds:
    source: tickets
    where: item.refund >= 500  # with no condition, the rule alone decides
    alert: on_becoming_true
    existing: judge
    notify: [log]

destinations:
  log:
    type: file
    path: alerts.jsonl
