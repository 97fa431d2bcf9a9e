"""Every view reads one account of health."""

import asyncio

import dagster as dg
import pytest
import sqlalchemy as sa
from dagster._core.loader import LoadingContextForTest

from tests.support.feeds import feed_source, numbered
from tests.support.inbox import TOKENS, visiting
from tests.support.metrics import Scrape
from tests.support.model_server import PATH, error
from tests.support.server import HANG_UP, Reply
from tests.support.workspace import TICKETS
from vedette.config.load import load_config
from vedette.core.domain import Stage
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.pipelines import build_definitions
from vedette.web.inbox.wording import for_the_inbox


def work_through(project, *stages):
    """A process that ends after these stages."""
    with open_project(load_config(project.path), project.now) as opened:
        for stage in stages:
            drain_stage(opened, stage, opened.config.names_in(stage))


def failed_checks(project, instance):
    """As Dagster has them after a tick of the sensor."""
    definitions = build_definitions(project.path)
    context = dg.build_sensor_context(instance=instance, definitions=definitions)
    for event in definitions.get_sensor_def("vedette_due_work").evaluate_tick(context).asset_events:
        instance.report_runless_asset_event(event)
    keys = list(definitions.resolve_asset_graph().asset_check_keys)
    latest = instance.event_log_storage.get_latest_asset_check_execution_by_key(keys)
    for record in latest.values():  # or the UI says "Not evaluated"
        assert asyncio.run(record.targets_latest_materialization(LoadingContextForTest(instance)))
    return {key.asset_key.path[-1] for key, record in latest.items() if not record.evaluation.passed}


class Troubles:
    """Each method causes one kind of problem. The project's clock ends at the present, which is Dagster's."""

    def __init__(self, project, site, receiver, model):
        self.project, self.site, self.receiver, self.model = project, site, receiver, model

    def start(self, source=None, **watch):
        self.site.routes["/feed"] = numbered(1)
        self.project.watch(feed_source(self.site, **source or {}), self.receiver, **watch)
        self.project.configure(briefings={"daily": {"cron": "0 8 1 1 *"}})
        self.project.run(exits=None)

    def poll(self, feed):
        self.site.routes["/feed"] = feed
        self.project.sync(exits=1)

    def leave_after(self, *stages, minutes=16):
        self.project.wait(minutes=-61 - minutes)
        self.start({"every": "1h"})
        self.site.routes["/feed"] = numbered(1, 2)
        self.project.wait(minutes=61)
        work_through(self.project, *stages)
        self.project.wait(minutes=minutes)

    def failed_poll(self):
        self.start()
        self.poll(Reply(status=500))

    def gap(self):
        self.start()
        self.poll(numbered(5))

    def state_fault(self):
        self.start({"states": [{"when": "item.title > 3", "every": "1m"}]})

    def misspelt_field(self):
        self.start(where="has(item.auhtor)")

    def model_down(self):
        self.start(model=self.model)
        self.model.routes[PATH] = error(503)
        self.poll(numbered(1, 2))

    def over_budget(self):
        self.start(model=self.model, budget={"calls_per_day": 1})
        self.poll(numbered(1, 2, 3))

    def unknown_send(self):
        self.start()
        self.receiver.script = [HANG_UP]
        self.poll(numbered(1, 2))

    def destination_gone(self):
        self.start()
        self.receiver.script = [Reply(status=429)]
        self.poll(numbered(1, 2))
        self.project.watch(feed_source(self.site))
        self.project.run(exits=1)

    def overdue_poll(self):
        self.leave_after(minutes=60)

    def late_change(self):
        self.leave_after(Stage.MIRROR)

    def late_send(self):
        self.leave_after(Stage.MIRROR, Stage.RULES, Stage.JUDGMENTS)


@pytest.fixture
def troubles(sqlite_project, site, receiver, model):
    return Troubles(sqlite_project, site, receiver, model)


@pytest.mark.parametrize(
    ("trouble", "name", "stage", "kind"),
    [
        ("failed_poll", "things", "mirror", "failed"),
        ("gap", "things", "mirror", "alarm"),
        ("state_fault", "things", "mirror", "alarm"),
        ("overdue_poll", "things", "mirror", "overdue"),
        ("misspelt_field", "news", "rules", "unknown field"),
        ("model_down", "news", "judgments", "unjudged"),
        ("over_budget", "news", "judgments", "budget"),
        ("late_change", "news", "judgments", "late"),
        ("unknown_send", "news", "alerts", "unknown"),
        ("destination_gone", "news", "alerts", "unsent"),
        ("late_send", "news", "alerts", "overdue"),
    ],
)
def test_all_views_agree(troubles, trouble, name, stage, kind):
    project = troubles.project
    getattr(troubles, trouble)()
    [problem] = project.json("status", exits=1)["problems"]
    assert (problem["name"], problem["stage"], problem["kind"]) == (name, stage, kind)
    assert "All is well" not in project.vedette("status", exits=1).output
    with visiting(project) as inbox:
        assert inbox.open("/").texts(".count.operations") == ["1"]
        assert inbox.open("/operations").texts("#stuck li p") == [
            for_the_inbox(problem["message"], is_admin=True).replace("`", "")
        ]
        assert inbox.open("/watches").texts("article .tag") == ["1 problem"]
        metrics = Scrape(inbox.get("/metrics").text)
    assert metrics("problems") == metrics("problems", stage=stage, name=name) == 1
    [said] = project.json("brief", "daily", "--preview")["problems"]
    assert name in said
    assert kind in said
    with dg.instance_for_test() as instance:
        assert failed_checks(project, instance) == {f"{name}_{stage}"}


