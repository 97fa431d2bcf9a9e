"""The `smtp` destination against aiosmtpd."""

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.smtp_server import HANG_UP, TOKEN


@pytest.fixture
def watch(sqlite_project, smtp_server):
    def configure(*titles, **settings):
        sqlite_project.watch(existing="judge", notify=["mail"])
        sqlite_project.configure(destinations={"mail": smtp_server.destination(**settings)})
        sqlite_project.export(*enumerate(titles or ["Disk full"]))
        return sqlite_project

    return configure


def states(project):
    return project.column("SELECT state FROM actions ORDER BY id")


def test_a_mail_has_text_and_html_and_asks_for_no_automatic_reply(watch, smtp_server):
    people = {"from": "Wächter <v@example.com>", "to": ['"Desk, Front" <desk@example.com>', "ops@bücher.example"]}
    watch("Größe <b> & 請求", **people).sync()
    (mail,), (envelope,) = smtp_server.mails, smtp_server.envelopes
    assert (envelope.mail_from, envelope.rcpt_tos) == (
        "v@example.com",
        ["desk@example.com", "ops@xn--bcher-kva.example"],
    )
    assert (mail["From"], mail["To"].addresses[0].display_name) == (people["from"], "Desk, Front")
    assert (mail["Subject"], mail["Auto-Submitted"]) == ("[news] New: Größe <b> & 請求", "auto-generated")
    assert "Größe <b> & 請求" in mail.get_body("plain").get_content()
    assert "Größe &lt;b&gt; &amp; 請求" in mail.get_body("html").get_content()


def test_a_title_stays_text_in_the_subject(watch, smtp_server):
    titles = [
        "a\r\nBcc: other@example.net",
        "=?utf-8?q?a=0D=0ABcc:_other@example.net?=",
        "x" * 95,
        "長い " * 30 + "件",
    ]
    watch(*titles).sync()
    assert [mail["Subject"] for mail in smtp_server.mails] == [f"[news] New: {' '.join(t.split())}" for t in titles]
    assert not any(mail["Bcc"] for mail in smtp_server.mails)


def test_a_dot_that_starts_a_wrapped_line_is_kept(watch, smtp_server):
    watch("." * 95).sync()
    assert b"\r\n." in smtp_server.envelopes[0].content
    assert "." * 95 in smtp_server.mails[0].get_body("plain").get_content()


def test_a_burst_is_summed_up_in_one_mail(watch, smtp_server):
    watch(*(f"Ticket {number}." for number in range(14))).sync()
    *singles, summary = smtp_server.mails
    listed = LexborHTMLParser(summary.get_body("html").get_content()).css("li")
    assert (len(singles), summary["Subject"], len(listed)) == (9, "5 matches in news", 5)
    text = "".join(mail.get_body("plain").get_content() for mail in smtp_server.mails)
    assert all(f"Ticket {number}." in text for number in range(14))


@pytest.mark.parametrize(
    ("stage", "fault", "state"),
    [
        ("sender", "451 Later", "pending"),
        ("sender", "550 Not you", "dead"),
        ("sender", HANG_UP, "pending"),
        ("ops@example.com", "450 Greylisted", "pending"),
        ("ops@example.com", "550 No such user", "dead"),
        ("ops@example.com", HANG_UP, "pending"),
        ("content", "452 Out of space", "pending"),
        ("content", "552 Too large", "dead"),
        ("receipt", HANG_UP, "unknown"),
        ("receipt", "what?", "unknown"),
        ("quit", HANG_UP, "done"),
    ],
)
def test_a_failure_is_sorted_by_its_stage_and_code(watch, smtp_server, stage, fault, state):
    smtp_server.faults[stage] = fault
    project = watch()
    project.sync(exits=int(state != "done"))
    assert (states(project), len(smtp_server.mails)) == ([state], state in ("unknown", "done"))
    if fault[0].isdigit():
        assert fault in project.vedette("status", exits=1).output


def test_a_resent_mail_keeps_its_message_id_and_another_mail_has_its_own(watch, smtp_server):
    smtp_server.faults["receipt"] = HANG_UP
    watch("a", on_unknown="resend").sync(exits=1)
    smtp_server.faults.clear()
    watch("a", "b", on_unknown="resend").sync()
    first, again, other = (mail["Message-ID"] for mail in smtp_server.mails)
    assert first == again != other
    assert first.endswith("@example.com>")


def test_each_recipient_gets_the_mail_once_whoever_else_is_refused(project, smtp_server):
    to = ["ready@example.com", "busy@example.com", "gone@example.com"]
    smtp_server.faults = {to[1]: "450 Greylisted", to[2]: "550 No such user"}
    project.watch(existing="judge", notify=["mail"])
    project.configure(destinations={"mail": smtp_server.destination(to=to)})
    project.export(["1", "a"])
    project.sync(exits=1)
    smtp_server.faults["sender"] = HANG_UP
    project.sync(exits=1)
    assert states(project) == ["pending"]

    smtp_server.faults = {to[2]: "550 No such user"}
    project.sync(exits=1)
    assert states(project) == ["dead"]
    assert "gone@example.com (550 No such user)" in project.vedette("status", exits=1).output

    project.configure(destinations={"mail": smtp_server.destination(to=[*to[:2], "mended@example.com"])})
    project.vedette("retry")
    project.run()
    assert states(project) == ["done"]
    assert [each.rcpt_tos for each in smtp_server.envelopes] == [[to[0]], [to[1]], ["mended@example.com"]]


@pytest.mark.parametrize("tls", ["implicit", "starttls"])
def test_the_certificate_is_verified_before_the_password_is_sent(watch, smtp_server, tls):
    smtp_server.start(tls)
    for wrong in ({"ca_file": None}, {"host": "localhost"}):
        assert "is not trusted" in watch(tls=tls, **wrong).vedette("check", exits=1).output
    assert smtp_server.logins == 0
    watch(tls=tls).vedette("check", "--send")
    assert [mail["Subject"] for mail in smtp_server.mails] == ["A test from Vedette"]


def test_a_server_without_tls_gets_mail_only_if_the_config_says_so(watch, smtp_server):
    smtp_server.start("none")
    assert "STARTTLS" in watch().sync(exits=1)
    watch(tls="none", username=None, password=None).sync()
    assert (smtp_server.logins, len(smtp_server.mails)) == (0, 1)


def test_check_finds_a_wrong_password_and_any_letter_may_be_in_a_right_one(watch, smtp_server):
    smtp_server.password = "größer-als-8"
    assert "refused the credentials" in watch().vedette("check", exits=1).output
    watch(password=smtp_server.password).vedette("check")


def test_a_token_comes_from_the_command_and_is_never_shown(watch, smtp_server):
    project = watch(password=None, token_command="cat token")
    assert "exited with status 1" in project.sync(exits=1)
    project.write("token", "an-expired-token\n")
    assert "Check `username:` and `token_command:`" in project.vedette("check", exits=1).output
    project.write("token", f"{TOKEN}\n")
    smtp_server.faults["ops@example.com"] = f"450 Not with {TOKEN}"
    assert "450 Not with ***" in project.sync(exits=1)
    smtp_server.faults.clear()
    project.sync()
    assert len(smtp_server.mails) == 1


@pytest.mark.parametrize(
    "to", ["ops", "a@example.com, b@example.com", "a@example.com b@example.com", "a@example.com\nBcc: b@example.com"]
)
def test_what_is_not_one_address_is_a_mistake_in_the_config(watch, to):
    assert "not one mail address" in watch(to=to).vedette("check", exits=2).output
