name: support_desk
profile: support_desk

flags:
  send_anonymous_usage_stats: false

models:
  support_desk:
    +materialized: table
