models:
  - name: stg_feedback
    description: One row for each mark that stands.
    columns:
      - name: watch
        description: The watch's name.
      - name: object_id
        description: The item's number in Vedette.
      - name: version
        description: The item's version, from 1.
      - name: mark
        description: One of wrong, right, missed, match and no-match.
      - name: should_notify
        description: Whether the person wanted an alert.
      - name: is_example
        description: It was added to the watch's examples.
      - name: note
        description: What the person wrote.
      - name: marked_by
        description: Who marked it.
      - name: marked_at
        description: When.