def test_dagster_s_check_follows_work_and_decisions_outside_it(troubles):
    project = troubles.project
    with dg.instance_for_test() as instance:
        troubles.failed_poll()
        assert failed_checks(project, instance) == {"things_mirror"}
        troubles.site.routes["/feed"] = numbered(1)
        project.sync()
        assert failed_checks(project, instance) == set()
        troubles.poll(numbered(5))
        assert failed_checks(project, instance) == {"things_mirror"}
        project.vedette("acknowledge")
        assert failed_checks(project, instance) == set()


def test_an_invalid_edit_shows_everywhere_until_it_is_mended(troubles):
    project = troubles.project
    troubles.start()
    project.configure(inbox={"tokens": TOKENS})
    with visiting(project) as inbox, dg.instance_for_test() as instance:
        inbox.submit("/sign-in", token=TOKENS["ana"])
        project.configure(inbox={"tokens": {"ana": "short"}})
        for path in ("/", "/briefings", "/items", "/watches", "/add", "/decisions", "/charts", "/operations"):
            [banner] = inbox.open(path).texts("[role=alert]")
            assert "not in force" in banner
            assert "inbox.tokens.ana" in banner
        assert "Nothing is stuck." not in inbox.texts("p")
        assert "not in force" in inbox.get("/no-such-page").text
        assert Scrape(inbox.get("/metrics").text)("problems", stage="config") == 1
        assert "things_mirror" in failed_checks(project, instance)
        project.vedette("status", exits=2)

        project.configure(inbox={"tokens": TOKENS})
        assert inbox.open("/operations").texts("[role=alert], #stuck p") == ["Nothing is stuck."]
        assert failed_checks(project, instance) == set()


def test_a_card_says_that_its_source_is_paused_or_stopped(troubles):
    project = troubles.project
    troubles.start()
    project.vedette("pause", "things", "--reason", "They are moving.")
    with visiting(project) as inbox:
        assert inbox.open("/watches").texts("article .tag") == ["Source paused"]
        assert "They are moving." in inbox.texts("article")[0]
        inbox.press("Resume its source")
        assert inbox.open("/watches").texts("article .tag") == []
        troubles.poll(Reply(status=410))
        assert "Source stopped" in inbox.open("/watches").texts("article .tag")
        assert "410" in inbox.texts("article")[0]


def queue(project, count):
    project.watch(TICKETS | {"every": "1d"}, existing="judge", where='item.title == "even"')
    project.export(*([n, "odd" if n % 2 else "even"] for n in range(count)))
    work_through(project, Stage.MIRROR)


def test_a_backlog_has_a_size_an_age_and_a_rate_and_becomes_late(project):
    queue(project, 20)
    began = project.now()
    project.wait(minutes=4)
    work_through(project, Stage.RULES)
    project.wait(minutes=10)
    backlog = project.json("status", exits=0)["watches"]["news"]["backlog"]
    assert (backlog["waiting"], backlog["per_minute"]) == (10, 1)
    assert backlog["since"] <= f"{began:%Y-%m-%dT%H:%M:%SZ}"
    said = project.vedette("status").output
    assert "10 changes waiting since" in said
    assert "All is well" not in said

    project.wait(minutes=2)
    assert project.problems() == [("late", 10)]
    project.run()


def test_a_stalled_backlog_blames_the_model_that_fails(sqlite_project, model):
    project = sqlite_project
    project.export(*([n, f"Ticket {n}"] for n in range(30)))
    project.watch(model=model, existing="judge")
    model.routes.clear()
    project.run(exits=1)
    assert "None has been decided yet" in project.vedette("status", exits=1).output

    project.wait(minutes=16)
    [late] = [each["message"] for each in project.json("status")["problems"] if each["kind"] == "late"]
    assert "None was decided in the last 15 minutes. Mend what makes its judgments fail" in late


def test_changes_that_wait_for_a_stopped_watch_are_not_late(project):
    queue(project, 4)
    project.vedette("pause", "news")
    project.wait(hours=1)
    assert project.json("status", exits=0)["watches"]["news"]["backlog"]["waiting"] == 4
    project.run()
    project.wait(hours=1)
    assert project.problems() == []
    project.vedette("resume", "news")
    project.wait(minutes=16)
    assert ("late", 2) in project.problems()


def test_a_longer_backlog_is_no_more_work_for_status(sqlite_project):
    """Work is counted in SQLite's steps."""
    steps = []

    def count_steps(connection, _record):
        connection.set_progress_handler(lambda: steps.append(None), 10)

    def work(count):
        queue(sqlite_project, count)
        sqlite_project.wait(days=1, minutes=1)
        steps.clear()
        sa.event.listen(sa.Engine, "connect", count_steps)
        try:
            assert sqlite_project.problems() == [("late", count)]
        finally:
            sa.event.remove(sa.Engine, "connect", count_steps)
        return len(steps)

    small = work(50)
    assert work(3000) < small * 1.2
