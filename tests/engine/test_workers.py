"""`vedette worker` as real processes, and what all who share a database keep to."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import sqlalchemy as sa

from tests.support.feeds import feed_source, numbered
from tests.support.hooks import PUSHED, post
from tests.support.model_server import PATH, ModelServer, error
from tests.support.needs import CHECKOUT
from tests.support.passing import passing
from tests.support.processes import started
from tests.support.relay import Relay
from tests.support.server import Gate, Reply, free_ports
from tests.support.workspace import TICKETS, Workspace, eventually
from vedette.config.load import load_config
from vedette.core.errors import ConfigSuperseded
from vedette.engine.startup import open_project

OFTEN = TICKETS | {"every": "0.5s"}


def test_a_worker_follows_edits_and_drains_on_sigterm(sqlite_project, receiver):
    project = sqlite_project
    project.export(["1", "First"])
    project.watch(OFTEN, receiver, existing="judge")
    with started(project, "worker", "--no-marts") as worker:
        eventually(lambda: receiver.posted_ids == ["1"])
        project.write("vedette.yaml", "sources: [")
        worker.wait_for("The last good config stays in force")
        project.export(["1", "First"], ["2", "Second"])
        eventually(lambda: receiver.posted_ids == ["1", "2"])

        receiver.script.append(gate := Gate("ok"))
        project.configure(watches={"added": project.config["watches"]["news"]})
        gate.wait_until_reached()
        eventually(lambda: project.count("actions") == 4)
        worker.popen.send_signal(signal.SIGTERM)
        worker.wait_for("Finishing the work in hand")
        gate.opened.set()
        assert worker.popen.wait(60) == 0
    assert [alert["watch"] for alert in receiver.posted] == ["news", "news", "added"]
    assert sorted(project.column("SELECT state FROM actions")) == ["done", "done", "done", "pending"]
    assert not project.count("actions WHERE lease_token IS NOT NULL")


def test_a_worker_sits_out_a_database_outage(tmp_path, postgres_url, receiver):
    direct = sa.make_url(postgres_url)
    with Relay(direct.port or 5432) as relay:
        relayed = direct.set(host="127.0.0.1", port=relay.port, query={"sslmode": "disable"})
        project = Workspace(tmp_path, relayed.render_as_string(hide_password=False))
        project.configure(lease="5s")
        project.export(["1", "Before"])
        project.watch(OFTEN, receiver, existing="judge")
        with started(project, "worker", "--no-marts", is_forked=True) as worker:
            eventually(lambda: project.count("actions WHERE state = 'done'"))
            relay.goes_down_at = b""
            worker.wait_for("The worker keeps trying")
            project.export(["1", "Before"], ["2", "During"])
            relay.reset()
            eventually(lambda: len(receiver.posted) == 2)
    assert (receiver.posted_ids, worker.popen.returncode) == (["1", "2"], 0)


def test_an_edit_is_not_overtaken_by_busy_workers(tmp_path, postgres_url):
    project = Workspace(tmp_path, postgres_url)
    project.watch()
    waiting = "pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"

    def write():
        with busy.write():
            pass

    with open_project(load_config(project.path)) as busy, ThreadPoolExecutor() as pool:
        with busy.write():
            project.watch(existing="judge")
            editing = pool.submit(project.apply)
            eventually(lambda: project.count(waiting))
            later = pool.submit(write)
            eventually(lambda: later.done() or project.count(waiting) == 2)
        editing.result()
        assert isinstance(later.exception(), ConfigSuperseded)


def test_workers_share_a_webhook_port_and_one_takes_it_over(sqlite_project, receiver):
    sqlite_project.watch(PUSHED, receiver)
    (port,) = free_ports(1)
    url, command = f"http://127.0.0.1:{port}/hooks/things", ("worker", "--no-marts", "--webhook-port", port)
    with (
        started(sqlite_project, *command, is_forked=True) as first,
        started(sqlite_project, *command, is_forked=True) as second,
    ):
        assert "it is taken" in second.log
        post(url, {"id": 1}).raise_for_status()
        assert first.stop() == 0
        second.wait_for(url)
        post(url, {"id": 2}).raise_for_status()
        eventually(lambda: sorted(receiver.posted_ids) == ["1", "2"])


def test_a_slow_host_and_a_slow_model_starve_nothing(sqlite_project, site, model, receiver):
    project, paths = sqlite_project, [f"/{number}" for number in range(21)]
    slow_page, slow_answer = Gate(numbered()), Gate(model.judge)
    site.routes = dict.fromkeys(paths, slow_page)
    model.routes[PATH] = slow_answer
    with ModelServer() as quick_model:
        watch = {"source": "tickets", "condition": "Something is broken.", "existing": "judge", "notify": "hook"}
        project.export(*([number, f"OUTAGE {number}"] for number in range(3)))
        project.configure(
            hosts={"127.0.0.1": {"concurrency": 20}},
            sources={"slow": feed_source(site, *paths, priority="high", timeout="5m"), "tickets": TICKETS},
            watches={
                "slow": watch | {"model": model.config(concurrency=1), "priority": "high"},
                "quick": watch | {"model": quick_model.config()},
            },
            destinations={"hook": {"type": "webhook", "url": receiver.url()}},
        )
        with passing(project, slow_page, slow_answer):
            eventually(lambda: len(receiver.posted) >= 3 and len(site.requests) >= 20 and model.requests, 50)
            assert [alert["watch"] for alert in receiver.posted] == ["quick"] * 3
            assert (len(site.requests), len(model.requests)) == (20, 1)
    assert len(receiver.posted) == 6


def test_a_hosts_concurrency_and_retry_after_hold_across_workers(project, site):
    paths = ["/a", "/b", "/c", "/d"]
    busy = Gate(Reply(status=429, headers={"Retry-After": "3600"}))
    site.script, site.routes = [busy, busy], dict.fromkeys(paths, numbered(1))
    project.configure(hosts={"*": {"concurrency": 2}})
    project.watch(feed_source(site, *paths))
    with passing(project, busy):
        eventually(lambda: len(site.requests) >= 2)
        project.run()
        assert len(site.requests) == 2
    project.sync(exits=1)
    assert len(site.requests) == 2
    project.wait(minutes=61)
    project.run()
    assert sorted(request.path for request in site.requests[2:]) == paths


def test_a_hosts_gap_holds_across_workers(project, site):
    paths, times = ["/a", "/b", "/c"], []
    site.routes = dict.fromkeys(paths, lambda _: times.append(project.now()) or numbered(1))
    project.configure(hosts={f"127.0.0.1:{site.port}": {"min_gap": "1h"}})
    project.watch(feed_source(site, *paths, every="1d"))
    with passing(project), passing(project):
        for done in (1, 2, 3):
            eventually(lambda done=done: project.count("polls WHERE last_run_at IS NOT NULL") >= done)
            project.wait(minutes=61)
    assert [(later - earlier).total_seconds() > 3600 for earlier, later in pairwise(times)] == [True, True]


def test_polls_and_judgments_go_in_the_order_of_priority(project, site, model):
    priorities = ["low", "normal", "high"]
    site.routes = {f"/{each}": numbered(1) for each in priorities}
    project.configure(
        model=model.config(concurrency=1),
        sources={each: feed_source(site, f"/{each}", priority=each) for each in priorities},
    )
    project.run()
    assert [request.path for request in site.requests] == ["/high", "/normal", "/low"]

    watch = {"source": "low", "existing": "judge"}
    project.configure(watches={each: watch | {"condition": f"It is {each}.", "priority": each} for each in priorities})
    project.run()
    assert project.column("SELECT watch FROM llm_calls ORDER BY id") == ["high", "normal", "low"]


def test_a_backlog_holds_routine_polls_back_for_an_hour_at_most(project, site, model):
    def polls_after(**wait):
        project.wait(**wait)
        project.run(exits=None)
        return len(site.requests)

    site.routes["/feed"], model.routes[PATH] = numbered(1, 2, 3), error(503)
    project.configure(max_backlog=2)
    project.watch(feed_source(site, every="5m"), model=model, existing="judge")
    assert polls_after() == polls_after(minutes=6) == 1
    assert "held back" in project.vedette("status", exits=1).output
    assert polls_after(minutes=55) == 2
    project.sync(exits=1)
    assert len(site.requests) == 3

    model.routes[PATH] = model.judge
    polls_after(minutes=20)
    assert polls_after(minutes=2) == 4


def test_the_benchmark_of_kills_and_a_freeze_in_small(project):
    database = "postgresql" if project.database else "sqlite"
    sizes = ["--polls", "100", "--workers", "2", "--kills", "1", "--lease", "6s", "--database", database]
    benchmark = [sys.executable, CHECKOUT / "benchmarks" / "workers.py", "--json", *sizes]
    done = subprocess.run(benchmark, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    report = json.loads(done.stdout)[database]
    assert report["changes"] > 0
    assert (report["lost"], report["repeated"], report["thawed_write_refused"]) == (0, 0, True)


def test_a_worker_takes_up_an_edit_that_was_put_in_force_and_spoiled_before_it_looked(sqlite_project, receiver):
    project = sqlite_project
    project.export(["1", "First"])
    project.watch(TICKETS, receiver, existing="judge")
    with started(project, "worker", "--no-marts", is_forked=True):
        eventually(lambda: project.count("actions WHERE state = 'done'"))
        project.configure(watches={"added": project.config["watches"]["news"]})
        project.apply()
        project.write("vedette.yaml", "sources: [")
        eventually(lambda: [alert["watch"] for alert in receiver.posted] == ["news", "added"], 20)
