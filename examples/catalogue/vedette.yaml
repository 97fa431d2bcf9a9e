# A catalogue of exploited flaws, against the vendors that you use. `python3 make_up.py` writes its made-up data.
lists:
  vendors: {path: vendors.csv, column: name}

sources:
  catalogue:
    type: files                # for one on the web: `type: rest`, `url:` in place of `path:`, and `list_every: 1d`
    path: catalogue.json
    records: entries
    key: id
    happened_at: dateAdded

watches:
  ours:
    source: catalogue
    where: item.vendor in lists.vendors
    alert: once                # a corrected vendor alerts, and a later edit of that entry does not

destinations:
  journal: {type: file, path: briefings.md, format: markdown}

briefings:
  weekly:
    cron: "0 8 * * 1"
    notify: [journal]
    instructions: Group by vendor and say what is new against last week.
