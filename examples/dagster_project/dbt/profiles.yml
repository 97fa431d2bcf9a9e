support_desk:
  target: reports
  outputs:
    reports:
      type: duckdb
      path: "{{ env_var('SUPPORT_DESK_ROOT') }}/reports.duckdb"
      attach:
        - path: "{{ env_var('SUPPORT_DESK_ROOT') }}/.vedette/marts.duckdb"
          alias: marts
          read_only: true
