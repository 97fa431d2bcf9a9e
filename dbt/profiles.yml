vedette:
  target: marts
  outputs:
    marts:
      type: duckdb
      path: "{{ env_var('VEDETTE_MARTS') }}"
      config_options:
        autoinstall_known_extensions: false
        memory_limit: 1GB  # beyond it, DuckDB works on disk
      settings:
        TimeZone: UTC
