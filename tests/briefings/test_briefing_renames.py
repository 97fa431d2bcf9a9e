"""Matches that wait for an edition while their watch gets a new name."""

import pytest

from tests.briefings.test_briefings import match, run_at, set_up, told
from vedette.plugins import message_of


def rename(project, is_listed, **hint):
    briefing = project.config["briefings"]["morning"] | ({"watches": ["fresh"]} if is_listed else {})
    project.configure(watches={"fresh": {"source": "things", **hint}}, briefings={"morning": briefing})


@pytest.mark.parametrize("is_listed", [False, True])
def test_with_renamed_from_they_are_told(project, receiver, is_listed):
    set_up(project, receiver, **{"watches": ["news"]} if is_listed else {})
    match(project, "One")
    rename(project, is_listed, renamed_from="news")
    run_at(project, "2027-03-01T08:00:01Z")
    assert (told(receiver), receiver.posted[0]["left_out"]) == ([["1"]], {})


@pytest.mark.parametrize("is_listed", [False, True])
def test_without_it_the_edition_says_so_once_and_its_remedy_works(project, receiver, is_listed):
    set_up(project, receiver, when_empty="skip", **{"watches": ["news"]} if is_listed else {})
    match(project, "One")
    rename(project, is_listed)
    run_at(project, "2027-03-01T08:00:01Z")
    run_at(project, "2027-03-01T12:00:01Z")
    (edition,) = receiver.posted
    assert edition["left_out"] == {"news": 1}
    assert "leaves out 1 match of news" in message_of(edition).reason
    rename(project, is_listed, renamed_from="news")
    run_at(project, "2027-03-02T08:00:01Z")
    assert told(receiver) == [[], ["1"]]


def test_a_watch_that_was_never_in_the_briefing_is_not_named(project, receiver):
    set_up(project, receiver, watches=["news"])
    watches = project.config["watches"]
    project.configure(watches=watches | {"private": {"source": "things"}})
    match(project, "One")
    project.configure(watches=watches)
    run_at(project, "2027-03-01T08:00:01Z")
    assert receiver.posted[0]["left_out"] == {}
