"""Destinations, briefings and the private feed in the inbox."""

import re

import httpx
import pytest

from tests.support.inbox import signed_in
from tests.support.server import Reply
from tests.support.smtp_server import PASSWORD, USERNAME, SmtpServer

SECRET = "s3cret-part"


@pytest.fixture(params=["member", pytest.param("admin", marks=pytest.mark.thorough)])
def inbox(request, sqlite_project):
    sqlite_project.configure(members={"allow_private": True})
    with signed_in(sqlite_project, request.param) as visitor:
        pages = []
        visitor.event_hooks["response"] = [lambda answer: pages.append(f"{answer.url} {answer.read().decode()}")]
        yield visitor
    assert [page for page in pages if SECRET in page or PASSWORD in page] == []


def test_a_webhook_is_added_tested_changed_and_removed(inbox, receiver):
    first, second = receiver.url(f"/{SECRET}"), receiver.url(f"/other/{SECRET}")
    inbox.open("/destinations").follow("Add a webhook")
    for wrong in (f"ftp:{SECRET}", f"https://[{SECRET}", f"http://a b/{SECRET}", f"nowhere://{SECRET}"):
        inbox.press("Add the destination", url=wrong, title="Mine", status=400)
    inbox.press("Add the destination", url=first, token=SECRET, name="not a name", status=400)
    assert (inbox.value("title"), len(inbox.texts(".warn"))) == ("Mine", 2)  # each secret is asked for again
    inbox.press("Add the destination", url=first, token=SECRET, name="hook")
    assert inbox.press("Send a test").texts(".notice.good") == ["hook: The test message was sent."]

    inbox.follow("Edit").press("Save", title="Ours")
    receiver.script = [Reply(status=404)]
    [said] = inbox.press("Send a test").texts("[role=alert]")
    assert ("was not sent" in said, "404" in said, "Check the address" in said) == (True, True, True)
    inbox.follow("Edit").press("Save", url=second).press("Send a test")
    sent = [(each.path, each.headers["authorization"]) for each in receiver.requests]
    assert sent == [(path, f"Bearer {SECRET}") for path in (f"/{SECRET}", f"/{SECRET}", f"/other/{SECRET}")]
    assert inbox.press("Yes, remove it").texts(".empty h2") == ["No destinations yet"]


@pytest.mark.parametrize(("chat", "key"), [("Slack", "blocks"), ("Discord", "embeds")])
def test_a_chat_gets_its_own_kind_of_message(inbox, receiver, chat, key):
    inbox.open("/destinations").follow(f"Add {chat}").press("Add the destination", url=receiver.url(f"/{SECRET}"))
    inbox.press("Send a test")
    assert key in receiver.posted[0]


def test_mail_keeps_its_password_until_its_server_changes(inbox, tmp_path, monkeypatch):
    server = SmtpServer(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(server.ca_file))
    account = {"host": "127.0.0.1", "port": server.port, "username": USERNAME, "sender": "me@example.com"}
    inbox.open("/destinations").follow("Add mail")
    inbox.press("Add the destination", to="nobody", password=PASSWORD, **account, status=400)
    inbox.press("Add the destination", to='a@example.com; "Doe, J" <j@example.com>', password=PASSWORD)
    assert inbox.follow("Edit").press("Save").texts("[role=status]") == ["Nothing was changed."]
    inbox.follow("Edit").press("Save", host="localhost", status=400)
    assert "needed again" in inbox.texts("#about-password .bad")[0]
    server.start()
    try:
        inbox.press("Save", host="127.0.0.1", title="Us").press("Send a test")
    finally:
        server.stop()
    assert [each.rcpt_tos for each in server.envelopes] == [["a@example.com", "j@example.com"]]


def test_a_briefing_is_made_changed_and_removed_without_cron(inbox, receiver):
    inbox.open("/destinations/new").press("Add the destination", url=receiver.url(f"/{SECRET}"))
    inbox.open("/briefings").follow("Add a briefing").press("Add the briefing", time="", title="Weekly", status=400)
    inbox.press("Add the briefing", days="* * 1", time="07:05", notify="webhook")
    when, watches, destinations = inbox.texts("article dd")
    assert (when[:21], watches, destinations) == ("Every Monday at 07:05", "All watches", "This inbox and webhook")
    assert "used by the briefing" in inbox.submit("/destinations/webhook/remove").text

    opened = inbox.follow("Edit").page
    assert (inbox.value("days"), inbox.value("time")) == ("* * 1", "07:05")
    assert "0 8,17 * * *" in inbox.press("Save", cron="0 8,17 * * *").texts("article dd")[0]
    assert inbox.follow("Edit").press("Save").texts("[role=status]") == ["Nothing was changed."]
    inbox.page = opened
    assert inbox.press("Save", instructions="Late", status=409).value("instructions") == "Late"
    assert inbox.open("/briefings").press("Yes, remove it").texts("article") == []


def test_a_feed_s_address_is_shown_once_and_works_until_it_is_revoked(inbox):
    assert f'"url": "{inbox.url}/mcp"' in inbox.open("/connect").texts("#assistant pre")[0]
    [address] = inbox.press("Make an address").texts("#feed pre")
    assert re.search(r"<feed\b", httpx.get(address, trust_env=False).text)
    assert inbox.open("/connect").texts("#feed pre") == []
    inbox.press("Revoke it")
    assert httpx.get(address, trust_env=False).status_code == 401
