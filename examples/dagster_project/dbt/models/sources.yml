sources:
  - name: vedette
    database: marts
    schema: main
    tables:
      - name: alerts
        config:
          meta:
            dagster:
              asset_key: [vedette, marts, alerts]
