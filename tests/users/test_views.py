"""What a member sees of a shared source and can do about it, and what each role is refused."""

from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from tests.support.server import Reply
from tests.users.world import page
from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.core.errors import Forbidden, NotFound, OverLimit
from vedette.db.tables import feedback, metadata
from vedette.engine.startup import open_project
from vedette.feedback.targets import Target
from vedette.health.problems import find_problems
from vedette.operations.access import seen_by
from vedette.operations.acknowledge import acknowledge
from vedette.operations.audit_log import Actor
from vedette.operations.browse import AlertFilter, browse_alerts, browse_changes
from vedette.operations.charts import charts
from vedette.operations.compare import plan_trial
from vedette.operations.decisions import waiting_decisions
from vedette.operations.explain import story_of
from vedette.operations.feedback import add_label
from vedette.operations.pause import pause
from vedette.operations.resolve import decide_holds, resolve_all
from vedette.operations.retry import poll_now, retry


@contextmanager
def asking(project, name, role=Role.MEMBER):
    with open_project(load_config(project.path), project.now) as opened:
        yield seen_by(opened, Actor(name, role)), Actor(name, role)


def changes(project, name):
    with asking(project, name) as (view, _):
        return [(row["label"], row["version"], row["change"]) for row in browse_changes(view, "", None).rows]


def problems(project, name):
    with asking(project, name) as (view, _):
        return [each.kind for each in find_problems(view)]


def listing(site):
    return {"type": "rest", "url": site.url("/list"), "key": "id", "list_every": "1m"}


def test_a_list_is_seen_as_it_stood_at_the_first_poll_of_ones_own(project, ann, bob, site):
    def show(**rows):
        site.routes["/list"] = [{"id": key, "title": title} for key, title in rows.items()]
        project.wait(minutes=2)
        project.sync()

    bob.watch(None, source=listing(site))
    show(a="A1", gone="Gone", leaving="Leaving", back="Old")
    show(a="A2", leaving="Leaving")
    show(a="A3", leaving="Leaving")
    ann.watch(None, source=listing(site))
    show(a="A3")
    assert changes(project, "ann") == [("A3", 1, "created")]
    show(a="A4", back="New")
    assert sorted(changes(project, "ann")) == [("A3", 1, "created"), ("A4", 2, "updated"), ("New", 1, "created")]

    with asking(project, "ann") as (view, actor):
        [update] = [each for each in browse_alerts(view, "ann", AlertFilter()).rows if each["change"] == "updated"]
        assert add_label(view, actor, Target("news", update["object_id"], 1), "no-match")["version"] == 1
        with view.database.read() as connection:
            assert "A2" not in connection.scalar(sa.select(feedback.c.excerpt))
    assert project.column("SELECT version FROM feedback") == [3]


def test_after_an_edit_old_alerts_keep_their_story_and_the_old_address_shows_no_more(project, ann, bob, site):
    def show(text):
        site.routes["/a"], site.routes["/b"] = page(text), page("Elsewhere.")
        project.sync()

    for each in (ann, bob):
        each.watch(site.url("/a"))
    show("One.")
    show("Two.")
    ann.watch(site.url("/b"))
    show("Three.")
    with asking(project, "ann") as (view, actor):
        [alert] = browse_alerts(view, "ann", AlertFilter()).rows
        story = story_of(view, alert["object_id"])
        assert (story["latest_version"], story["poll"]["status"], "Three" in str(story)) == (2, "parked", False)
        add_label(view, actor, Target("news", alert["object_id"], 2), "right")


def test_each_decides_and_acknowledges_for_themselves(project, ann, bob, site):
    for each in (ann, bob):
        each.watch(None, source=listing(site))
        each.watch(None, "odd", source=listing(site), where="has(item.titel)", notify=[])
    for title in ("Old", "New"):
        site.routes["/list"] = [{"id": number, "title": f"{title} {number}", "cost": 1} for number in range(210)]
        project.wait(minutes=2)
        project.sync(exits=None)
    assert sorted(problems(project, "ann")) == sorted(problems(project, "bob")) == ["held", "unknown field"]
    with asking(project, "root", Role.ADMIN) as (view, actor):
        assert decide_holds(view, actor, None, "skip").changes == 0
    with asking(project, "ann") as (view, actor):
        [held] = waiting_decisions(view)["held"]
        assert held.watches == {"news": 210}
        assert decide_holds(view, actor, [held.id], "skip").changes == 210
        with pytest.raises(NotFound):
            decide_holds(view, actor, [held.id], "judge")
        assert len(acknowledge(view, actor, None)) == 1
    assert (problems(project, "ann"), sorted(problems(project, "bob"))) == ([], ["held", "unknown field"])


