"""An edit of a `github`, `notion` or `imap` source silences only the difference that it causes."""

from datetime import UTC, datetime

import pytest

from tests.support import github as github_server
from tests.support.dovecot import TOKEN, Account, mail
from tests.support.github import error
from tests.support.notion import DATA_SOURCE, Notion, block, hosted, page_id, typed
from tests.support.workspace import VERSIONS
from vedette.config.load import load_config
from vedette.sources.factory import open_source
from vedette.sources.imap.mailbox import Mailbox

EVERY_CHANGE = ["created", "updated", "deleted"]


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


@pytest.fixture
def notion(project):
    with Notion(project.now) as server:
        yield server


def poll(project, source, exits=0):
    project.watch(source, changes=EVERY_CHANGE)
    project.sync(exits=exits)


def team(name):
    return typed("select", {"name": name})


def of_teams(*names, heading="Team"):
    return {"or": [{"property": heading, "select": {"equals": name}} for name in names]}


def titles(project):
    return sorted(alert["object"]["title"] for alert in project.json("alerts"))


def test_a_new_issue_alerts_after_a_new_token(project, github, monkeypatch):
    poll(project, github.source())
    monkeypatch.setattr(github_server, "TOKEN", "ghp_another0token")
    github.repo.put(1)
    poll(project, github.source())
    assert project.alerts() == [("acme/widgets#1", "created")]


@pytest.mark.parametrize("breaks_off", [False, True])
def test_a_new_issue_alerts_while_pull_requests_are_added_silently(project, github, breaks_off):
    github.page_size = 1
    github.repo.put(1)
    github.repo.put(2, pull=True)
    github.repo.put(3, pull=True)
    poll(project, github.source(kinds="issues"))
    github.repo.put(4)
    if breaks_off:
        with github.answering(lambda request: error(500, "") if "page=2" in request.path else github.api(request)):
            poll(project, github.source(), exits=1)
    poll(project, github.source())
    assert project.alerts() == [("acme/widgets#4", "created")]


def test_another_github_server_starts_silently(project, github):
    poll(project, github.source())
    with github_server.GitHub(project.now) as other:
        other.repo.put(1)
        poll(project, other.source())
    assert (project.count("objects"), project.alerts()) == (1, [])


def test_new_mail_alerts_after_a_password_gives_way_to_a_token(project, imap_account):
    poll(project, imap_account.source())
    imap_account.add(mail("new"))
    poll(project, imap_account.source(password=None, token_command=["echo", TOKEN]))
    assert titles(project) == ["new"]


def test_new_mail_alerts_while_since_brings_in_old_mail_silently(project, imap_account):
    imap_account.add(mail("recent"))
    imap_account.add(mail("old"), received_at=datetime(2020, 1, 1, tzinfo=UTC))
    poll(project, imap_account.source(since="2021-01-01"))
    imap_account.add(mail("new"))
    poll(project, imap_account.source(since="2019-01-01"))
    assert (project.count("objects"), titles(project)) == (3, ["new"])


def test_new_mail_alerts_under_another_login_to_the_same_mailbox(project, imap_account):
    imap_account.add(mail("old"))
    poll(project, imap_account.source())
    imap_account.add(mail("new"))
    poll(project, imap_account.source(username=f"{imap_account.name}@example.com"))
    assert titles(project) == ["new"]


def test_another_account_starts_silently_even_with_the_same_uidvalidity(project, imap_account, dovecot, monkeypatch):
    examine = Mailbox._examine
    monkeypatch.setattr(Mailbox, "_examine", lambda mailbox: (1, examine(mailbox)[1]))
    imap_account.add(mail("mine"))
    poll(project, imap_account.source())
    other = Account(dovecot)
    with other.client:
        for subject in "abc":
            other.add(mail(subject))
    poll(project, other.source())
    assert titles(project) == []


def test_a_new_row_alerts_while_a_wider_filter_brings_in_others_silently(project, notion):
    notion.put(1, "ours", Team=team("Web"))
    notion.put(2, "theirs", Team=team("Ops"))
    poll(project, notion.source(filter=of_teams("Web")))
    notion.put(3, "new", Team=team("Web"))
    poll(project, notion.source(data_source=DATA_SOURCE, filter=of_teams("Web", "Ops")))
    assert (project.count("objects"), titles(project)) == (3, ["new"])


def test_a_new_row_alerts_when_the_earlier_filter_no_longer_works(project, notion):
    notion.put(1, "theirs", Team=team("Ops"), Group=team("Ops"))
    project.wait(minutes=10)
    poll(project, notion.source(filter=of_teams("Web")))
    notion.put(2, "new", Group=team("Ops"))
    poll(project, notion.source(filter=of_teams("Ops", heading="Group")))
    assert (project.count("objects"), titles(project)) == (2, ["new"])


def assert_rereads_as_stored(project):
    file = load_config(project.path)
    scopes = project.column("SELECT scope FROM objects o JOIN object_versions v ON v.object_id = o.id ORDER BY v.id")
    assert scopes
    for scope, (stored, raw) in zip(scopes, project.contents(VERSIONS), strict=True):
        source = open_source(file, "things", scope)
        assert source.reread(stored, raw).content_hash == stored.content_hash
        assert [source.reread(stored, raw) for raw in (None, {"unexpected": 1})] == [None, None]


def test_github_rereads_each_kind_as_it_stored_it(project, github):
    github.repo.put(1, body="It crashes", labels=[{"name": "bug"}])
    github.repo.comment(1, "Me too")
    github.repo.put(2, pull=True)
    github.repo.release(3)
    poll(project, github.source(repo=["acme/widgets", "acme/widgets#1"], kinds=["issues", "pulls", "releases"]))
    assert_rereads_as_stored(project)


def test_notion_rereads_text_files_and_long_relations_as_it_stored_them(project, notion):
    related = typed("relation", [{"id": page_id(number)} for number in range(100, 130)])
    notion.put(1, "a", blocks=[block("Text")], Related=related, Files=typed("files", [hosted("a.pdf")]))
    poll(project, notion.source(page_text=True))
    assert_rereads_as_stored(project)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {"ignore": "note"}),
        ({"ignore": "note"}, {}),
        ({}, {"page_text": True}),
        ({"page_text": True}, {}),
        ({}, {"filter": of_teams("Web", "Ops")}),
    ],
)
def test_a_real_change_of_a_row_alerts_in_the_poll_after_an_edit(project, notion, before, after):
    for number in (1, 2):
        notion.put(number, f"row {number}", blocks=[block("Text")], Team=team("Web"), Note=team("x"))
    poll(project, notion.source(**before))
    notion.put(2, Team=team("Ops"))
    poll(project, notion.source(**after))
    assert titles(project) == ["row 2"]


def test_a_real_change_of_a_pages_text_alerts_in_the_poll_after_an_edit(project, notion):
    for number in (1, 2):
        notion.put(number, f"row {number}", blocks=[block("Text")], Note=team("x"))
    poll(project, notion.source(page_text=True))
    notion.put(2, blocks=[block("Other text")])
    poll(project, notion.source(page_text=True, ignore="note"))
    assert titles(project) == ["row 2"]


def test_a_real_change_of_an_issue_alerts_while_pull_requests_are_added(project, github):
    github.repo.put(1)
    github.repo.put(2, pull=True)
    poll(project, github.source(kinds="issues"))
    github.repo.put(1, state="closed")
    poll(project, github.source())
    assert project.alerts() == [("acme/widgets#1", "updated")]
