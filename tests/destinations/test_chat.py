"""What is particular to Slack, Discord and Apprise. tests/contracts has what they share with every destination."""

import importlib
import io
import logging
import re
import socket

import pytest

from tests.contracts.destinations.world import STRAY_MARKUP
from tests.support.server import Gate, Reply

every_chat = pytest.mark.parametrize("kind", ["slack", "discord", "apprise"])
webhooks = pytest.mark.parametrize("kind", ["slack", "discord"])


@pytest.fixture
def start(sqlite_project, request):
    def start(kind, url="{url}", **settings):
        module = importlib.import_module(f"tests.contracts.destinations.{kind}")
        world = module.World(sqlite_project, request.getfixturevalue)
        url = url.format(url=world.config["url"], server=f"127.0.0.1:{world.site.port}")
        sqlite_project.watch(existing="judge", notify=["chat"])
        sqlite_project.configure(destinations={"chat": world.config | {"url": url, **settings}})
        put(world)
        return world

    return start


@pytest.fixture
def host_log(caplog):
    """What a program that embeds Vedette would log. `caplog` alone also hears loggers that do not propagate."""
    caplog.set_level(logging.INFO)
    handler = logging.StreamHandler(io.StringIO())
    logging.root.addHandler(handler)
    yield handler.stream
    logging.root.removeHandler(handler)


def put(world, count=1, title="Item", body="text", link="https://example.com/{}"):
    rows = ([n, f"{title} {n}", body, link.format(n)] for n in range(count))
    world.project.export(*rows, columns=["id", "title", "body", "url"])


def states(world):
    return world.project.column("SELECT state FROM actions ORDER BY id")


def error(world):
    return world.project.column("SELECT last_error FROM actions")[0]


@every_chat
@pytest.mark.parametrize(
    ("count", "title"), [(12, "Item"), (70, "Item"), (70, STRAY_MARKUP + "&🦊" * 99)], ids=[*"abc"]
)
def test_a_burst_ends_in_a_summary_that_lists_or_counts_every_match(start, kind, count, title):
    world = start(kind)
    put(world, count, title)
    world.project.sync()
    *alerts, summary = world.messages()
    more = re.search(r"And (\d+) more", summary)
    listed = summary.count("https://example.com/")
    assert (len(alerts), bool(more)) == (9, count > 12)
    assert listed >= 3
    assert listed + (int(more[1]) if more else 0) == count - 9
    world.assert_harmless()


@every_chat
def test_a_test_message_and_an_operator_s_notice_arrive(start, kind):
    world = start(kind)
    world.project.vedette("check", "--send")
    world.project.configure(
        operator="chat", sources={"things": world.project.config["sources"]["things"] | {"every": "1d"}}
    )
    world.project.export(["no key"], columns=["title"])
    for _ in range(3):
        world.project.sync(exits=1)
        world.project.wait(hours=4)
    test, notice = world.messages()
    assert "A test from Vedette" in test
    assert all(words in notice for words in ("Broken", "things", "vedette status"))


@every_chat
@pytest.mark.parametrize(
    "link",
    [
        "https://example.com/a|b> <!channel> [c](d) @everyone",
        "javascript:alert(1)",
        "https://example.com/?" + "&" * 1900,
    ],
    ids=["markup", "script", "long"],
)
def test_an_item_s_link_cannot_carry_markup_or_stop_its_alert(start, kind, link):
    world = start(kind)
    put(world, link=link)
    world.project.sync()
    assert "javascript" not in world.messages()[0]
    world.assert_harmless()


@every_chat
def test_a_host_program_s_log_never_holds_the_address(start, kind, host_log):
    world = start(kind)
    world.project.sync()
    assert states(world) == ["done"]
    assert world.secrets[0] not in host_log.getvalue()


@webhooks
@pytest.mark.parametrize("reply", [Reply("<html>Sign in</html>"), Reply(status=503)], ids=["page", "outage"])
def test_a_reply_that_confirms_nothing_is_unknown(start, kind, reply):
    world = start(kind)
    world.site.script = [reply]
    world.project.sync(exits=1)
    assert states(world) == ["unknown"]


