# A reply that waits for approval: draft an answer to each question, and send it only after a yes.
# Export OPENAI_API_KEY, or set `base_url:` to a server of your own. Then, in this folder:
#   vedette run          drafts the reply and asks
#   vedette approvals    shows the request and its ID
#   vedette approve ID   or with --value "Better words", or `vedette reject ID`
#   vedette run          sends it
model:
  name: gpt-6.1-terra
  api_key: ${OPENAI_API_KEY}

sources:
  tickets: {type: files, path: tickets.csv, key: id, every: 5m}

watches:
  questions:
    source: tickets
    changes: [created]
    where: item.kind == "question"
    existing: judge
    run: reply

workflows:
  reply:
    - name: draft
      type: llm
      instructions: >-
        You answer support tickets in two or three polite sentences, and promise nothing.
        Invoices are under Settings, then Billing, where each can be downloaded as a PDF.
      prompt: |
        Write the reply to this ticket.
        {{ item.title }}
        {{ item.body }}
    - name: keep
      type: write_file
      path: drafts/{{ item.id }}.txt
      content: "{{ steps.draft.text }}"
    - name: review
      type: approval
      question: "Send this reply to {{ item.id }}?"
      value: "{{ steps.draft.text }}"
      notify: [reviewers]
      timeout: 1d                      # then it counts as a no
    - name: send
      type: notify
      to: outbox
      subject: "Re: {{ item.title }}"
      text: "{{ steps.review.value }}"

destinations:                          # files, so that it runs anywhere; any destination will do
  reviewers: {type: file, path: requests.jsonl}
  outbox: {type: file, path: outbox.jsonl}
