"""The Jira example, as shipped, against a simulation of Jira Cloud's search."""

import json
import re
from base64 import b64encode
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from tests.support.server import Reply

EXAMPLE = Path(__file__).parents[2] / "examples/jira/vedette.yaml"
PROFILE_ZONE = ZoneInfo("America/New_York")


def node(kind, *content):
    return {"type": kind, "content": [{"type": "text", "text": c} if isinstance(c, str) else c for c in content]}


DESCRIPTION = node(
    "doc",
    node("paragraph", "Ask ", {"type": "mention", "attrs": {"text": "@ops"}}, {"type": "hardBreak"}, "no", "w."),
    node("bulletList", node("listItem", node("paragraph", "db-1")), node("listItem", node("paragraph", "db-2"))),
)


class Jira:
    def __init__(self, project):
        self.project, self.issues, self.unindexed = project, {}, set()

    def put(self, number, priority, description=None):
        updated = self.project.now().astimezone(PROFILE_ZONE).strftime("%Y-%m-%dT%H:%M:%S.000%z")
        self.issues[number] = {
            "summary": f"Issue {number}",
            "description": description,
            "status": {"name": "Open"},
            "priority": {"name": priority},
            "assignee": None,
            "labels": [],
            "updated": updated,
        }

    def search(self, request):
        query = request.query
        if request.headers["Authorization"] != "Basic " + b64encode(b"me@example.com:jira-token").decode():
            return Reply(status=401)
        if not (jql := re.fullmatch(r'project = OPS AND updated >= "(.{16})" ORDER BY created ASC', query["jql"])):
            return Reply({"errorMessages": ["The JQL is not understood."]}, 400)
        since = datetime.strptime(jql[1], "%Y-%m-%d %H:%M").replace(tzinfo=PROFILE_ZONE)
        asked = query.get("fields", "").split(",")
        found = [
            {"id": str(10000 + n), "key": f"OPS-{n}", "fields": {name: fields[name] for name in fields.keys() & asked}}
            for n, fields in self.issues.items()
            if n not in self.unindexed and datetime.fromisoformat(fields["updated"]) >= since
        ]
        start = int(query.get("nextPageToken", "t0")[1:])
        is_last = start + 2 >= len(found)  # pages are shorter than `maxResults`
        token = {} if is_last else {"nextPageToken": f"t{start + 2}"}
        return {"issues": found[start : start + 2], "isLast": is_last, **token}


def test_the_jira_example_works_as_shipped(sqlite_project, site, monkeypatch):
    project, jira = sqlite_project, Jira(sqlite_project)
    site.routes["/rest/api/3/search/jql"] = jira.search
    for name, value in {"URL": site.url(""), "EMAIL": "me@example.com", "API_TOKEN": "jira-token"}.items():
        monkeypatch.setenv(f"JIRA_{name}", value)
    project.write("vedette.yaml", EXAMPLE.read_text())
    for number, priority in enumerate(["Highest", "Low", "Low", "Low", "Low"], start=1):
        jira.put(number, priority)
        project.wait(hours=1)
    assert "Found 5 items" in project.vedette("check").output
    project.run()

    jira.put(2, "Highest", DESCRIPTION)
    jira.unindexed = {2}
    for _ in range(2):
        project.wait(minutes=6)
        jira.put(3, "Low")
        project.run()
    jira.unindexed = set()
    site.requests.clear()
    project.sync()
    assert len(site.requests) == 1
    project.sync()
    (alert,) = map(json.loads, (project.folder / "alerts.jsonl").read_text().splitlines())
    assert alert["object"].items() >= {"id": "10002", "title": "Issue 2", "url": site.url("/browse/OPS-2")}.items()
    assert alert["item"]["body"] == "Ask @ops\nnow.\ndb-1\ndb-2"

    del jira.issues[4]
    project.wait(days=1)
    project.run()
    project.sync()
    assert project.column("SELECT external_id FROM objects WHERE deleted_at IS NOT NULL") == ["10004"]
