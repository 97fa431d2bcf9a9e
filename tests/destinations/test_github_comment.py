"""The `github` destination, against a simulated GitHub."""

import time

import pytest

from tests.contracts.destinations.world import STRAY_MARKUP
from tests.support.github import LONGEST_COMMENT, assert_inert, error
from tests.support.server import HANG_UP, Reply
from tests.support.workspace import TICKETS


@pytest.fixture
def project(sqlite_project, github):
    github.repo.put(7)
    return sqlite_project


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    asked = []
    clock = type("Time", (), {"monotonic": time.monotonic, "sleep": asked.append})
    monkeypatch.setattr("vedette.destinations.github.destination.time", clock)
    return asked


def tell(project, destination, source=TICKETS, **settings):
    project.watch(source, notify=["comment"], **settings)
    project.configure(destinations={"comment": destination})


def one_alert(project, github):
    project.export(["1", "It crashes"])
    tell(project, github.destination(number=7), existing="judge")


def states(project):
    return project.column("SELECT state FROM actions ORDER BY id")


def on_posts(github, reply):
    return github.answering(lambda request: reply(request) if request.method == "POST" else github.api(request))


@pytest.mark.parametrize("tracked", [{}, {"number": 7}])
def test_a_comment_on_what_matched_never_causes_another(project, github, tracked):
    tell(project, github.destination(), github.source(**tracked))
    project.sync()
    github.repo.put(7, state="closed")
    for _ in range(3):
        project.sync()
        project.wait(days=1)
    assert (len(github.repo.said(7)), project.count("object_versions")) == (1, 2)


def test_a_reply_that_quotes_a_comment_is_a_change(project, github):
    tell(project, github.destination(), github.source(number=7))
    project.sync()
    github.repo.put(7, state="closed")
    project.sync()
    github.repo.comment(7, f"> {github.repo.said(7)[0]}\n\nWhy?")
    project.sync()
    assert len(project.alerts()) == 2


def test_without_a_number_only_the_repository_s_own_items_get_comments(project, github, pauses):
    other = github.create("acme/other")
    tell(project, github.destination(), github.source(repo=["acme/widgets", "acme/other"]))
    project.sync()
    other.put(7)
    github.repo.put(8)
    github.repo.put(9, pull=True)
    assert "Add `number:`" in project.sync(exits=1)
    assert [len(github.repo.said(number)) for number in (7, 8, 9)] + other.said(7) == [0, 1, 1]
    assert [pause > 0 for pause in pauses] == [False, True]


def test_text_neither_mentions_nor_refers_and_the_link_leaves_no_backlink(project, github):
    words = f"/close @acme/team #12 acme/other#3 GH-4 www.example.net ![x](y) ~~a~~ $x$ {STRAY_MARKUP} \n````\n@octocat"
    columns, url = ["id", "title", "body", "url"], "https://github.com/acme/other/issues/3"
    tell(project, github.destination(number=7), existing="judge")
    for body in ("", f"Now {words}"):
        project.export(["1", words, body, url], columns=columns)
        project.sync()
    assert len(github.repo.said(7)) == 2
    for body in github.repo.said(7):
        assert_inert(body, ["https://redirect.github.com/acme/other/issues/3"])


def test_a_burst_becomes_a_summary_that_fits(project, github):
    link = "https://example.com/" + "a" * 1900
    project.export(*([number, "*" * 150, link] for number in range(45)), columns=["id", "title", "url"])
    tell(project, github.destination(number=7), existing="judge")
    project.sync()
    project.wait(minutes=2)
    project.run()
    summary = max(github.repo.said(7), key=len)
    assert len(github.repo.said(7)) < 15
    assert LONGEST_COMMENT * 0.8 < len(summary) <= LONGEST_COMMENT
    assert "more. `vedette alerts`" in summary


@pytest.mark.parametrize("is_kept", [True, False])
def test_after_a_502_github_is_asked_once_the_timeout_has_passed(project, github, is_kept):
    def fail(request):
        if is_kept:
            github.api(request)
        return error(502, "Server Error")

    github.page_size = 2
    for _ in range(5):
        github.repo.comment(7, "<!-- vedette:another -->")
    one_alert(project, github)
    with on_posts(github, fail):
        project.sync(exits=1)
    project.sync(exits=1)
    assert len(github.requests) == 1
    project.wait(seconds=31)
    project.run()
    assert (states(project), len(github.repo.said(7))) == (["done"], 6)


@pytest.mark.parametrize("fault", [error(500, "Oops"), HANG_UP, Reply("<html>Sign in</html>"), "elsewhere"])
def test_nothing_is_sent_again_while_the_comments_cannot_be_read(project, github, site, fault):
    one_alert(project, github)
    with on_posts(github, lambda request: github.api(request) and HANG_UP):
        project.sync(exits=1)
    project.wait(minutes=1)
    github.script.append(Reply([], headers={"Link": f'<{site.url()}>; rel="next"'}) if fault == "elsewhere" else fault)
    project.run(exits=1)
    project.wait(hours=1)
    project.run()
    assert (states(project), len(github.posted), site.requests) == (["done"], 1, [])


def test_a_comment_follows_a_rename_and_a_transfer(project, github):
    other = github.create("acme/other")
    github.repo.rename("acme/gadgets")
    github.repo.transfer(7, other, 40)
    one_alert(project, github)
    project.vedette("check")
    project.sync()
    assert len(other.said(40)) == 1


def test_a_redirect_to_another_origin_is_refused(project, github, site):
    one_alert(project, github)
    github.script.append(error(307, "Moved", {"Location": site.url()}))
    project.sync(exits=1)
    assert (states(project), site.requests) == (["dead"], [])


@pytest.mark.parametrize(
    ("reply", "state"),
    [
        (error(403, "You have exceeded a secondary rate limit"), "pending"),
        (error(403, "Unable to create comment because issue is locked."), "dead"),
        (error(422, "Validation Failed"), "dead"),
        (Reply("<html>Sign in</html>"), "pending"),
    ],
)
def test_an_answer_that_is_no_comment_is_sorted(project, github, reply, state):
    one_alert(project, github)
    github.script.append(reply)
    project.sync(exits=1)
    assert states(project) == [state]


def test_check_finds_a_wrong_token_or_number_and_can_send(project, github):
    project.export(["1", "It crashes"])
    for settings, said in (({"number": 7, "token": "ghp_expired"}, "Bad credentials"), ({"number": 8}, "404")):
        tell(project, github.destination(**settings))
        assert said in project.vedette("check", exits=1).output
    tell(project, github.destination(repo="https://github.com/acme/widgets/issues/7"))
    project.vedette("check", "--send")
    assert ["A test from Vedette" in body for body in github.repo.said(7)] == [True]


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"rate": {"messages": 1, "per": "1m"}}, "needs one issue to go to"),
        ({"repo": "acme/widgets#7", "number": 8}, "already names an issue"),
        ({"token": ""}, "token"),
    ],
)
def test_a_wrong_setting_is_explained(project, github, settings, said):
    tell(project, github.destination(**settings))
    assert said in project.vedette("check", exits=2).output
