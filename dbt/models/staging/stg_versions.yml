models:
  - name: stg_versions
    description: One row for each stored version of an item.
    columns:
      - name: object_id
        description: The item's number in Vedette.
      - name: version
        description: The item's version, from 1.
      - name: source
        description: The source's name.
      - name: scope
        description: The address or other part of the source that is fetched by itself. Empty if there is only one.
      - name: external_id
        description: The item's id at its source.
      - name: change
        description: The kind of change, which is created, updated or deleted.
      - name: silent
        description: Why it was no news, which is baseline, rehash or resaved. Null for a real change.
      - name: title
        description: The item's title in this version.
      - name: url
        description: The item's address in this version.
      - name: fields
        description: The source's own fields, as a JSON object.
      - name: changed_at
        description: When the source says that the item changed. Null if it does not say.
      - name: seen_at
        description: When Vedette stored the version, or the time of its imported snapshot.
      - name: poll_run_id
        description: The fetch that found it, or 0 if it was imported.
