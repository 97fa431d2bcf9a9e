"""Without an operator, a watch's own chat and mail destinations hear about that watch."""

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.model_server import PATH, error
from tests.support.server import Reply
from tests.support.workspace import TICKETS


@pytest.fixture
def team(project, site, receiver, smtp_server):
    """Ana has two watches on one feed, and Ben one on another."""
    site.routes["/a"] = site.routes["/b"] = numbered(1)
    project.configure(
        sources={"a": feed_source(site, "/a", every="1d"), "b": feed_source(site, "/b", every="1d")},
        watches={
            "first": {"source": "a", "notify": ["ana", "hook", "log"]},
            "second": {"source": "a", "notify": ["ana"]},
            "third": {"source": "b", "notify": ["ben"]},
        },
        destinations={
            "ana": smtp_server.destination(to="ana@example.com"),
            "ben": smtp_server.destination(to="ben@example.com"),
            "hook": {"type": "webhook", "url": receiver.url()},
            "log": {"type": "file", "path": "alerts.jsonl"},
        },
    )
    project.run()
    return project


def notices(smtp_server):
    subjects = ((mail["To"].partition("@")[0], mail["Subject"]) for mail in smtp_server.mails)
    return [(to, subject.removeprefix("Vedette: ")) for to, subject in subjects if subject.startswith("Vedette: ")]


def edit(project, watch, **settings):
    project.configure(watches=project.config["watches"] | {watch: project.config["watches"][watch] | settings})


def test_a_shared_source_is_one_message_and_its_recovery_another(team, site, receiver, smtp_server):
    site.routes["/a"] = Reply(status=500)
    for _ in range(3):
        team.sync(exits=1)
    site.routes["/a"] = numbered(1)
    team.sync()
    team.sync()
    label = f"source a {site.url('/a')}"
    assert notices(smtp_server) == [("ana", f"Broken: {label}"), ("ana", f"Recovered: {label}")]
    assert not receiver.requests
    assert not (team.folder / "alerts.jsonl").exists()


def test_a_judge_and_another_destination(team, site, receiver, smtp_server, model):
    edit(team, "third", condition="Anything.", model=model.config())
    site.routes["/a"] = site.routes["/b"] = numbered(1, 2)
    model.routes[PATH], receiver.script = error(503), [Reply(status=404)]
    for _ in range(4):
        team.sync(exits=1)
    assert notices(smtp_server) == [("ana", "Broken: alerts of first to hook"), ("ben", "Broken: judgments of third")]


def test_held_changes_are_one_message(team, smtp_server):
    team.configure(sources=team.config["sources"] | {"a": TICKETS | {"hold_above": 2}})
    for word in ("old", "new"):
        team.export(*([n, f"{word} {n}"] for n in range(5)))
        team.sync(exits=None)
    team.sync(exits=1)
    assert [to for to, _ in notices(smtp_server)] == ["ana"]
    assert smtp_server.mails[0].get_body(["plain"]).get_content().count("vedette resolve") == 1


@pytest.mark.parametrize(("operator", "posts"), [([], 0), (["hook"], 1)])
def test_an_operator_or_an_empty_list_turns_it_off(team, site, receiver, smtp_server, operator, posts):
    team.configure(operator=operator)
    site.routes["/a"] = Reply(status=500)
    team.sync(exits=1)
    assert (notices(smtp_server), len(receiver.posted)) == ([], posts)


def test_a_pause_is_no_news_and_a_watch_that_left_has_not_recovered(team, site, smtp_server):
    team.vedette("pause", "first")
    site.routes["/b"] = Reply(status=500)
    team.sync(exits=1)
    edit(team, "third", notify=["ana"])
    team.sync(exits=1)
    assert [(to, subject.partition(":")[0]) for to, subject in notices(smtp_server)] == [
        ("ben", "Broken"),
        ("ana", "Broken"),
    ]
