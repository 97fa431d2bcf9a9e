"""What every kind of destination promises."""

import importlib
import json
import re

import pytest

from tests.contracts.destinations.world import STRAY_MARKUP
from tests.support.model_server import PATH, completion
from vedette.config.kinds import by_name
from vedette.destinations.registry import KINDS

# It is quoted in the reason, and no channel escapes its last word.
RULE = 'item.title != "wombat"'
IN_DOUBT = "may not have arrived"


@pytest.fixture(params=by_name(KINDS))
def world(request, sqlite_project, receiver):
    """One watch that tells the destination `tested`, and then a webhook."""
    project = sqlite_project
    module = importlib.import_module(f"tests.contracts.destinations.{request.param}")
    world = module.World(project, request.getfixturevalue)
    project.watch(existing="judge", where=RULE, notify=["tested", "other"])
    project.configure(destinations={"tested": world.config, "other": {"type": "webhook", "url": receiver.url()}})
    put(world, "aardvark")
    return world


@pytest.fixture
def reaches_people(world):
    return world.config["type"] in ("apprise", "discord", "slack", "smtp")


def put(world, title, body="buffalo", terms="none"):
    world.project.export(["1", title, body, world.link, terms], columns=["id", "title", "body", "url", "terms"])


def diff_after(world, old, new):
    """The signed lines of the message about a change of one cell."""
    for terms in (old, new):
        put(world, "aardvark", terms=terms)
        world.project.sync()
    diff = re.search("(?s)[- ] terms:.*", world.messages()[-1])[0]
    return [line for line in diff.splitlines() if line[:2] in ("- ", "+ ")]


def states(world):
    return world.project.column("SELECT state FROM actions WHERE destination = 'tested' ORDER BY id")


def test_an_alert_arrives_once_and_says_what_changed_why_and_where_to_look(world):
    world.project.sync()
    world.project.sync()
    put(world, "aardvark", "camel")
    world.project.sync()
    created, updated = world.messages()
    for words in ("news", "aardvark", "buffalo", "wombat", world.link):
        assert words in created
    for words in ("aardvark", "- buffalo", "+ camel", "wombat", world.link):
        assert words in updated


def test_an_alert_names_the_condition_that_it_met(world, model):
    watch = world.project.config["watches"]["news"] | {"condition": "It is about a platypus."}
    world.project.configure(model=model.config(), watches={"news": watch})
    put(world, "OUTAGE")
    world.project.sync()
    assert "It is about a platypus" in world.messages()[0]


def test_lines_that_a_cell_gains_arrive_as_written(world):
    gained = ["1500 USD credit", "- restart it", "No data was lost"]
    assert diff_after(world, "Noted", "\n".join(["Noted", *gained])) == [f"+ {line}" for line in gained]


def test_each_change_of_a_long_field_arrives(world):
    text = ("lorem ipsum " * 400).join(["", "within {} days ", "for {} USD"])
    lines = diff_after(world, text.format(30, 100), text.format(7, 9000))
    found = [(line[0], *re.findall(r"\d+ \w+", line)) for line in lines]
    assert found == [("-", "30 days"), ("+", "7 days"), ("-", "100 USD"), ("+", "9000 USD")]


