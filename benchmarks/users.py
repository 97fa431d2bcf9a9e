"""What many members cost: their own requests, one shared page and an idle worker, at a size and a tenth of it."""

import argparse
import json
import statistics
import time
from contextlib import ExitStack

import httpx
import psutil
from fleet.projects import new_project, parse_with_databases
from timing import progress

from tests.support.processes import started
from tests.support.server import Server, free_ports
from tests.support.workspace import eventually
from vedette.config.load import load_config
from vedette.core.domain import Role
from vedette.engine.startup import open_project
from vedette.members.store import put_entry
from vedette.operations.audit_log import Actor
from vedette.operations.tokens import create_token
from vedette.polling.schedule import make_due

_WATCHES_EACH, _HOSTS, _CHANGES, _SAMPLES, _IDLE_SECONDS = 10, 8, 3, 30, 15


class Crowd(ExitStack):
    """Each member has a webhook, a watch of one page that all watch, and nine of pages of their own."""

    def __init__(self, database, users):
        super().__init__()
        self.project, self.users, self.price = self.enter_context(new_project(database)), users, 100
        self.receiver = self.enter_context(Server(default_status=200))
        self.popular, *self.sites = (self.enter_context(Server()) for _ in range(_HOSTS + 1))
        self.popular.routes["/"] = lambda _: f"<main><p>The plan costs ${self.price}</p></main>"
        for site in self.sites:
            site.routes["/"] = lambda request: f"<main><p>This is the page {request.path}</p></main>"
        self.project.configure(members={"allow_private": True})
        self.opened = self.enter_context(open_project(load_config(self.project.path)))
        self.tokens = [self._join(number) for number in range(users)]

    def _join(self, number):
        user, own = f"user{number}", (f"{number}-{each}" for each in range(_WATCHES_EACH - 1))
        token, _ = create_token(self.opened, Actor("benchmark"), user, Role.MEMBER)
        with self.opened.write() as connection:
            hook = {"type": "webhook", "url": self.receiver.url(f"/{user}")}
            put_entry(connection, self.opened, user, "destinations", "hook", hook)
            for place, url in enumerate([*(self.own_page(number, each) for each in own), self.popular.url()]):
                watch = {"source": {"type": "page", "urls": [url], "every": "1d"}, "notify": ["hook"]}
                self.shared = put_entry(connection, self.opened, user, "watches", f"w{place}", watch).source
        return token

    def own_page(self, number, name):
        return self.sites[number % _HOSTS].url(f"/?{name}")

    def wait_for_baselines(self):
        waiting = "SELECT count(*) FROM subscriptions WHERE first_run_id IS NULL"
        eventually(lambda: time.sleep(1) or self.project.column(waiting) == [0], 1800)

    def change_the_page(self):
        """Until every member has the alert."""
        self.price, told = self.price + 1, len(self.receiver.requests)
        with self.opened.write() as connection:
            make_due(connection, [self.shared], self.opened.now())
        eventually(lambda: len(self.receiver.requests) == told + self.users, 1800)


def spent(process, work):
    """Seconds on the clock, and of the process's CPU."""
    began, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    work()
    return time.perf_counter() - began, sum(process.cpu_times()[:2]) - cpu


def of_worker(crowd, worker):
    process = psutil.Process(worker.popen.pid)
    _, first_cpu = spent(process, crowd.wait_for_baselines)
    fetched = len(crowd.popular.requests)
    changes = [spent(process, crowd.change_the_page) for _ in range(_CHANGES)]
    time.sleep(6)  # until its counts are written
    seconds, idle_cpu = spent(process, lambda: time.sleep(_IDLE_SECONDS))
    return {
        "baseline_cpu_ms_per_watch": 1000 * first_cpu / crowd.users / _WATCHES_EACH,
        "fetches_for_all_baselines": fetched,
        "fetches_per_change": (len(crowd.popular.requests) - fetched) / _CHANGES,
        "seconds_until_all_are_told": statistics.median(seconds for seconds, _ in changes),
        "cpu_ms_per_alert": 1000 * statistics.median(cpu for _, cpu in changes) / crowd.users,
        "idle_cpu_percent": 100 * idle_cpu / seconds,
        "threads": process.num_threads(),
        "memory_mb": process.memory_info().rss / 2**20,
    }


def of_requests(crowd, url):
    """Medians over members from all over the list, through the API."""
    times = {"make_a_watch_ms": [], "read_alerts_ms": []}
    with httpx.Client(base_url=f"{url}/api/v1", trust_env=False, timeout=120) as client:
        for sample in range(_SAMPLES):
            number = sample * crowd.users // _SAMPLES
            client.headers["Authorization"] = f"Bearer {crowd.tokens[number]}"
            made = client.post("/watches", json={"url": crowd.own_page(number, f"new-{sample}"), "notify": ["hook"]})
            read = client.get("/alerts")
            assert made.status_code == 201, made.text
            assert len(read.json()["items"]) == _CHANGES, read.text
            for name, response in zip(times, (made, read), strict=True):
                times[name].append(1000 * response.elapsed.total_seconds())
    return {name: statistics.median(each) for name, each in times.items()}


def measure(database, users):
    progress(f"{database}: {users:,} members with {users * _WATCHES_EACH:,} watches")
    with Crowd(database, users) as crowd, started(crowd.project, "worker", "--no-marts") as worker:
        figures = of_worker(crowd, worker)
        [port] = free_ports(1)
        with started(crowd.project, "inbox", "--port", port):
            figures |= of_requests(crowd, f"http://127.0.0.1:{port}")
    return {name: round(value, 1) for name, value in figures.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--users", type=int, default=1000, help="each has ten watches")
    arguments = parse_with_databases(parser)
    sizes = (arguments.users // 10, arguments.users)
    results = {database: {users: measure(database, users) for users in sizes} for database in arguments.database}
    if arguments.json:
        print(json.dumps(results))
        return
    for database, (small, large) in ((name, each.values()) for name, each in results.items()):
        print(f"{database:30} {sizes[0]:>10,} {sizes[1]:>10,} members")
        for name in small:
            print(f"{name.replace('_', ' '):30} {small[name]:>10,} {large[name]:>10,}")


if __name__ == "__main__":
    main()
