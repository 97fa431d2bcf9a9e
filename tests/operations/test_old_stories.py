"""A story shows the rule and the condition that each change met, not today's."""

from tests.support.inbox import visiting


def change(project, title):
    project.export(("t1", title))
    project.sync()


def parts_of_story(project):
    """Oldest first."""
    with visiting(project) as visitor:
        return visitor.open(f"/items/{project.column('SELECT id FROM objects')[0]}").texts(".part dl")[::-1]


def test_a_story_keeps_its_wording_through_edits_and_a_rename(project, model):
    project.watch(model=model, existing="judge", condition="It is broken.")
    change(project, "OUTAGE one")
    project.watch(model=model, where='item.title == "never"', condition="It is down.")
    change(project, "OUTAGE two")
    project.vedette("backfill", "news", "--yes")
    project.configure(watches={"fresh": {"source": "things", "renamed_from": "news", "where": "true"}})
    project.run()

    assert [version["watches"]["fresh"]["criteria"] for version in project.json("explain", "t1")[0]["versions"]] == [
        {"rule": None, "condition": "It is broken."},
        {"rule": 'item.title == "never"', "condition": "It is down."},
    ]
    for command in (["explain", "t1"], ["backfills", "1"]):
        assert 'Rule: item.title == "never"' in project.vedette(*command).output
    first, second = parts_of_story(project)
    assert "It is broken." in first
    assert "Rule" not in first
    assert 'False. item.title == "never"' in second


def test_a_wording_that_was_never_recorded_is_not_guessed(sqlite_project):
    project = sqlite_project
    project.watch(existing="judge")
    change(project, "One")
    project.rows("DELETE FROM conditions")  # as the first release left it
    project.watch(where="true")
    project.run()

    assert "not recorded" in project.vedette("explain", "t1").output
    (part,) = parts_of_story(project)
    assert "not recorded" in part
    assert "Passed" not in part


def test_a_secret_in_a_rule_is_not_kept(sqlite_project, monkeypatch):
    monkeypatch.setenv("CODE_WORD", "a-long-secret-word")
    sqlite_project.watch(existing="judge", where='item.title != "${CODE_WORD}"')
    change(sqlite_project, "One")

    assert sqlite_project.column("SELECT rule FROM conditions") == ['item.title != "${CODE_WORD}"']
