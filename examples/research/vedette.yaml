# A research agent: for each open question it searches the earlier ones, reads pages, and files a report after a yes.
# Export OPENAI_API_KEY, or set `base_url:` to a server of your own. Then, in this folder:
#   vedette run           researches, and asks before it files the report
#   vedette approvals     shows the report and the request's ID
#   vedette approve ID
#   vedette run           writes reports/Q-2.md and sends the answer
#   vedette explain Q-2   tells the turns
model:
  name: gpt-6.1-terra
  api_key: ${OPENAI_API_KEY}
  context_tokens: 32000

sources:
  questions: {type: files, path: questions.csv, key: id, every: 5m}

watches:
  open_questions:
    source: questions
    changes: [created]
    where: item.status == "open"
    existing: judge
    budget: {usd_per_day: 1}
    run: research

workflows:
  research:
    - name: study
      type: agent
      goal: |
        Answer this question. See whether an earlier one bears on it, and read the pages that you need.
        File a short report that names its sources, and end with the answer in one sentence.
        {{ item.title }}
        {{ item.body }}
      max_turns: 12
      max_usd: 0.10
      tools:
        - {type: query, source: questions}
        - {type: fetch, hosts: [www.sqlite.org]}
        - notes
        - name: file_report
          type: write_file
          description: File the finished report.
          parameters:
            report: The report, in Markdown.
          path: reports/{{ item.id }}.md
          content: "{{ args.report }}"
          approval: {timeout: 1d}
    - type: notify
      to: answers
      text: "{{ steps.study.text }}"

destinations:
  answers: {type: file, path: answers.jsonl}
