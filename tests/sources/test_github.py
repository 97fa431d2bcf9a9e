"""The `github` source, against a simulated GitHub."""

import pytest

from tests.support.github import TOKEN, error
from tests.support.server import Reply

EVERY_CHANGE = ["created", "updated", "deleted"]


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


def start(project, github, where=None, **settings):
    project.watch(github.source(**settings), changes=EVERY_CHANGE, where=where)
    project.sync()


def ids(project):
    return project.column("SELECT external_id FROM objects WHERE deleted_at IS NULL ORDER BY external_id")


def test_a_rule_sees_a_merge_and_a_closing(project, github):
    github.repo.put(1)
    github.repo.put(2, pull=True)
    start(project, github, where='item.merged || "bug" in item.labels')
    github.repo.put(1, state="closed", state_reason="completed", labels=[{"name": "ui"}, {"name": "bug"}])
    github.repo.put(2, state="closed", pull_request={"merged_at": github.stamp()})
    github.repo.put(3)
    project.sync()
    assert sorted(project.alerts()) == [("acme/widgets#1", "updated"), ("acme/widgets#2", "updated")]
    item = project.item("acme/widgets#1")
    assert (item["kind"], item["state"], item["labels"]) == ("issue", "closed", ["bug", "ui"])


@pytest.mark.parametrize(("kinds", "found"), [("issues", "#1"), ("pulls", "#2"), ("releases", "/releases/3")])
def test_kinds_choose_what_is_mirrored(project, github, kinds, found):
    github.repo.put(1)
    github.repo.put(2, pull=True)
    github.repo.release(3)
    start(project, github, kinds=kinds)
    assert ids(project) == [f"acme/widgets{found}"]


def test_comments_unknown_fields_and_the_order_of_labels_are_no_change(project, github):
    github.repo.put(1, labels=[{"name": "a"}, {"name": "b"}])
    start(project, github)
    github.repo.comment(1, "Me too")
    github.repo.put(1, labels=[{"name": "b"}, {"name": "a"}], reactions={"+1": 4})
    project.sync()
    assert project.count("object_versions") == 1


def test_a_row_that_commits_late_with_an_earlier_time_is_seen_once(project, github):
    project.set_time("2030-01-01T02:30:00Z")
    github.repo.put(1, updated_at="2030-01-01T02:30:00Z")
    start(project, github)
    project.sync()
    github.repo.put(2, updated_at="2030-01-01T02:29:59Z")
    project.sync()
    project.sync()
    assert project.alerts() == [("acme/widgets#2", "created")]


@pytest.mark.parametrize("row", [1, 2])
@pytest.mark.parametrize("is_listing", [True, False])
def test_four_rows_are_all_seen_when_one_is_updated_after_the_first_page(project, github, is_listing, row):
    github.page_size = 1
    start(project, github)
    for number in (1, 2, 3, 4):
        project.wait(hours=1)
        github.repo.put(number)
    project.wait(days=is_listing)

    def edit_before_page_two(request):
        if "page=2" in request.path:
            github.repo.put(row, title="Edited")
        return github.api(request)

    with github.answering(edit_before_page_two):
        project.sync()
    project.sync()
    assert sorted(id for id, change in project.alerts() if change == "created") == ids(project)
    assert (len(ids(project)), project.item(f"acme/widgets#{row}")["title"]) == (4, "Edited")


def test_a_quiet_repository_costs_one_304_however_many_rows_share_a_time(project, github):
    for number in range(1, 251):
        github.repo.put(number, updated_at="2020-01-01T00:00:00Z")
    start(project, github)
    project.sync()
    github.statuses.clear()
    project.sync()
    assert github.statuses == [304]
    assert len(str(project.column("SELECT cursor FROM polls"))) < 300
    github.repo.put(9, title="Edited")
    project.sync()
    assert project.alerts() == [("acme/widgets#9", "updated")]


def test_a_deletion_waits_for_list_every(project, github):
    github.repo.put(1)
    start(project, github, list_every="2h")
    github.repo.delete(1)
    project.sync()
    project.sync()
    assert project.alerts() == []
    project.wait(hours=2)
    project.sync()
    project.sync()
    assert project.alerts() == [("acme/widgets#1", "deleted")]


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_baseline_goes_on_where_a_rate_limit_stopped_it_unless_its_kinds_change(project, github, is_edited):
    github.page_size = 1
    github.repo.put(6, pull=True)
    for number in range(1, 6):
        github.repo.put(number)
    limited = error(403, "API rate limit exceeded", {"Retry-After": 60})
    project.watch(github.source(token=None, kinds="issues"))
    with github.answering(lambda request: limited if "page=4" in request.path else github.api(request)):
        assert "A `token:` raises the limit" in project.sync(exits=1)
    github.requests.clear()
    if is_edited:
        project.watch(github.source(token=None))
    project.wait(minutes=2)
    project.run()
    assert any("page=2" in request.path for request in github.requests) == is_edited
    assert (len(ids(project)), project.alerts()) == (5 + is_edited, [])


def test_a_secondary_limit_without_a_hint_rests_longer_each_time(project, github):
    start(project, github)
    with github.answering(lambda _: error(403, "You have exceeded a secondary rate limit")) as requests:
        project.sync(exits=1)
        asked = []
        for _ in range(4):
            project.wait(seconds=65)
            before = requests()
            project.run(exits=None)
            asked.append(requests() - before)
    assert asked == [1, 0, 1, 0]


