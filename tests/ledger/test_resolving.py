"""A person decides about sends, on the command line and in the inbox."""

from copy import copy

import pytest

from tests.support.inbox import visiting
from tests.support.server import Reply
from tests.support.workflows import define, post, start, the_run


@pytest.fixture
def stuck(project, receiver):
    """Three alerts are unknown at `hook`, and three at `spare`. Gives the ids of the first."""
    project.watch(existing="judge", notify=["hook", "spare"])
    project.configure(destinations={to: {"type": "webhook", "url": receiver.url(f"/{to}")} for to in ("hook", "spare")})
    project.export(*([n, f"Item {n}"] for n in range(3)))
    receiver.script = [Reply(status=503)] * 6
    project.run(exits=1)
    return project.column("SELECT dedupe_key FROM actions WHERE destination = 'hook' ORDER BY id")


def states(project, destination):
    return project.column(f"SELECT state FROM actions WHERE destination = '{destination}' ORDER BY id")


def refusal(inbox, label, within="main"):
    """What a tab is told when it presses the button."""
    tab = inbox.page
    [said] = inbox.press(label, within, status=400).texts("[role=alert]")
    inbox.page = tab
    return said


def test_several_ids_are_resolved_and_a_wrong_one_stops_no_other(project, stuck):
    output = project.vedette("resolve", stuck[0][:6], "nonesuch", stuck[2], stuck[2], "--drop", exits=2).output
    assert "no single alert `nonesuch`" in output
    assert states(project, "hook") == ["dropped", "unknown", "dropped"]
    assert project.json("resolve", stuck[1][:8], "--sent", exits=0) == {
        "id": stuck[1][:8],
        "resolution": "sent",
        "ids": [stuck[1]],
        "refused": [],
    }


@pytest.mark.parametrize(
    ("option", "state", "posts"), [("sent", "done", 0), ("resend", "done", 3), ("drop", "dropped", 0)]
)
def test_all_of_one_destination_and_then_all(project, receiver, stuck, option, state, posts):
    project.vedette("resolve", "--all", "--destination", "hook", f"--{option}")
    project.run(exits=1)
    assert (states(project, "hook"), states(project, "spare")) == ([state] * 3, ["unknown"] * 3)
    project.vedette("resolve", "--all", f"--{option}")
    project.run()
    assert (states(project, "spare"), len(receiver.posted)) == ([state] * 3, 6 + 2 * posts)
    assert "nothing to resolve" in project.vedette("resolve", "--all", f"--{option}").output


def test_all_does_not_call_a_refused_send_sent(project, receiver, stuck):
    receiver.script = [Reply(status=404)]
    project.vedette("resolve", stuck[0], "--resend")
    project.run(exits=1)
    project.vedette("resolve", "--all", "--sent")
    assert states(project, "hook") == ["dead", "done", "done"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--drop"], "Name an ID, or use --all"),
        (["abcdef", "--all", "--drop"], "Name an ID, or use --all"),
        (["abcdef", "--destination", "hook", "--drop"], "goes with --all"),
        (["--all", "--destination", "hok", "--drop"], "`hook`"),
    ],
)
def test_a_wrong_choice_is_refused(sqlite_project, receiver, arguments, said):
    sqlite_project.watch(receiver=receiver)
    assert said in sqlite_project.vedette("resolve", *arguments, exits=2).output


def test_the_inbox_resolves_those_that_are_ticked_or_all_of_a_destination(project, stuck):
    with visiting(project) as inbox:
        ticks = [box.attributes["value"] for box in inbox.open("/decisions").page.css("input[type=checkbox]")]
        assert set(stuck) < set(ticks)
        inbox.press("Drop these", within="#ticked", id=stuck[:2])
        assert states(project, "hook") == ["dropped", "dropped", "unknown"]
        inbox.press("All arrived", within="#all-to-spare")
    assert (states(project, "hook")[2], states(project, "spare")) == ("unknown", ["done"] * 3)


def test_a_send_to_a_destination_that_has_left_is_refused_and_can_be_dropped(project, receiver, stuck):
    project.vedette("resolve", stuck[0], "--resend")
    project.watch(notify=["spare"])
    project.configure(destinations={"spare": {"type": "webhook", "url": receiver.url("/spare")}})
    with visiting(project) as inbox:
        assert "is no longer in the config" in refusal(inbox.open("/decisions"), "Send again", f"#send-{stuck[1]}")
    for command in (["resolve", "--all", "--resend"], ["retry", "hook"]):
        assert "destination `hook` is no longer" in project.vedette(*command, exits=2).output
    assert (states(project, "hook"), states(project, "spare")) == (["pending", "unknown", "unknown"], ["pending"] * 3)
    project.vedette("resolve", "--all", "--destination", "hook", "--drop")
    project.run()
    assert states(project, "hook") == ["dropped"] * 3


def test_a_send_of_a_watch_that_has_left_is_refused(project, stuck):
    project.configure(watches={"other": {"source": "things"}})
    assert "watch `news` is no longer" in project.vedette("resolve", stuck[0], "--resend", exits=2).output
    project.configure(watches={"other": {"source": "things", "renamed_from": "news"}})
    project.vedette("resolve", stuck[0], "--resend")


@pytest.mark.parametrize("button", ["Send again", "It arrived", "Drop"])
@pytest.mark.parametrize(("reply", "said"), [(Reply(status=503), "It is unknown now"), (Reply(), "is done")])
def test_a_stale_tab_is_told_what_happened_to_the_send(project, receiver, stuck, button, reply, said):
    with visiting(project) as inbox:
        stale, own = copy(inbox.open("/decisions")), f"#send-{stuck[0]}"
        inbox.press("Send again", own)
        assert "queued it again" in refusal(stale, button, own)
        receiver.script = [reply]
        project.run(exits=1)
        assert said in refusal(stale, button, own)
        project.run(exits=1)
    assert [alert["id"] for alert in receiver.posted].count(stuck[0]) == 2


def test_a_stale_tab_s_all_leaves_what_it_did_not_show(project, receiver, stuck):
    with visiting(project) as inbox:
        stale = copy(inbox.open("/decisions"))
        inbox.press("Send all again", "#all-to-hook")
        receiver.script = [Reply(status=503)] * 3
        project.run(exits=1)
        assert "tried after this page was shown" in refusal(stale, "Send all again", "#all-to-hook")
        inbox.open("/decisions").press("Send all again", "#all-to-hook")
    assert states(project, "hook") == ["pending"] * 3


@pytest.mark.parametrize("button", ["Continue", "Restart", "Cancel"])
def test_a_stale_tab_is_told_that_a_run_was_quarantined_anew(sqlite_project, receiver, button):
    project, wait = sqlite_project, {"name": "nap", "type": "wait", "for": "1h"}

    def edit(path):
        define(project, wait, post(receiver) | {"url": receiver.url(path)})
        project.wait(hours=2)
        project.run(exits=1)

    start(project, wait, post(receiver))
    project.run()
    edit("/second")
    with visiting(project) as inbox:
        stale = copy(inbox.open("/decisions"))
        inbox.press("Continue")
        edit("/third")
        assert "has moved on" in refusal(stale, button)
    assert the_run(project)["status"] == "quarantined"
