sources:
  tickets:
    type: sql
    url: duckdb:///warehouse.duckdb
    query: select * from tickets
    asset: [support, tickets]   # its parent in the graph. Each materialisation starts a poll

watches:
  outages:
    source: tickets
    where: item.plan == "enterprise" && item.title.contains("is down")
    # condition: The customer reports a production outage.   # lets a judge read what passes the rule
    existing: judge             # the first 3,000 tickets count too
    owner: support
