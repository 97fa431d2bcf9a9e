models:
  - name: field_history
    description: The sources' own fields and the extracted values over time. One row for each version and field that has a value.
    config: {materialized: view}
    columns:
      - name: seen_at
        description: When Vedette stored the version.
      - name: changed_at
        description: When the source says that the item changed. Null if it does not say.
      - name: source
        description: The source's name.
      - name: scope
        description: The address or other part of the source that is fetched by itself. Empty if there is only one.
      - name: object_id
        description: The item's number in Vedette.
      - name: external_id
        description: The item's id at its source.
      - name: version
        description: The item's version. Polled ones count from 1, and those imported before them count back.
      - name: title
        description: The item's title in this version.
      - name: url
        description: The item's address in this version.
      - name: origin
        description: Where the value is from, which is source or extracted.
      - name: watch
        description: The watch that extracted it.
      - name: backfill_id
        description: The backfill that extracted it. A live value goes first, and then the newest backfill's.
      - name: field
        description: The field's name, which compares without regard to case.
      - name: value_text
        description: The value as text. A list or an object is JSON.
      - name: value_number
        description: The value, if it is a number or a price such as $19.99.
      - name: value_boolean
        description: The value, if it is true or false.
      - name: value_date
        description: The value's date, if it starts with one in the form 2027-03-31.
