"""Polls a second on PostgreSQL for each number of workers, when nothing befalls them."""

import time
from contextlib import suppress

import psutil
from timing import progress

from fleet.crew import Crew
from fleet.sites import Sites
from tests.support.server import Server
from tests.support.workspace import eventually

_HOSTS, _CONCURRENCY = 25, 4
_CHANGE_RATE = 0.01


def measure_scaling(project, addresses, seconds, crews=(1, 2, 4)):
    """Every feed is always due, so the workers set the pace."""
    with Sites(_HOSTS, addresses, _CHANGE_RATE) as sites, Server(default_status=200) as receiver, Crew(project) as crew:
        project.write("feeds.csv", "\n".join(sites.urls))
        project.configure(hosts={"*": {"concurrency": _CONCURRENCY}})
        project.watch({"type": "feed", "urls_from": "feeds.csv", "every": "0.5s"}, receiver)
        project.apply()
        database, figures = _database_server(project), {}
        for workers in crews:
            while len(crew.workers) < workers:
                crew.start()
            crew.wait_until_ready()
            eventually(lambda: not project.count("polls WHERE origin IS NULL"), 600)  # the baselines are in
            project.rows("ANALYZE")  # as autovacuum would have, within a minute
            time.sleep(seconds / 10)
            processes = [psutil.Process(worker.popen.pid) for worker in crew.workers]
            figures[str(workers)] = _window(sites, processes, database, seconds)
            progress(f"{workers} at work: {figures[str(workers)]}")
        exits = crew.stop()
    assert not any(exits), "a worker did not end cleanly"
    assert not project.count("poll_runs WHERE status NOT IN ('ok', 'unchanged')"), "a poll failed"
    assert project.count("poll_runs") == sites.polls, "the sites saw other polls than were recorded"
    return figures


def _window(sites, workers, database, seconds):
    def read():
        own = sum(map(_cpu_seconds, workers))
        of_database = sum(map(_cpu_seconds, [database, *database.children()])) if database else 0
        return sites.polls, time.monotonic(), own, of_database

    before = read()
    time.sleep(seconds)
    eventually(lambda: sites.polls > before[0])
    polls, elapsed, own, of_database = (end - start for start, end in zip(before, read(), strict=True))
    return {
        "polls_per_second": round(polls / elapsed, 1),
        "worker_cpu_ms_per_poll": round(1000 * own / polls, 2),
        "database_cpu_ms_per_poll": round(1000 * of_database / polls, 2) if database else None,
    }


def _cpu_seconds(process):
    """With those of its children that have ended."""
    with suppress(psutil.NoSuchProcess):
        return sum(process.cpu_times()[:4])
    return 0


def _database_server(project):
    """Its main process, or None if it runs on another machine or in a container."""
    (pid,) = project.column("SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'") or [None]
    with suppress(psutil.Error):
        if pid and psutil.Process(pid).name().startswith("postgres"):
            return psutil.Process(pid).parent()
    return None
