"""Destinations and briefings are made without the config's text, and their secrets stay out of sight."""

import pytest

from tests.support.inbox import visiting
from tests.support.managing import manager_of, priced
from tests.support.server import Reply, Server
from tests.support.smtp_server import PASSWORD, USERNAME, SmtpServer
from vedette.core.errors import BadField, Conflict, StaleEdit
from vedette.operations.manage import briefings, cards, destinations
from vedette.operations.manage.inputs import BriefingChange


@pytest.fixture
def mail_server(tmp_path):
    server = SmtpServer(tmp_path)
    server.start("none")
    yield server
    server.stop()


def account(server):
    login = {"username": USERNAME, "password": PASSWORD, "sender": "ana@example.com", "to": "me@example.com"}
    return {"host": "127.0.0.1", "port": server.port, "tls": "none", **login}


def test_a_secret_is_used_and_never_shown_or_stored_in_the_clear(ana, project, receiver):
    card = ana.destination(url=receiver.url("/hooks/Pl4nted-in-the-path-0123"), token="Pl4nted-token")
    assert ana.call(destinations.send_test, card.id).ok
    [request] = receiver.requests
    assert (request.path, request.headers["Authorization"]) == (
        "/hooks/Pl4nted-in-the-path-0123",
        "Bearer Pl4nted-token",
    )
    receiver.script.append(Reply(f"No {request.path} for Pl4nted-token", 404))
    failure = ana.call(destinations.send_test, card.id)
    assert (failure.ok, "404" in failure.message, ":`" in failure.message) == (False, True, False)
    rows = list(project.tables().values())
    assert "Pl4nted" not in repr([card, failure, rows, project.path.read_text()])

    with Server(default_status=200) as other:
        ana.change_destination(card.id, url=other.url("/new"), revision=card.revision)
        with pytest.raises(StaleEdit):
            ana.change_destination(card.id, title="Mine", revision=card.revision)
        ana.change_destination(card.id, title="Mine", url="", token="")
        ana.call(destinations.send_test, card.id)
    assert [(each.path, each.headers["Authorization"]) for each in other.requests] == [("/new", None)]
    assert not any(b"Pl4nted" in path.read_bytes() for path in project.folder.rglob("*") if path.is_file())


@pytest.mark.parametrize("role", ["admin", "member"])
def test_a_password_goes_only_to_the_server_that_it_was_given_for(sqlite_project, mail_server, role):
    ana = manager_of(sqlite_project, role)
    card = ana.destination(**account(mail_server))
    ana.change_destination(card.id, to=["you@example.com"], host=card.host, password="")
    assert ana.call(destinations.send_test, "mail").ok
    assert [each["To"] for each in mail_server.mails] == ["you@example.com"]
    with pytest.raises(BadField, match=r"^password"):
        ana.change_destination(card.id, port=mail_server.port + 1)
    for field, value in (("to", "nobody"), ("sender", "a b"), ("host", "a/b"), ("token", "for-webhooks")):
        with pytest.raises(BadField, match=f"^{field}"):
            ana.destination(**account(mail_server) | {field: value})


def test_what_is_in_use_is_not_removed(ana, shop, receiver):
    for name in ("one", "two"):
        ana.watch(shop, name=name)
    card = ana.briefing("0 8 * * 1", watches=["one", "two"], notify=receiver.url())
    assert (card.next_at.isoweekday(), ana.briefing("0 8 * * 1", watches=["one", "two"], notify="webhook")) == (1, card)
    with pytest.raises(Conflict, match="the briefing `briefing`"):
        ana.call(destinations.remove_destination, "webhook")
    ana.remove("one")
    with pytest.raises(Conflict, match="this watch alone"):
        ana.remove("two")
    changed = ana.call(briefings.change_briefing, card.id, BriefingChange(cron="0 9 * * 2", notify=[])).card
    assert (changed.watches, changed.notify, changed.next_at.isoweekday()) == (["two"], [], 2)
    ana.call(destinations.remove_destination, "webhook")
    ana.call(briefings.remove_briefing, card.id)
    assert ana.call(cards.list_briefings) == ana.call(cards.list_destinations) == []


@pytest.mark.parametrize("role", ["admin", "member"])
def test_an_alert_in_chat_or_mail_links_to_its_story(sqlite_project, site, shop, receiver, mail_server, role):
    ana = manager_of(sqlite_project, role)
    token = sqlite_project.json("token", "create", "ana", "--role", role)["token"]
    receiver.routes |= {"/slack": "ok", "/discord": {"id": "1"}}
    names = [ana.destination(type=kind, url=receiver.url(f"/{kind}")).id for kind in ("slack", "discord", "webhook")]
    ana.watch(shop, notify=[*names, ana.destination(**account(mail_server)).id])
    with visiting(sqlite_project) as inbox:
        inbox.headers["Authorization"] = f"Bearer {token}"
        site.routes["/kettle"] = priced(35)
        sqlite_project.sync()
        sent = {request.path[1:].partition("?")[0]: request.body.decode() for request in receiver.requests}
        assert inbox.url not in sent.pop("webhook")
        [mail] = mail_server.mails
        for text in (*sent.values(), *(mail.get_body([kind]).get_content() for kind in ("plain", "html"))):
            link = text[text.index(f"{inbox.url}/sent/") :][: len(inbox.url) + 38]
            assert "35 euros" in inbox.open(link).texts("main")[0]
            assert ("vedette explain" in text) == (role == "admin")
        assert inbox.get(f"/sent/{'0' * 32}").status_code == 404
