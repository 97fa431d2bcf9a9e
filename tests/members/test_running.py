"""Members come, edit and go while Vedette runs, under Dagster too."""

import threading

import dagster as dg
import pytest

from tests.members.conftest import Member, step
from tests.pipelines.test_carrier import carrying
from tests.pipelines.test_dagster import launch, materialised, selected, tick
from tests.support.hooks import PUSHED
from tests.support.model_server import completion, verdict
from tests.support.processes import started
from tests.support.server import Gate
from tests.support.workspace import eventually
from vedette.pipelines import build_definitions
from vedette.polling.schedule import make_due


def follow_a_change(member, shop):
    """On the real clock, with no pass of the test's own."""
    source = member.watch(shop.url).source
    eventually(lambda: member.workspace.column("SELECT since FROM subscriptions WHERE since IS NOT NULL"))
    shop.price(11)
    with member.editing() as (connection, project):
        make_due(connection, [source], project.now())
    assert eventually(lambda: member.diffs) == [step(10, 11)]


def test_a_worker_serves_its_first_member_without_a_reload(project, ann, shop):
    with started(project, "worker", "--no-marts", is_forked=True) as worker:
        follow_a_change(ann, shop)
    assert "reloading" not in worker.log
    assert "Working again" not in worker.log


def test_so_does_up(sqlite_project, shop, receiver):
    sqlite_project.configure(members={"allow_private": True}, sources={"things": PUSHED})
    with carrying(sqlite_project):
        follow_a_change(Member(sqlite_project, "ann", receiver), shop)


@pytest.mark.parametrize("meanwhile", ["removed", "edited"])
def test_a_verdict_that_is_out_when_its_watch_changes_alerts_nobody_and_is_kept(project, ann, shop, model, meanwhile):
    project.configure(model=model.config())
    ann.watch(shop.url, condition="The old wording.")
    project.run()
    shop.price(11)
    model.script = [gate := Gate(completion(verdict(True)))]
    running = threading.Thread(target=project.sync)
    running.start()
    gate.wait_until_reached()
    if meanwhile == "removed":
        ann.remove("watches", "news")
    else:
        ann.watch(shop.url, condition="The new wording.")
    gate.opened.set()
    running.join()
    project.run()

    assert ann.heard == []
    assert project.column("SELECT status FROM evaluations") == ["skipped" if meanwhile == "removed" else "unmatched"]
    assert set(project.column("SELECT status FROM llm_calls")) == {"ok"}


def test_members_move_with_the_database(sqlite_project, postgres_url, shop, receiver):
    sqlite_project.configure(members={"allow_private": True})
    ann = Member(sqlite_project, "ann", receiver)
    ann.watch(shop.url, source={"headers": {"X-Api-Key": "a-key-of-her-own"}})
    sqlite_project.run()
    sqlite_project.configure(database=postgres_url, members={"allow_private": True, "key": "k" * 20})
    shop.price(11)
    sqlite_project.sync()
    ann.watch(shop.url, source={"headers": {"X-Api-Key": "a-key-of-her-own"}}, title="Sealed anew")
    shop.price(12)
    sqlite_project.sync()

    assert ann.diffs == [step(10, 11), step(11, 12)]


def test_dagster_shows_all_members_as_one_set_of_assets_and_does_their_work(sqlite_project, shop, receiver):
    def keys():
        return {key.path[-1] for key in build_definitions(project.path).resolve_asset_graph().get_all_asset_keys()}

    project = sqlite_project
    project.configure(language="English")
    without = keys()
    project.vedette("token", "create", "ann")
    stages = ("mirror", "rules", "judgments", "alerts", "briefings", "notices")
    assert keys() - without == {f"members_{stage}" for stage in stages}

    project.configure(members={"allow_private": True})
    definitions, (ann, bob) = build_definitions(project.path), (Member(project, name, receiver) for name in "ab")
    for each in (ann, bob):
        each.watch(shop.url)
    project.run()
    shop.price(11)
    project.rows("UPDATE polls SET due_at = last_run_at")
    with dg.instance_for_test() as instance:
        [request] = [each for each in tick(definitions, instance).run_requests if each.job_name == "vedette_watch"]
        shown = materialised(launch(definitions, instance, request))

    assert selected(request) == ["members_mirror"]
    assert ann.diffs == bob.diffs == [step(10, 11)]
    assert shown["members_alerts"]["delivered"].value == 2
    assert "The plan" not in str(shown)