def test_a_diff_that_is_too_long_keeps_both_sides_and_whole_lines_and_counts_the_rest(world):
    old, new = ("\n".join(f"Part {n} costs {price} USD" for n in range(900)) for price in (100, 9000))
    lines = diff_after(world, old, new)
    shown = range(len(lines) // 2)
    assert lines == [f"{sign} Part {n} costs {price} USD" for sign, price in (("-", 100), ("+", 9000)) for n in shown]
    assert shown
    assert f"and {1800 - len(lines):,} more lines" in world.messages()[-1]


def workflow_says(world, template):
    world.project.configure(
        watches={"news": {"source": "things", "existing": "judge", "run": "tell"}},
        workflows={"tell": {"steps": [{"name": "say", "type": "notify", "to": "tested", "text": template}]}},
    )
    world.project.run()
    (message,) = world.messages()
    return message.replace("\r\n", "\n")


def test_a_workflow_s_text_keeps_its_lines_and_spaces(world):
    text = "Dear Ana\n\nIt costs 9\xa0000 USD 👩\u200d💻\n" + "Thanks " * 250 + "Bye"
    # As an escape, since the config's reader turns no-break spaces into spaces.
    assert text in workflow_says(world, "{{ " + ascii(text) + " }}")


def test_each_line_of_a_workflow_s_text_stays_text(world):
    put(world, "aardvark", f"{STRAY_MARKUP}\n\n    indented\n # Heading\n===\n/close")
    assert "indented" in workflow_says(world, "{{ item.body }}")
    world.assert_harmless()


def test_a_long_briefing_loses_no_item_and_its_statements_stay_text(world, model):
    project, titles = world.project, [f"item{number:03}x" for number in range(45)]
    stories = [
        {"items": [1, 2], "text": STRAY_MARKUP.replace("https://", "")},
        {"items": [*range(3, 40)], "text": "okapi"},
    ]
    model.routes[PATH] = completion(json.dumps({"statements": stories}))
    project.configure(
        watches={"news": {"source": "things", "existing": "judge"}},
        destinations={"tested": world.config | {"rate": "none"}},
        briefings={"morning": {"cron": "0 8 1 1 *", "notify": "tested", "model": model.config(context_tokens=9000)}},
    )
    # The note has the figures of the markup, or the statement would be dropped.
    rows = ([title, title, world.link * (title == titles[0]), "1, 123"] for title in titles)
    project.export(*rows, columns=["id", "title", "url", "note"])
    project.run()
    assert "<script>" in project.json("brief", "morning", exits=0)["statements"][0]["text"]
    assert [sum(title in message for message in world.messages()) for title in titles] == [1] * len(titles)
    assert "okapi" in "".join(world.messages())
    world.assert_harmless()


def test_check_sends_nothing_and_finds_a_receiver_that_is_down(world):
    with world.refusing_connections():
        assert "FAIL destination tested" in world.project.vedette("check", exits=1).output
    world.project.vedette("check")
    assert world.messages() == []


def test_a_refused_connection_is_retried_and_holds_up_and_repeats_no_other(world, receiver):
    with world.refusing_connections():
        world.project.run(exits=1)
    assert (states(world), len(receiver.posted)) == (["pending"], 1)
    world.project.wait(seconds=16)
    world.project.run()
    world.project.sync()
    assert (states(world), len(world.messages()), len(receiver.posted)) == (["done"], 1, 1)


def test_a_refusal_is_dead_until_retry(world):
    with world.refusing_messages():
        world.project.sync(exits=1)
    world.project.wait(days=1)
    world.project.sync(exits=1)
    assert (states(world), world.messages()) == (["dead"], [])
    world.project.vedette("retry")
    world.project.run()
    assert (states(world), len(world.messages())) == (["done"], 1)


def test_a_lost_reply_never_doubles_the_message_and_people_are_told_of_it(world, reaches_people):
    with world.losing_replies():
        world.project.sync(exits=1)
    world.project.vedette("retry")
    is_settled = world.settles_lost_replies or reaches_people
    for _ in range(2):
        world.project.wait(hours=1)
        world.project.run(exits=0 if is_settled else 1)
    assert states(world) == ["done" if is_settled else "unknown"]
    _, *later = world.messages()
    labelled = [all(words in message for words in (IN_DOUBT, "aardvark", world.link)) for message in later]
    assert labelled == [True] * reaches_people


def test_many_alerts_in_doubt_are_each_listed_once_within_the_limits(world, reaches_people):
    if not reaches_people:
        pytest.skip("a program is not told what may not have arrived")
    project, titles = world.project, [f"item{number:03}x" for number in range(230)]
    project.watch(existing="judge", notify=["tested"])
    project.configure(destinations={"tested": world.config | {"rate": {"messages": 5, "per": "1m"}}})
    rows = ([title, f"{title} {STRAY_MARKUP}", world.link] for title in titles)
    project.export(*rows, columns=["id", "title", "url"])
    with world.losing_replies():
        project.run(exits=1)
    for _ in range(6):
        project.wait(minutes=2)
        project.run(exits=None)
    recaps = [message for message in world.messages() if IN_DOUBT in message]
    assert [sum(title in message for message in recaps) for title in titles] == [1] * len(titles)
    assert (set(states(world)), project.problems()) == ({"done", "merged"}, [])


def test_a_rate_limit_s_wait_is_obeyed(world):
    with world.rate_limiting(120) as requests:
        world.project.sync(exits=1)
        before = requests()
        world.project.wait(seconds=90)
        world.project.sync(exits=1)
        assert requests() == before
    world.project.wait(seconds=35)
    world.project.run()
    assert (states(world), len(world.messages())) == (["done"], 1)


@pytest.mark.parametrize("hint", [{"renamed_from": "tested"}, {}], ids=["with renamed_from", "without"])
def test_a_rate_limit_s_wait_holds_under_a_new_name(world, hint):
    project = world.project
    with world.rate_limiting(600) as requests:
        project.sync(exits=1)
        before = requests()
        project.watch(notify=["renamed"])
        project.configure(destinations={"renamed": world.config | hint})
        put(world, "aardvark", "camel")
        project.sync(exits=None)
        assert requests() == before
    project.wait(seconds=601)
    project.run(exits=None)
    assert sum(world.link in message for message in world.messages()) == 1 + len(hint)  # else the first is parked


def test_nothing_is_queued_for_a_destination_that_has_left_the_config(world):
    project, config = world.project, world.project.config["destinations"]
    with world.refusing_messages():
        project.sync(exits=1)
    (key,) = project.column("SELECT dedupe_key FROM actions WHERE destination = 'tested'")
    project.watch(notify=["other"])
    project.configure(destinations={"other": config["other"]})
    for command in (["resolve", key, "--resend"], ["resolve", "--all", "--resend"], ["retry", key], ["retry"]):
        assert "`tested` is no longer in the config" in project.vedette(*command, exits=2).output
    assert states(world) == ["dead"]


def test_long_text_and_stray_markup_arrive_escaped_and_trimmed(world):
    put(world, f"aardvark {STRAY_MARKUP}", STRAY_MARKUP)
    world.project.sync()
    # These characters grow when they are escaped, and the last is two where lengths are in UTF-16.
    put(world, "aardvark " + "&<*🦊" * 500, f"camel {STRAY_MARKUP}\n" + "&<*`🦊" * 20_000)
    world.project.sync()
    assert len(world.messages()) == 2
    for message in world.messages():
        assert all(words in message for words in ("aardvark", "wombat", world.link))
        assert not re.search("[\x00-\x08\x0e-\x1f]", message)
        assert len(message) < 100_000
    world.assert_harmless()


@pytest.mark.parametrize("fault", ["refusing_connections", "refusing_messages", "losing_replies"])
def test_secrets_are_never_shown_or_stored(world, fault, caplog):
    if not world.secrets:
        pytest.skip("this kind of destination has no secret")
    project = world.project
    with getattr(world, fault)():
        shown = [project.sync(exits=1), project.vedette("check", exits=None).output]
    for command in (["status"], ["alerts"], ["explain", "1"]):
        shown += [project.vedette(*command, *options, exits=None).output for options in ([], ["--json"])]
    tables = project.column("SELECT name FROM sqlite_master WHERE type = 'table'")
    everything = str([shown, caplog.text, [project.rows(f"SELECT * FROM {table}") for table in tables]])
    assert [secret for secret in world.secrets if secret in everything] == []
