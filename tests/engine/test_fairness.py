"""Nobody starves: sources, watches and alerts take turns within a priority, however long another's backlog is."""

import threading
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

from tests.support.feeds import feed_source, numbered
from tests.support.model_server import PATH, completion, verdict
from tests.support.processes import started
from tests.support.server import Gate, Reply
from tests.support.workspace import TICKETS, Workspace, eventually
from vedette.config.load import load_config
from vedette.core.domain import Stage
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.queues.worker_pool import DrainOptions

_INDEX_ENTRIES_READ = "SELECT sum(pg_stat_get_xact_tuples_returned(oid)) FROM pg_class WHERE relname ~ 'evaluations'"


class AfterOneClaim(threading.Event):
    def is_set(self):
        was_set = super().is_set()
        self.set()
        return was_set


def drain(project, *stages, options=None):
    with open_project(load_config(project.path), project.now) as opened:
        for stage in stages:
            drain_stage(opened, stage, opened.config.names_in(stage), options)


def two_watches(project, backlog, **settings):
    """`busy` has that many changes. Then one arrives for `quiet`."""
    sources = {name: TICKETS | {"path": f"{name}.csv", "hold_above": "never"} for name in ("busy", "quiet")}
    project.configure(sources=sources, watches={name: {"source": name, **settings} for name in sources})
    for name in sources:
        project.export(["old", "Old"], name=f"{name}.csv")
    drain(project, Stage.MIRROR)
    for name, count in (("busy", backlog), ("quiet", 1)):
        project.export(["old", "Old"], *([n, f"{name} {n}"] for n in range(count)), name=f"{name}.csv")
        project.wait(days=1)
        drain(project, Stage.MIRROR)


@contextmanager
def rows_read():
    """Gives a list with a figure for each transaction: PostgreSQL's own count, or one for 50 of SQLite's steps."""
    figures, open_ones = [], {}

    def read_so_far(connection):
        cursor = connection.connection.cursor()
        cursor.execute(_INDEX_ENTRIES_READ)
        return cursor.fetchone()[0] or 0

    def step(connection):
        open_ones[connection] += 1

    def begin(conn):
        if conn.dialect.name == "sqlite":
            open_ones[conn] = 0
            conn.connection.set_progress_handler(lambda: step(conn), 50)

    def commit(conn):
        figures.append(open_ones[conn] if conn.dialect.name == "sqlite" else read_so_far(conn))

    for event, listener in (listeners := {"begin": begin, "commit": commit}).items():
        sa.event.listen(sa.Engine, event, listener)
    try:
        yield figures
    finally:
        for event, listener in listeners.items():
            sa.event.remove(sa.Engine, event, listener)


@pytest.mark.parametrize("backlog", [1500, pytest.param(20_000, marks=pytest.mark.thorough)])
def test_one_watchs_backlog_holds_up_neither_the_rules_nor_the_judge_of_another(project, model, backlog):
    project.configure(model=model.config(concurrency=2))
    two_watches(project, backlog, condition="Something is broken.")
    drain(project, Stage.RULES, options=DrainOptions(stop=AfterOneClaim()))
    assert project.column("SELECT stage FROM evaluations WHERE watch = 'quiet'") == ["judgments"]
    assert project.count("evaluations WHERE stage = 'rules'")

    drain(project, Stage.RULES)
    project.rows("ANALYZE evaluations" if project.database else "SELECT 1")  # as PostgreSQL soon would
    few_calls = DrainOptions()
    model.script = [model.judge, model.judge, lambda request: few_calls.stop.set() or model.judge(request)]
    with rows_read() as figures:
        drain(project, Stage.JUDGMENTS, options=few_calls)
    assert any("quiet 0" in item for item in model.items_seen)
    assert len(model.requests) < 8
    assert 0 < max(figures) < 300


def test_no_claim_costs_more_than_in_proportion_to_the_number_of_watches(tmp_path, receiver):
    def costliest(count):
        project = Workspace(tmp_path / str(count))
        project.export(["1", "News"])
        project.configure(
            sources={f"s{n}": TICKETS for n in range(count)},
            watches={f"w{n}": {"source": f"s{n}", "existing": "judge", "notify": "hook"} for n in range(count)},
            destinations={"hook": {"type": "webhook", "url": receiver.url()}},
        )
        with open_project(load_config(project.path), project.now) as opened:
            for stage in (Stage.MIRROR, Stage.RULES, Stage.JUDGMENTS, Stage.ALERTS):
                with rows_read() as figures:
                    drain_stage(opened, stage, opened.config.names_in(stage))
                yield stage, max(figures)

    few, many = dict(costliest(20)), dict(costliest(80))
    assert len(receiver.posted) == 100
    assert {stage: (few[stage], many[stage]) for stage in few if many[stage] > 6 * few[stage]} == {}


def test_one_watchs_alerts_do_not_hold_up_anothers_at_the_same_destination(project, receiver):
    project.configure(destinations={"hook": {"type": "webhook", "url": receiver.url()}})
    two_watches(project, 5, notify="hook")
    project.run()
    assert [alert["object"]["title"] for alert in receiver.posted] == [
        "busy 0",
        "quiet 0",
        *(f"busy {n}" for n in range(1, 5)),
    ]


def test_a_source_with_many_addresses_does_not_hold_up_another(project, site):
    paths = [f"/{number}" for number in range(6)]
    site.routes = dict.fromkeys([*paths, "/other"], numbered(1))
    project.configure(sources={"many": feed_source(site, *paths), "other": feed_source(site, "/other")})
    project.run()
    assert "/other" in [request.path for request in site.requests[:2]]


def test_an_urgent_alert_overtakes_those_that_wait(sqlite_project, model, receiver):
    project, options = sqlite_project, DrainOptions()
    model.routes[PATH] = lambda request: completion(verdict(True, urgency="high" if b"Fire" in request.body else "low"))
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(*([number, f"Routine {number}"] for number in range(60)), ["urgent", "Fire"])
    drain(project, Stage.MIRROR, Stage.RULES, Stage.JUDGMENTS)
    receiver.script = [lambda _: options.stop.set() or Reply()]
    drain(project, Stage.ALERTS, options=options)
    assert (receiver.posted_ids, project.count("actions WHERE state = 'pending'")) == (["urgent"], 60)


def test_a_worker_polls_and_delivers_while_every_model_call_hangs(sqlite_project, model, receiver):
    project, hanging = sqlite_project, Gate(model.judge)
    model.routes[PATH], watch = hanging, {"source": "things", "existing": "judge", "notify": "hook"}
    project.watch(TICKETS | {"every": "0.5s"}, receiver, model.config(concurrency=8))
    project.configure(
        watches={"slow": watch | {"condition": "It is broken."}, "ruled": watch | {"where": "item.id == 'new'"}}
    )
    tickets = [[number, f"Routine {number}"] for number in range(20)]
    project.export(*tickets)
    with started(project, "worker", "--no-marts", is_forked=True):
        try:
            eventually(lambda: len(model.requests) == 8)
            project.export(["new", "New"], name="exports/new.csv")
            eventually(lambda: receiver.posted_ids == ["new"])
            assert not project.count("llm_calls WHERE status != 'started'")
        finally:
            hanging.opened.set()
