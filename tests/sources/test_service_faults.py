"""What hosted services do at their limits, which must neither blind a watch nor blame the wrong thing."""

import pytest

from tests.support.dovecot import mail

EVERY_CHANGE = ["created", "updated", "deleted"]
THROTTLES = [
    b"NO [OVERQUOTA] Account exceeded command or bandwidth limits. (Failure)",
    b"BAD User is authenticated but not connected.",
]


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


@pytest.fixture
def publish(project, github):
    def publish(*ids):
        for id in ids:
            project.wait(minutes=1)
            github.repo.release(id)

    github.lists_newest_first = True
    project.watch(github.source(kinds="releases"), changes=EVERY_CHANGE)
    return publish


def days_pass(project):
    for _ in range(3):
        project.wait(days=2)
        project.sync()
        project.sync()


def release_alerts(project):
    return [(int(id.rpartition("/")[2]), change) for id, change in project.alerts()]


@pytest.mark.parametrize(("at_first", "links_past_the_end"), [(1050, True), (999, True), (999, False)])
def test_the_end_of_the_release_list_is_the_end_of_a_window(project, github, publish, at_first, links_past_the_end):
    github.links_past_the_end = links_past_the_end
    publish(*range(1, at_first + 1))
    project.sync()
    publish(2001, 2002, 2003)
    project.sync()
    days_pass(project)
    assert sorted(release_alerts(project)) == [(2001, "created"), (2002, "created"), (2003, "created")]


def test_a_deletion_in_the_window_is_seen_and_what_slides_into_it_is_not_new(project, github, publish):
    github.page_size, github.most_releases = 2, 6
    publish(*range(1, 9))
    project.sync()
    for id in (7, 6, 5):
        del github.repo.releases[id]
    days_pass(project)
    publish(9)
    project.sync()
    assert sorted(release_alerts(project)) == [(5, "deleted"), (6, "deleted"), (7, "deleted"), (9, "created")]


def test_a_422_for_the_first_page_is_still_a_failure(project, github, publish):
    github.most_releases = 0
    assert "422" in project.sync(exits=1)


@pytest.fixture
def mailbox(project, imap_account, imap_relay):
    project.watch(imap_account.source(port=imap_relay.port, tls="none"), changes=EVERY_CHANGE)
    project.sync()
    imap_account.add(mail("a"))
    return imap_relay


def assert_it_waits_and_loses_nothing(project, relay, polls=1):
    for _ in range(polls):
        output = project.sync(exits=1)
        assert "asks to be tried later" in output
        assert "could not be read" not in output
    assert project.problems() == [("failed", 1)]
    relay.reset()
    project.wait(hours=1)
    project.run()
    assert [change for _, change in project.alerts()] == ["created"]


@pytest.mark.parametrize("answer", THROTTLES)
@pytest.mark.parametrize("step", [b"LOGIN", b"EXAMINE", b"SEARCH", b"RFC822.SIZE", b"BODY.PEEK"])
def test_throttling_is_no_fault_of_a_mail_or_a_password(project, mailbox, step, answer):
    mailbox.answers[step] = answer
    assert_it_waits_and_loses_nothing(project, mailbox, polls=6)


@pytest.mark.parametrize("step", [b"LOGIN", b"SEARCH", b"RFC822.SIZE", b"BODY.PEEK"])
@pytest.mark.parametrize("aside", [b"* NO [OVERQUOTA] Slow down", b"* BYE [OVERQUOTA] Slow down"])
def test_throttling_may_be_said_beside_the_answer(project, mailbox, step, aside):
    mailbox.asides[step], mailbox.answers[step] = aside, b"NO Failure"
    assert_it_waits_and_loses_nothing(project, mailbox)


@pytest.mark.parametrize("step", [b"SEARCH", b"RFC822.SIZE", b"BODY.PEEK"])
def test_what_a_throttled_server_leaves_out_has_not_left_the_mailbox(project, mailbox, step):
    mailbox.answers[step] = b"OK [OVERQUOTA] Success"
    assert_it_waits_and_loses_nothing(project, mailbox)


def test_a_full_mailbox_that_still_answers_is_read(project, mailbox):
    mailbox.asides[b"FETCH"] = b"* NO [OVERQUOTA] Soft quota has been exceeded"
    project.sync()
    assert len(project.alerts()) == 1


def test_mail_that_was_read_before_the_quota_ran_out_is_kept(project, mailbox, imap_account, monkeypatch):
    monkeypatch.setattr("vedette.sources.imap.mailbox._BYTES_AT_ONCE", 1)
    imap_account.add(mail("b"))
    mailbox.answers[b"FETCH 2 (INTERNALDATE"] = THROTTLES[0]
    project.sync(exits=1)
    assert len(project.alerts()) == 1


def test_a_server_that_goes_on_throttling_is_asked_less_and_less_often(project, mailbox):
    mailbox.answers[b"LOGIN"], mailbox.asked = THROTTLES[0], b""
    project.sync(exits=1)
    for _ in range(15):
        project.wait(minutes=2)
        project.run(exits=1)
    assert 3 < mailbox.asked.count(b"LOGIN") < 7
