"""Events that cause a fetch, and the slower poll that repairs what they missed. GitHub is simulated."""

import random
from itertools import pairwise

import pytest

from tests.support.github import GitHub, error
from tests.support.hooks import PUSHED, SECRET, listening
from tests.support.workspace import TICKETS


@pytest.fixture
def github():
    with GitHub() as server:
        yield server


def watch(project, github, receiver, **settings):
    github.now = project.now
    project.watch(github.source(webhook={"secret": SECRET}), receiver, **settings)
    project.run()


def missed(project):
    return project.json("status")["sources"]["things"]["polls"][0]["missed_events"]


def test_an_event_fetches_what_it_names_and_the_poll_counts_the_rest(project, github, receiver):
    watch(project, github, receiver)
    github.repo.put(1, title="stale")
    stale = github.repo.event("opened", 1)
    github.repo.put(1, title="current")
    github.repo.put(2, title="unannounced")
    with listening(project) as endpoint:
        assert endpoint.send(stale | {"repository": {"full_name": "acme/other"}}) == "ignored"
        assert endpoint.send(stale) == "stored"
    project.wait(minutes=50)
    project.run()
    assert ([alert["item"]["title"] for alert in receiver.posted], missed(project)) == (["current"], 0)
    project.wait(minutes=11)  # the event did not put the poll off
    project.run()
    assert (receiver.posted_ids, missed(project)) == (["acme/widgets#1", "acme/widgets#2"], 1)
    assert "1 change that no webhook announced" in project.vedette("status").output


def test_an_event_waits_out_an_outage(sqlite_project, github, receiver):
    project = sqlite_project
    watch(project, github, receiver)
    github.repo.put(1)
    with listening(project) as endpoint:
        endpoint.send(github.repo.event("opened", 1))
    github.fault = lambda _: error(502, "Server Error")
    project.run(exits=1)
    github.fault = None
    project.wait(minutes=2)
    project.run()
    assert (receiver.posted_ids, missed(project)) == (["acme/widgets#1"], 0)


def test_an_event_that_always_fails_holds_up_no_other(sqlite_project, github, receiver):
    project = sqlite_project
    github.repo.put(2)
    watch(project, github, receiver, changes=["deleted"])
    github.repo.put(1)
    github.repo.delete(2)
    github.fault = lambda request: error(500, "Oops") if request.path.endswith("/issues/1") else github.api(request)
    with listening(project) as endpoint:
        endpoint.send(github.repo.event("opened", 1))
        endpoint.send(github.repo.event("deleted", 2))
    assert "could not be followed up" in project.run(exits=1)
    assert receiver.posted_ids == ["acme/widgets#2"]


def test_any_other_source_is_polled_at_once(sqlite_project, receiver):
    project = sqlite_project
    project.watch(TICKETS | {"webhook": PUSHED["webhook"]}, receiver)
    project.export(["1", "Old"])
    project.run()
    project.export(["1", "Old"], ["2", "New"])
    assert "Nothing was due" in project.run()
    with listening(project) as endpoint:
        endpoint.send({})
    project.run()
    assert (receiver.posted_ids, missed(project)) == (["2"], 0)


@pytest.mark.thorough
def test_a_thousand_changes_with_events_dropped_repeated_and_shuffled(sqlite_project, github, receiver):
    project, chance, repo = sqlite_project, random.Random(3), github.repo
    watch(project, github, receiver, where='item.title.contains("urgent")', changes=["created", "updated", "deleted"])
    fates = [0] * 200 + [2] * 200 + [1] * 600  # how often each change is announced
    chance.shuffle(fates)
    in_flight, answers = [], []
    with listening(project) as endpoint:
        for count, copies in enumerate(fates, 1):
            project.wait(seconds=1)
            number = chance.choice([n for n in range(1, 121) if n not in repo.deleted])
            if is_deletion := number in repo.issues and chance.random() < 0.03:
                repo.delete(number)
            else:
                repo.put(number, title=f"{chance.choice(['urgent', 'calm', 'calm'])} {count}")
            in_flight += [repo.event("deleted" if is_deletion else "edited", number)] * copies
            if count % 200 == 0:
                # Half of them stay under way, so many arrive after newer state is stored.
                chance.shuffle(in_flight)
                arriving = len(in_flight) // (1 if count == len(fates) else 2)
                answers += [endpoint.send(in_flight.pop()) for _ in range(arriving)]
                if count < len(fates):
                    project.run()
            elif count == 900:
                project.wait(hours=1)  # one reconciliation falls among the events
                project.run()
    project.run()
    assert (answers.count("stored"), answers.count("repeat")) == (800, 200)

    for _ in range(2):  # a deletion that nothing announced takes two complete listings
        project.wait(days=1, minutes=1)
        project.run()
    mirror = dict(project.rows("SELECT external_id, title FROM objects WHERE deleted_at IS NULL"))
    assert mirror == {f"acme/widgets#{number}": issue["title"] for number, issue in repo.issues.items()}
    assert missed(project) > 0

    changes = zip(project.column("SELECT change FROM object_versions ORDER BY id"), project.versions(), strict=True)
    versions = sorted(((item.id, change, item.title) for change, item in changes), key=lambda version: version[0])
    for earlier, later in pairwise(versions):
        if earlier[0] == later[0] and later[1] != "deleted":
            assert int(earlier[2].split()[1]) < int(later[2].split()[1])
    matching = sorted(version for version in versions if "urgent" in version[2])
    delivered = sorted((alert["object"]["id"], alert["change"], alert["item"]["title"]) for alert in receiver.posted)
    assert delivered == matching
    assert len(matching) > 50
    assert project.count("events WHERE handled_at IS NULL OR error IS NOT NULL") == 0
