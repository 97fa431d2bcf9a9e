"""The `imap` source against dovecot: logging in, keeping its place, and failures."""

import sys
from datetime import UTC, datetime

import pytest

from tests.support.dovecot import PASSWORD, TOKEN, mail
from vedette.sources.imap import mailbox


@pytest.fixture
def watch(sqlite_project, imap_account, receiver):
    def configure(relay=None, **settings):
        route = {"port": relay.port, "tls": "none"} if relay else {}
        source = imap_account.source(**route | settings)
        sqlite_project.watch(source, receiver, changes=["created", "updated", "deleted"])
        return sqlite_project

    return configure


def told(receiver):
    return sorted((alert["change"], alert["object"]["title"]) for alert in receiver.posted)


def created(*titles):
    return sorted(("created", title) for title in titles)


def by_token(code):
    return {"password": None, "token_command": [sys.executable, "-I", "-S", "-c", code]}


def test_nothing_is_marked_as_read_or_even_as_noticed(watch, imap_account):
    imap_account.add(mail("a"))
    project = watch()
    assert "a (from Shop <shop@example.com>)" in project.vedette("check").output
    project.sync()
    assert project.count("objects") == 1
    assert imap_account.client.folder_status("INBOX", ["UNSEEN", "RECENT"]) == {b"UNSEEN": 1, b"RECENT": 1}


def test_only_new_mail_is_downloaded_even_in_a_complete_listing(watch, imap_account, imap_relay, receiver):
    project = watch(imap_relay)
    project.sync()
    imap_account.add(mail("a"))
    project.sync()
    imap_relay.reset()
    project.sync()
    project.wait(days=2)
    project.sync()
    assert b"SEARCH" in imap_relay.asked
    assert b"FETCH" not in imap_relay.asked
    assert told(receiver) == created("a")


def test_after_a_new_uidvalidity_new_mail_alerts_and_renumbered_mail_does_not(project, imap_account, receiver):
    def fill(*subjects):
        imap_account.client.create_folder("Orders")
        for subject in subjects:
            imap_account.add(mail(subject), "Orders")
        return imap_account.client.folder_status("Orders", ["UIDVALIDITY"])

    before = fill("a", "b", "c")
    project.watch(imap_account.source(mailbox="Orders"), receiver, changes=["created", "updated", "deleted"])
    project.sync()
    imap_account.client.delete_folder("Orders")
    assert fill("new", "c", "a", "b") != before
    for _ in range(3):
        project.sync()
        project.wait(days=2)
    assert (told(receiver), project.count("object_versions")) == (created("new"), 4)


def test_of_uids_10_11_and_12_the_one_that_fails_is_retried_and_then_set_aside(watch, imap_account, receiver):
    for number in range(1, 10):
        imap_account.add(mail(f"old {number}"))
    project = watch()
    project.sync()
    assert [imap_account.add(mail(subject)) for subject in ("ten", "eleven", "twelve")] == [10, 11, 12]
    unreadable = imap_account.file_with("eleven")
    unreadable.chmod(0)

    assert "UID 11 could not be read" in project.sync(exits=1)
    assert told(receiver) == created("ten", "twelve")
    assert "tries again" in project.sync(exits=1)
    assert "now set aside" in project.sync(exits=1)
    project.sync(exits=None)
    assert "Set aside as unreadable: 1 message, with UID 11" in project.vedette("status", exits=None).output

    unreadable.chmod(0o600)
    project.wait(days=2)
    project.sync()
    assert told(receiver) == created("ten", "twelve", "eleven")
    assert "Set aside" not in project.vedette("status").output


def test_a_server_that_gives_no_mail_at_all_is_an_outage_and_loses_none(watch, imap_account, imap_relay, receiver):
    project = watch(imap_relay)
    project.sync()
    for number in range(12):
        imap_account.add(mail(number))
    imap_relay.answers[b"BODY.PEEK"] = b"NO Storage is offline"
    assert "Too many messages failed" in project.sync(exits=1)
    imap_relay.reset()
    project.sync()
    assert told(receiver) == created(*map(str, range(12)))


def test_scattered_unreadable_mail_does_not_hold_up_a_baseline(watch, imap_account, receiver):
    for number in range(11):
        imap_account.add(mail(f"bad {number}."))
        imap_account.file_with(f"bad {number}.").chmod(0)
        imap_account.add(mail(f"good {number}"))
    project = watch()
    project.sync(exits=1)
    imap_account.add(mail("new"))
    project.sync(exits=1)
    assert (project.count("objects"), told(receiver)) == (12, created("new"))


def test_a_download_that_never_ends_is_given_up(watch, imap_account, imap_relay, monkeypatch):
    imap_account.add(mail("a"))
    imap_relay.ignores = b"BODY.PEEK"
    monkeypatch.setattr(mailbox, "_TIMEOUTS_FOR_A_DOWNLOAD", 0.01)
    assert "took over 0.3s; raise `timeout:`" in watch(imap_relay).sync(exits=1)


def test_news_of_flags_in_the_middle_of_a_reply_is_no_message(watch, imap_account, imap_relay):
    imap_account.add(mail("a"))
    imap_relay.asides[b"FETCH"] = rb"* 7 FETCH (FLAGS (\Seen))"
    project = watch(imap_relay)
    project.sync()
    assert project.count("objects") == 1


def test_a_server_that_asks_for_patience_gets_a_rest(watch, imap_relay):
    imap_relay.answers[b"LOGIN"] = b"NO [UNAVAILABLE] Try again later"
    project = watch(imap_relay)
    assert "asks to be tried later" in project.sync(exits=1)
    imap_relay.reset()
    project.run(exits=1)
    assert imap_relay.asked == b""
    project.wait(seconds=61)
    project.run()


