"""What the `github` source does with webhook events."""

import pytest

from tests.support.github import announce
from tests.support.hooks import SECRET


@pytest.fixture
def project(sqlite_project, github):
    github.repo.put(1)
    github.repo.put(2, pull=True)
    github.repo.release(3)
    return watching(sqlite_project, github, kinds=["issues", "pulls", "releases"])


def watching(project, github, **settings):
    source = github.source(webhook={"secret": SECRET}, **settings)
    project.watch(source, changes=["created", "updated", "deleted"])
    project.sync()
    github.requests.clear()
    return project


def test_events_fetch_each_item_that_they_name_once_and_list_nothing(project, github):
    repo = github.repo
    repo.put(1, title="Edited")
    repo.put(2, state="closed")
    repo.release(4)
    events = [repo.event("edited", 1), repo.event("labeled", 1), repo.event("closed", 2, "pull_request")]
    announce(project, *events, repo.event("published", 4, "release"))
    project.run()
    assert sorted(r.path.split("/", 3)[3] for r in github.requests) == ["issues/1", "issues/2", "releases/4"]
    assert len(project.alerts()) == 3


def test_a_late_event_or_a_lagging_answer_never_overwrites_newer_state(project, github):
    late = github.repo.event("opened", 1)
    project.wait(minutes=1)
    github.repo.put(1, title="Newer")
    project.sync()
    announce(project, late)
    project.run()
    github.script.append(late["issue"])
    announce(project, late | {"action": "labeled"})
    project.run()
    assert github.script == []
    assert (project.item("acme/widgets#1")["title"], len(project.alerts())) == ("Newer", 1)


def test_a_deletion_is_told_at_once_and_a_late_edit_does_not_undo_it(project, github):
    late = github.repo.event("edited", 1)
    gone = [github.repo.event("deleted", 1), github.repo.event("deleted", 3, "release")]
    github.repo.delete(1)
    del github.repo.releases[3]
    announce(project, *gone)
    project.run()
    announce(project, late)
    project.run()
    assert sorted(project.alerts()) == [("acme/widgets#1", "deleted"), ("acme/widgets/releases/3", "deleted")]


def test_an_event_alone_or_a_404_alone_deletes_nothing(project, github):
    announce(project, github.repo.event("deleted", 1))
    project.run()
    github.repo.is_hidden = True
    announce(project, github.repo.event("edited", 1), github.repo.event("deleted", 1) | {"comment": {"id": 5}})
    project.run()
    assert (len(github.requests), project.alerts()) == (2, [])


def test_a_transfer_leaves_one_repository_and_enters_the_other(sqlite_project, github):
    github.repo.put(1)
    other = github.create("acme/other")
    project = watching(sqlite_project, github, repo=["acme/widgets", "acme/other"])
    github.repo.transfer(1, other, 40)
    changes = {"new_issue": {"number": 40}, "new_repository": {"full_name": "acme/other"}}
    announce(project, github.repo.event("transferred", 1) | {"changes": changes})
    project.run()
    assert sorted(project.alerts()) == [("acme/other#40", "created"), ("acme/widgets#1", "deleted")]


def test_a_comment_event_wakes_only_its_tracked_item(sqlite_project, github):
    github.repo.put(1)
    github.repo.put(2)
    project = watching(sqlite_project, github, number=[1, 2])
    comment = github.repo.comment(2, "Any news?")
    announce(project, github.repo.event("created", 2) | {"comment": comment})
    project.run()
    assert project.alerts() == [("acme/widgets#2", "updated")]
    assert all("/issues/2" in request.path for request in github.requests)


def test_other_events_concern_no_poll(project, github):
    event = github.repo.event("opened", 1)
    elsewhere, odd = {"repository": {"full_name": "acme/other"}}, {"issue": {"number": "../1"}}
    announce(project, {"zen": "Hello", "repository": event["repository"]}, event | elsewhere, event | odd, {})
    assert project.count("events") == 0
