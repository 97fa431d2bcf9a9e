"""Hosts that accept and never answer. Their timeout outlasts each test, so what waited for them would never come."""

import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.feeds import numbered
from tests.support.processes import started
from tests.support.server import free_ports
from tests.support.workspace import eventually
from vedette.config.load import load_config
from vedette.core.domain import Stage
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.polling import capacity
from vedette.queues.worker_pool import DrainOptions

FEED = {"type": "feed", "timeout": "1h", "every": "0.2s"}


@contextmanager
def silent_hosts(count):
    """Their addresses, and what hangs up on all who wait."""
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= allowed < 3 * count + 200:  # both ends of each connection are in this process
        resource.setrlimit(resource.RLIMIT_NOFILE, (3 * count + 200, most))
    with ExitStack() as stack:
        listeners = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        yield [f"http://127.0.0.1:{each.getsockname()[1]}/" for each in listeners], stack.close


@contextmanager
def polling(project):
    options = DrainOptions(stays=True)
    with open_project(load_config(project.path), project.now) as opened, ThreadPoolExecutor(1) as thread:
        drain = thread.submit(drain_stage, opened, Stage.MIRROR, list(opened.config.sources), options)
        try:
            yield
        finally:
            options.stop.set()
        drain.result()


def goes_on_beside(project, site, waiting):
    eventually(lambda: project.count("poll_runs WHERE status = 'running'") >= waiting)
    polled = len(site.requests)
    eventually(lambda: len(site.requests) >= polled + 3)
    assert not project.count("poll_runs WHERE status = 'failed'")


@pytest.mark.parametrize("hosts", [64, pytest.param(500, marks=pytest.mark.thorough)])
@pytest.mark.parametrize("in_one_source", [True, False])
def test_a_healthy_feed_goes_on_from_the_first_contact(project, site, hosts, in_one_source):
    site.routes["/"] = numbered(1)
    with silent_hosts(hosts) as (urls, hang_up):
        lists = [[*urls, site.url()]] if in_one_source else [*urls, site.url()]
        project.configure(sources={f"s{number:03}": FEED | {"urls": each} for number, each in enumerate(lists)})
        with polling(project), ExitStack() as ending:
            ending.callback(hang_up)
            goes_on_beside(project, site, hosts)


def test_more_of_them_than_a_process_has_threads_leave_room_for_a_feed_that_works(project, site, monkeypatch):
    monkeypatch.setattr(capacity, "MOST_OUT", 8)
    monkeypatch.setattr(capacity, "_KEPT_FOR_SOUND_POLLS", 2)
    site.routes["/"] = numbered(1)
    project.watch(FEED | {"urls": site.url()})
    project.sync()
    with silent_hosts(20) as (urls, hang_up):
        project.watch(FEED | {"urls": [*urls, site.url()]})
        with polling(project), ExitStack() as ending:
            ending.callback(hang_up)
            goes_on_beside(project, site, 6)
            assert project.count("poll_runs WHERE status = 'running'") <= 7


@pytest.mark.thorough
@pytest.mark.parametrize("command", ["worker", "up"])
def test_so_it_is_under_each_command(sqlite_project, site, command):
    site.routes["/"] = numbered(1)
    port, inbox_port = free_ports(2)
    options = ["--port", port, "--inbox-port", inbox_port] if command == "up" else ["--no-marts"]
    with silent_hosts(64) as (urls, hang_up):
        sqlite_project.configure(sources={"silent": FEED | {"urls": urls}, "well": FEED | {"urls": site.url()}})
        with started(sqlite_project, command, *options), ExitStack() as ending:
            ending.callback(hang_up)
            goes_on_beside(sqlite_project, site, 64)
