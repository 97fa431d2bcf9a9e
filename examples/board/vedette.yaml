# A Notion board whose tasks a model works through: each Todo gets a plan, in its Result and in plans/.
# docs/reference/config.md lists the board's properties. Export NOTION_BOARD (its address), NOTION_TOKEN and OPENAI_API_KEY.
# Then, in this folder:
#   vedette check          lists what the board lacks, and the tasks that come next
#   vedette run            works through the tasks that wait; `vedette worker` keeps at it
#   vedette explain TITLE  tells what became of one
model:
  name: gpt-6.1-terra
  api_key: ${OPENAI_API_KEY}

boards:
  tasks:
    database: ${NOTION_BOARD}
    token: ${NOTION_TOKEN}
    run: plan
    every: 1m
    max_in_progress: 2

workflows:
  plan:
    result: "{{ steps.draft.text }}"
    steps:
      - name: draft
        type: llm
        instructions: You turn a task into a plan of at most five numbered steps.
        prompt: |
          Plan this task.
          {{ item.title }}
          {{ item.body }}
      - name: keep
        type: write_file
        path: plans/{{ item.id }}.md
        content: "{{ steps.draft.text }}"
