"""What every kind of source promises."""

import importlib
import re

import pytest

from vedette.config.kinds import by_name
from vedette.config.load import load_config
from vedette.sources.factory import open_source
from vedette.sources.registry import KINDS

OLD = {1: "aardvark", 2: "buffalo", 3: "camel", 4: "dolphin", 5: "elephant"}


@pytest.fixture(params=by_name(KINDS))
def world(request, sqlite_project, receiver):
    project = sqlite_project
    world = importlib.import_module(f"tests.contracts.sources.{request.param}").World(project, request.getfixturevalue)
    for number, text in OLD.items():
        world.put(number, text)
    project.watch(world.config, receiver, changes=["created", "updated", "deleted"])
    return world


def told(receiver, *texts):
    """Each alert as its kind of change and those of the texts that it holds."""
    said = [(alert["change"], f"{alert['item']['title']} {alert['item']['body']}") for alert in receiver.posted]
    return sorted((change, *(text for text in texts if text in words)) for change, words in said)


def list_everything(project, exits=0):
    project.wait(days=2)
    return project.sync(exits)


def test_the_baseline_is_silent_and_no_change_stores_nothing(world, receiver):
    world.project.sync()
    assert world.project.count("objects") == len(OLD)
    world.project.sync()
    list_everything(world.project)
    list_everything(world.project)
    assert (world.project.count("object_versions"), receiver.posted) == (len(OLD), [])


def test_each_change_alerts_once(world, receiver):
    world.project.sync()
    world.put(6, "flamingo")
    if world.edits:
        world.put(2, "giraffe")
    world.project.sync()
    expected = [("created", "flamingo"), ("updated", "giraffe")][: 1 + world.edits]
    assert told(receiver, "flamingo", "giraffe") == expected
    world.project.sync()
    list_everything(world.project)
    assert len(receiver.posted) == len(expected)


def test_only_two_complete_listings_delete(world, receiver):
    world.project.sync()
    world.remove(2)
    list_everything(world.project)
    assert receiver.posted == []
    world.project.sync()
    list_everything(world.project)
    assert told(receiver, "buffalo") == [("deleted", "buffalo")] * world.deletes


def test_a_failure_in_the_middle_of_a_listing_loses_and_deletes_nothing(world, receiver):
    world.project.sync()
    new = {6: "flamingo", 7: "giraffe", 8: "hyena"}
    for number, text in new.items():
        world.put(number, text)
    with world.failing_midway():
        world.project.sync(exits=1)
        list_everything(world.project, exits=1)
        list_everything(world.project, exits=1)
    world.project.sync()
    assert told(receiver, *new.values()) == [("created", text) for text in new.values()]


def test_a_baseline_that_broke_off_stays_silent(world, receiver):
    with world.failing_midway():
        world.project.sync(exits=1)
    world.project.sync()
    assert (world.project.count("objects"), receiver.posted) == (len(OLD), [])


def test_a_rate_limit_is_obeyed_and_then_polling_resumes(world, receiver):
    world.project.sync()
    world.put(6, "flamingo")
    with world.rate_limiting(120) as requests:
        world.project.sync(exits=1)
        before = requests()
        world.project.wait(seconds=90)
        world.project.sync(exits=1)
        assert requests() == before
    world.project.wait(seconds=35)
    world.project.run()
    assert told(receiver, "flamingo") == [("created", "flamingo")]


def test_bad_credentials_fail_the_poll_with_their_cause(world, receiver):
    world.project.sync()
    world.put(6, "flamingo")
    with world.refusing_credentials():
        list_everything(world.project, exits=1)
        assert "credentials" in list_everything(world.project, exits=1)
        assert "credentials" in world.project.vedette("check", exits=1).output
    world.project.sync()
    assert told(receiver, "flamingo") == [("created", "flamingo")]


def test_an_empty_listing_is_reported_and_what_returns_after_it_is_no_news(world, receiver):
    world.project.sync()
    with world.listing_nothing():
        assert re.search("is empty|matches nothing", list_everything(world.project, exits=1))
        world.project.sync(exits=1)
    world.put(6, "flamingo")
    world.project.sync()
    list_everything(world.project)
    assert told(receiver, "flamingo") == [("created", "flamingo")]


def test_an_upgrade_silences_no_real_change(world, receiver, monkeypatch):
    world.project.sync()
    kind = type(
        open_source(load_config(world.project.path), "things", world.project.column("SELECT scope FROM polls")[0])
    )
    monkeypatch.setattr(kind, "extraction", "that of the next release")
    world.put(6, "flamingo")
    if world.edits:
        world.put(2, "giraffe")
    world.project.sync()
    list_everything(world.project)
    assert told(receiver, "flamingo", "giraffe") == [("created", "flamingo"), ("updated", "giraffe")][: 1 + world.edits]


def test_a_flood_is_held_while_a_new_object_goes_on(world, receiver):
    if not world.edits:
        pytest.skip("this kind of source has no updates")
    world.project.configure(sources={"things": world.config | {"hold_above": 3}})
    world.project.sync()
    for number in OLD:
        world.put(number, f"giraffe {number}")
    world.put(6, "flamingo")
    world.project.sync(exits=1)
    assert told(receiver, "flamingo", "giraffe") == [("created", "flamingo")]
    world.project.vedette("resolve", "--all", "--judge")
    world.project.run()
    assert told(receiver, "giraffe").count(("updated", "giraffe")) == len(OLD)


def test_other_white_space_is_absorbed_and_hides_no_change(world, receiver):
    if not world.edits:
        pytest.skip("this kind of source has no updates")
    world.project.sync()
    for number, text in OLD.items():
        world.put(number, f"{text}\u00a0 ")
    world.put(2, "giraffe")
    world.project.sync()
    assert told(receiver, "giraffe") == [("updated", "giraffe")]
