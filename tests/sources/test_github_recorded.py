"""Replays recorded bodies of the real GitHub through the source."""

import json

from tests.support.github import announce
from tests.support.hooks import SECRET
from tests.support.needs import sample_data


def recorded(*patterns):
    paths = sorted(path for pattern in patterns for path in sample_data("api/github").glob(pattern))
    assert paths
    return [json.loads(path.read_text("utf-8")) for path in paths]


def test_every_recorded_list_is_mirrored(sqlite_project, github):
    """Search results are in the same form, and each body stands for one repository."""
    bodies = recorded("octokit-*.json", "pygithub-*.json")
    lists = {f"recorded/r{n}": body["items"] if isinstance(body, dict) else body for n, body in enumerate(bodies)}
    for name, issues in lists.items():
        github.routes[f"/repositories/{github.create(name).id}/issues"] = json.dumps(issues)
    sqlite_project.watch(github.source(repo=list(lists)))
    sqlite_project.sync()

    expected = {f"{name}#{issue['number']}": issue for name, issues in lists.items() for issue in issues}
    items = {item.id: {"title": item.title, **item.fields} for item in sqlite_project.items()}
    assert items.keys() == expected.keys()
    for id, issue in expected.items():
        assert (items[id]["title"], items[id]["state"]) == (issue["title"].strip(), issue["state"])
        assert items[id]["labels"] == sorted(label["name"] for label in issue["labels"])
        assert items[id]["kind"] == ("pull" if (issue.get("pull_request") or {}).get("html_url") else "issue")
    assert {item["kind"] for item in items.values()} == {"issue", "pull"}


def test_every_recorded_event_fetches_its_issue(sqlite_project, github):
    project, events = sqlite_project, recorded("webhook-*.json")
    repos = {name: github.create(name) for name in {event["repository"]["full_name"] for event in events}}
    project.watch(github.source(repo=list(repos), webhook={"secret": SECRET}))
    project.sync()
    for event in sorted(events, key=lambda event: (event["issue"]["updated_at"], event["action"] == "deleted")):
        repo, issue = repos[event["repository"]["full_name"]], event["issue"]
        repo.issues[issue["number"]] = issue
        if is_gone := event["action"] in ("deleted", "transferred"):
            repo.delete(issue["number"])
        announce(project, event)
        project.run()
        id = f"{repo.name}#{issue['number']}"
        assert project.column(f"SELECT deleted_at IS NOT NULL FROM objects WHERE external_id = '{id}'") == [is_gone]
        if not is_gone:
            assert project.item(id)["body"] == (issue["body"] or "")