def test_copies_are_one_object_and_a_reused_message_id_is_not(watch, imap_account, receiver):
    project = watch()
    project.sync()
    uids = [imap_account.add(mail("Report", body, Message_ID="<same@example.com>")) for body in ("one", "one", "two")]
    project.sync()
    imap_account.delete(uids[1])
    for _ in range(2):
        project.wait(days=2)
        project.sync()
    assert sorted((alert["change"], alert["item"]["body"]) for alert in receiver.posted) == created("one", "two")


def test_of_a_mail_past_the_size_limit_only_the_start_is_downloaded(watch, imap_account, imap_relay, receiver):
    project = watch(imap_relay, max_size="10kB")
    project.sync()
    imap_account.add(mail("Big", "The start.\n" + "filler\n" * 50_000))
    project.sync()
    (item,) = (alert["item"] for alert in receiver.posted)
    assert item["truncated"]
    assert item["body"].startswith("The start.")
    assert imap_relay.bytes_answered < 20_000
    assert "over `max_size:`" in project.vedette("status").output

    watch(imap_relay, max_size="1MB").sync()
    assert (len(receiver.posted), project.count("objects"), project.item("Big")["truncated"]) == (1, 1, False)


def test_since_leaves_out_older_mail_and_moving_it_back_alerts_nobody(watch, imap_account, receiver):
    imap_account.add(mail("old"), received_at=datetime(2020, 1, 1, tzinfo=UTC))
    imap_account.add(mail("recent"))
    project = watch(since="2021-01-01")
    project.sync()
    assert project.column("SELECT title FROM objects") == ["recent"]
    watch(since="2019-01-01").sync()
    assert (project.count("objects"), receiver.posted) == (2, [])


def test_a_mailbox_of_several_pages_and_searches_is_read_whole(watch, imap_account, monkeypatch):
    monkeypatch.setattr(mailbox, "_UIDS_IN_A_REPLY", 40)
    monkeypatch.setattr(mailbox, "_BYTES_AT_ONCE", 5000)
    imap_account.client.multiappend("INBOX", [mail(number) for number in range(130)])
    project = watch()
    project.sync()
    assert sorted(map(int, project.column("SELECT title FROM objects"))) == list(range(130))


def test_a_mailbox_s_name_may_be_any_text_and_a_wrong_one_gets_a_suggestion(watch, imap_account):
    name = 'Entwürfe & "請求書"'
    imap_account.client.create_folder(name)
    imap_account.add(mail("a"), name)
    assert "Found 1 item" in watch(mailbox=name).vedette("check").output
    assert name in watch(mailbox=name.replace("ü", "u")).vedette("check", exits=1).output


@pytest.mark.parametrize("tls", ["implicit", "starttls"])
def test_the_certificate_is_verified(watch, dovecot, tls):
    route = {"tls": tls, "port": dovecot.tls_port if tls == "implicit" else dovecot.plain_port}
    watch(**route).vedette("check")
    for wrong in ({"ca_file": None}, {"host": "localhost"}):
        assert "is not trusted" in watch(**route, **wrong).vedette("check", exits=1).output


def test_no_password_is_sent_when_starttls_is_refused(watch, imap_relay):
    imap_relay.answers[b"STARTTLS"] = b"NO Not today"
    assert "`tls:`" in watch(imap_relay, tls="starttls").sync(exits=1)
    assert b"STARTTLS" in imap_relay.asked
    assert PASSWORD.encode() not in imap_relay.asked


def test_a_token_comes_from_a_command_that_runs_beside_the_config_each_time(watch, imap_account):
    imap_account.add(mail("a"))
    project = watch(**by_token("print(open('token').read())"))
    project.write("token", "an-expired-token")
    assert "refused the credentials" in project.sync(exits=1)
    project.write("token", TOKEN)
    project.sync()
    assert project.count("objects") == 1


def test_a_token_that_the_server_repeats_is_hidden(watch, imap_relay):
    imap_relay.answers[b"EXAMINE"] = f"NO {TOKEN} may not read this".encode()
    project = watch(imap_relay, **by_token("print(open('token').read())"))
    project.write("token", TOKEN)
    shown = str([project.sync(exits=1), project.vedette("check", exits=1).output, project.rows("SELECT * FROM polls")])
    assert "may not read this" in shown
    assert TOKEN not in shown


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        (by_token("print('hush' * 2); raise SystemExit(3)"), "exited with status 3"),
        (by_token("print('Your token is', 'hush' * 2)"), "did not print a token alone"),
        (by_token("import time; time.sleep(60)") | {"timeout": "1s"}, "did not finish"),
        ({"password": None, "token_command": "./absent.sh work"}, "could not be started"),
        ({"ca_file": "absent.pem"}, "`ca_file:` cannot be read"),
    ],
)
def test_trouble_on_this_machine_names_its_cause(watch, settings, said):
    output = watch(**settings).sync(exits=1)
    assert said in output
    assert "hushhush" not in output


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"password": None}, "needs `password:` or `token_command:`"),
        ({"token_command": "token.sh"}, "not both"),
        ({"host": "imaps://127.0.0.1:993"}, "the server's name alone"),
        ({"host": "mail.invalid", "tls": "none"}, "unencrypted only to this machine"),
        ({"mailbox": "INBOX\r\nmore"}, "one line of text"),
        ({"since": "last week"}, "not a date"),
    ],
)
def test_a_mistake_in_the_settings_names_its_remedy(watch, settings, said):
    assert said in watch(**settings).vedette("status", exits=2).output