def test_a_403_without_a_sign_of_a_limit_is_about_permissions(project, github):
    project.watch(github.source())
    with github.answering(lambda _: error(403, "Resource not accessible by personal access token")):
        said = project.sync(exits=1)
    assert "Resource not accessible" in said
    assert "`token:` must be valid" in said
    assert TOKEN not in said


@pytest.mark.parametrize("settings", [{}, {"number": 1}])
def test_a_repository_that_turns_private_deletes_nothing(project, github, settings):
    github.repo.put(1)
    start(project, github, **settings)
    github.repo.is_hidden = True
    for _ in range(2):
        project.wait(days=2)
        assert "nothing counts as deleted" in project.sync(exits=1)
    assert project.alerts() == []


def test_a_rename_changes_nothing_even_if_the_old_name_is_taken(project, github):
    github.repo.put(1)
    start(project, github)
    github.repo.rename("acme/gadgets")
    github.create("acme/widgets").put(1, title="Another repository's")
    github.repo.put(2)
    project.wait(days=2)
    project.sync()
    assert project.alerts() == [("acme/widgets#2", "created")]
    assert "is now acme/gadgets" in project.vedette("status", exits=None).output


def test_a_release_is_new_when_it_is_published_on_whichever_page(project, github):
    github.page_size = 2
    for id in (1, 2, 3):
        github.repo.release(id)
    github.repo.release(4, draft=True)
    start(project, github, kinds="releases")
    github.statuses.clear()
    project.sync()
    assert github.statuses == [304, 304]
    github.repo.release(4, draft=False, body="Faster", prerelease=True)
    project.sync()
    assert project.alerts() == [("acme/widgets/releases/4", "created")]
    item = project.item("acme/widgets/releases/4")
    assert (item["title"], item["tag"], item["body"], item["prerelease"]) == ("v4", "v4", "Faster", True)


def test_a_release_after_a_full_last_page_is_found(project, github):
    for id in range(1, 101):
        github.repo.release(id)
    start(project, github, kinds="releases")
    github.repo.release(101)
    project.sync()
    assert project.alerts() == [("acme/widgets/releases/101", "created")]


def test_each_tracked_item_has_its_own_poll_and_a_comment_is_its_change(project, github, receiver):
    github.repo.put(1, body="It crashes")
    github.repo.put(2)
    project.watch(github.source(number=[1, 2, 99]), receiver)
    project.sync(exits=1)
    github.repo.comment(1, "Fixed in 2.0", "maintainer")
    github.statuses.clear()
    project.sync(exits=1)
    [alert] = receiver.posted
    assert (project.count("polls"), github.statuses.count(304)) == (3, 1)
    assert "+ Comment by maintainer: Fixed in 2.0" in alert["diff"]
    assert (alert["item"]["comments"], alert["item"]["last_comment_by"]) == (1, "maintainer")


def test_a_tracked_item_is_followed_through_a_transfer_and_stops_when_deleted(project, github):
    github.repo.put(1)
    start(project, github, number=1)
    other = github.create("acme/other")
    github.repo.transfer(1, other, 40)
    other.comment(40, "Moved here")
    project.sync()
    item = project.item("acme/widgets#1")
    assert (item["repo"], item["number"], item["last_comment"]) == ("acme/other", 40, "Moved here")
    other.delete(40)
    project.sync(exits=None)
    assert [change for _, change in project.alerts()] == ["updated", "deleted"]
    assert project.column("SELECT status FROM polls") == ["stopped"]


def test_issues_that_are_turned_off_are_not_deleted(project, github):
    github.repo.put(1)
    start(project, github, number=1)
    with github.answering(lambda _: error(410, "Issues are disabled for this repo")):
        assert "Turn issues on" in project.sync(exits=1)
    project.sync()
    assert project.alerts() == []


def test_one_malformed_entry_stops_no_other_and_is_not_deleted(project, github):
    github.repo.put(1)
    start(project, github)
    github.repo.put(1, labels=[{}])
    github.repo.put(2)
    for _ in range(2):
        project.wait(days=2)
        assert "Entry 1 is not as GitHub documents it" in project.sync(exits=1)
    assert project.alerts() == [("acme/widgets#2", "created")]


def test_a_paging_link_to_another_origin_is_not_followed(project, github, site):
    project.watch(github.source())
    github.routes[f"/repositories/{github.repo.id}/issues"] = Reply([], headers={"Link": f'<{site.url()}>; rel="next"'})
    assert "leads away from `base_url:`" in project.sync(exits=1)
    assert site.requests == []


@pytest.mark.parametrize(
    ("repo", "scope"),
    [
        ("https://github.com/acme/widgets.git", "acme/widgets"),
        ("github.com/acme/widgets/", "acme/widgets"),
        ("https://github.com/acme/widgets/pull/1/files#diff-2", "acme/widgets#1"),
        (["acme/widgets#1", "ACME/widgets#1"], "acme/widgets#1"),
    ],
)
def test_a_pasted_address_names_a_repository_or_an_item(project, github, repo, scope):
    github.repo.put(1)
    start(project, github, repo=repo)
    assert (project.column("SELECT scope FROM polls"), ids(project)) == ([scope], ["acme/widgets#1"])


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"repo": "widgets"}, "Write owner/name"),
        ({"repo": "acme/.."}, "Write owner/name"),
        ({"repo": "acme/widgets#1", "number": 2}, "one plain `repo:`"),
        ({"number": 2, "kinds": "releases"}, "a release has no number"),
    ],
)
def test_a_wrong_setting_is_explained(project, github, settings, said):
    project.watch(github.source(**settings))
    assert said in project.vedette("check", exits=2).output