@pytest.mark.parametrize(("kind", "cause"), [("slack", "channel_is_archived"), ("discord", "Unknown Webhook")])
def test_a_refusal_names_its_cause(start, kind, cause):
    world = start(kind)
    with world.refusing_messages():
        world.project.sync(exits=1)
    assert cause in error(world)


def test_discord_s_deleted_webhook_is_found_by_check_and_called_once_in_a_pass(start):
    world = start("discord")
    put(world, 3)
    with world.refusing_messages():
        assert "404" in world.project.vedette("check", exits=1).output
        world.project.sync(exits=1)
    assert (states(world), len(world.site.posted)) == (["dead"] * 3, 1)


def test_discord_s_wait_is_read_from_the_body_and_a_thread_is_kept(start):
    world = start("discord", "{url}?thread_id=77&wait=false")
    world.site.script = [Reply({"retry_after": 300.5}, 429)]
    world.project.sync(exits=1)
    world.project.wait(seconds=200)
    world.project.sync(exits=1)
    world.project.wait(seconds=101)
    world.project.run()
    assert [request.path.partition("?")[2] for request in world.site.requests] == ["thread_id=77&wait=true"] * 2


def test_discord_leaves_an_address_in_the_text_whole(start):
    world = start("discord")
    put(world, body="see_also https://example.org/a_b")
    world.project.sync()
    assert r"see\_also https://example.org/a_b" in world.kept[0]["embeds"][0]["description"]


@pytest.mark.parametrize("status", [307, 404, 429, 500])
def test_apprise_neither_repeats_nor_hides_a_failure(start, status):
    world = start("apprise", "{url}?retry=2&optional=yes")
    world.site.script = [Reply(status=status, headers={"Location": world.site.url("/elsewhere")})]
    world.project.sync(exits=1)
    assert (states(world), len(world.site.requests)) == (["unknown"], 1)
    assert str(status) in error(world)


def test_apprise_gives_up_at_the_timeout(start):
    world = start("apprise", timeout="0.2s")
    world.site.script = [gate := Gate("late")]
    world.project.sync(exits=1)
    gate.opened.set()
    assert states(world) == ["unknown"]


def test_apprise_s_warnings_are_redacted(start, host_log):
    world = start("apprise", "mmost://{server}/hookToken123?channel=secret-room")
    world.project.sync(exits=1)
    assert "404" in error(world)
    assert "***" in error(world)
    assert "secret-room" not in error(world) + host_log.getvalue()


@pytest.mark.parametrize("dialect", ["text", "markdown", "html"])
@pytest.mark.parametrize("room", [160, 1000])
def test_apprise_keeps_the_link_within_a_small_service_s_limit(start, monkeypatch, dialect, room):
    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.body_maxlen", room)
    monkeypatch.setattr("apprise.plugins.custom_json.NotifyJSON.title_maxlen", 0)
    world = start("apprise", "{url}?overflow=split&format=" + dialect)
    put(world, title="Item " + "<*&" * 99, body="<*& " * 999)
    world.project.sync()
    [text] = [message["message"] for message in world.kept]
    assert len(text) <= room
    assert "https://example.com/0" in text


@pytest.mark.parametrize("url", ["nosuch://hunter2hunter2", "tgram://hunter2hunter2"])
def test_a_url_that_apprise_cannot_use_is_refused(start, url):
    world = start("apprise", url)
    shown = world.project.vedette("check", exits=1).output + world.project.sync(exits=1)
    assert "Apprise cannot use" in shown
    assert ("hunter2" in shown, states(world)) == (False, ["dead"])


def test_check_never_looks_up_a_token_as_a_host(start, monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_: asked.append(host) or [])
    start("apprise", "pover://user@token").project.vedette("check")
    assert asked == []


@pytest.mark.parametrize(("url", "words"), [("hunter2", "not an Apprise URL"), ("{url}, {url}", "more than one URL")])
def test_apprise_takes_one_url(start, url, words):
    assert words in start("apprise", url).project.vedette("check", exits=2).output