def test_an_answer_that_another_paid_for_shows_nothing_of_their_call(project, ann, bob, site, model):
    project.configure(model=model.config())
    for each in (ann, bob):
        each.watch(site.url("/a"), condition="Something is broken.")
    for text in ("Calm.", "OUTAGE"):
        site.routes["/a"] = page(text)
        project.sync()
    seen = []
    for name in ("ann", "bob"):
        with asking(project, name) as (view, _):
            [alert] = browse_alerts(view, name, AlertFilter()).rows
            calls = story_of(view, alert["object_id"])["versions"][-1]["watches"]["news"]["calls"]
            seen.append((len(calls), *(charts(view, each, 7, None, 1)["cost"]["calls"] for each in (None, "news"))))
    assert sorted(seen) == [(0, 0, 0), (1, 1, 1)]


def test_a_models_error_and_bulk_remedies_stay_with_their_owner(project, ann, bob, site, model, receiver):
    project.configure(model=model.config(), members={"allow_private": True, "previews_per_hour": 1})
    model.routes["/v1/chat/completions"] = Reply({"error": {"message": "Account org-operator is over quota"}}, 503)
    receiver.routes["/ann"] = receiver.routes["/bob"] = Reply(status=400)
    for each in (ann, bob):
        each.watch(site.url("/a"))
    ann.watch(site.url("/a"), "judged", condition="Something is broken.")
    for text in ("Calm.", "OUTAGE"):
        site.routes["/a"] = page(text)
        project.sync(exits=None)
    states = "SELECT state FROM actions WHERE kind = 'alert' ORDER BY destination"
    assert "org-operator" in str(project.json("status")["problems"])
    with asking(project, "root", Role.ADMIN) as (view, actor):
        assert resolve_all(view, actor, None, "drop").ids == []
        assert pause(view, actor, "bob/news", None)
    with asking(project, "ann") as (view, actor):
        said = {each.kind: each.message for each in find_problems(view)}
        assert (sorted(said), "org-operator" in str(said)) == (["dead", "unjudged"], False)
        assert retry(view, actor, None).queued == {"polls": 0, "evaluations": 1, "alerts": 1}
        assert project.column(states) == ["pending", "dead"]
        poll_now(view, actor, ["news"])
        with pytest.raises(OverLimit):
            poll_now(view, actor, ["news"])


def test_an_operation_checks_the_asker_whatever_project_it_is_given(project, ann, site):
    project.watch()
    ann.watch(site.url("/a"))
    with open_project(load_config(project.path), project.now) as whole:
        with pytest.raises(Forbidden):
            pause(whole, Actor("vera", Role.VIEWER), "news", None)
        for name in ("news", "ann/news", "../ann/news", site.url("/a")):
            with pytest.raises(NotFound):
                pause(whole, Actor("bob", Role.MEMBER), name, None)
        with pytest.raises(Forbidden):  # it would judge what the source had before her watch
            plan_trial(whole, "ann/news", ["Other"], [], 50)
    assert project.count("stops") == 0


def test_a_member_with_nothing_finds_every_table_empty_and_cannot_write(project, ann, site):
    project.watch()
    project.export(["1", "First"])
    site.routes["/a"] = page("Calm.")
    ann.watch(site.url("/a"))
    project.sync()
    with asking(project, "bob") as (view, _):
        with view.database.read() as connection:
            found = {name for name, table in metadata.tables.items() if connection.execute(table.select()).first()}
        assert found == {"installation", "blocks"}  # a block is looked up only from a version
        with pytest.raises(RuntimeError), view.write():
            pass
