"""Real workers poll simulated feeds, while some are killed and one is frozen past its lease.

The servers' own logs say whether a change was lost or an alert repeated. On PostgreSQL, it then measures how fast 1, 2
and 4 workers poll undisturbed. docs/benchmarks.md has the figures and the method.
"""

import argparse
import json
import sys
import time
from contextlib import suppress

from fleet.crew import Crew, Trap
from fleet.projects import new_project, parse_with_databases
from fleet.receivers import Receivers, alerts_in_doubt
from fleet.scaling import measure_scaling
from fleet.sites import Sites

from tests.support.model_server import ModelServer
from tests.support.workspace import eventually

_WORKERS = {"postgresql": 8, "sqlite": 4}
_POLLS_PER_FEED = 20
_HOSTS = 10
_PATIENCE_SECONDS = 900


def measure(project, workers, polls, kills, lease):
    feeds = max(polls // _POLLS_PER_FEED, _HOSTS)
    with (
        Sites(_HOSTS, feeds) as sites,
        Trap() as trap,
        ModelServer() as model,
        Receivers() as receivers,
        Crew(project) as crew,
    ):
        polled = {"type": "feed", "every": "0.5s"}
        sources = {
            "feeds": polled | {"urls": sites.urls},
            "trap": polled | {"urls": [trap.url()], "timeout": "30m", "priority": "high"},
        }
        watch = {"source": list(sources), "condition": "Something is broken.", "existing": "judge"}
        project.configure(
            lease=lease,
            hosts={"*": {"concurrency": 4}},
            model=model.config(),
            sources=sources,
            watches={"news": watch | {"notify": list(receivers.destinations)}},
            destinations=receivers.destinations,
        )
        began = time.monotonic()
        for _ in range(workers):
            crew.start()
        crew.wait_until_ready()

        def reach(steps):
            eventually(lambda: sites.polls >= polls * steps / (kills + 2), _PATIENCE_SECONDS)
            print(f"{sites.polls:,} polls after {time.monotonic() - began:.0f} s", file=sys.stderr)

        reach(1)
        thawed = trap.freeze_past_lease(crew)
        (trap_id,) = project.column("SELECT id FROM polls WHERE source = 'trap'")
        is_refused = _comes_true(lambda: f"took over polls {trap_id}, so this one's write was refused" in thawed.log)
        for number in range(kills):
            reach(number + 2)
            crew.replace_one()
        reach(kills + 2)
        sites.stop_publishing()
        polls_per_second = sites.polls / (time.monotonic() - began)
        _comes_true(lambda: receivers.has_heard_of(sites.published) and _is_idle(project), _PATIENCE_SECONDS)
        exits = crew.stop()

        report = receivers.judge(sites.published, alerts_in_doubt(project))
        is_refused &= not any(Trap.GHOST.encode() in request.body for request in model.requests)
        is_sound = not any([report["lost"], report["repeated"], report["never_published"], *exits])
        return {
            "ok": is_sound and is_refused and bool(sites.published),
            "workers": workers,
            "kills": kills,
            "polls": sites.polls,
            **report,
            "thawed_write_refused": is_refused,
            "model_calls": len(model.requests),
            "unclean_exits": sum(map(bool, exits)),
            "polls_per_second": round(polls_per_second, 1),
            "seconds": round(time.monotonic() - began),
        }


def _comes_true(look, seconds=120):
    with suppress(AssertionError):
        return eventually(look, seconds)
    return False


def _is_idle(project):
    return not any(project.count(f"{queue} WHERE due_at IS NOT NULL") for queue in ("evaluations", "actions"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--polls", type=int, default=10_000)
    parser.add_argument("--workers", type=int, help="default: 8 on PostgreSQL and 4 on SQLite")
    parser.add_argument("--kills", type=int, default=6)
    parser.add_argument("--lease", default="60s")
    parser.add_argument("--scaling-only", action="store_true", help="leave out the run with kills")
    parser.add_argument("--addresses", type=int, help="for the scaling; default: half of --polls")
    parser.add_argument("--seconds", type=float, help="for each number of workers; default: 1 for each 500 --polls")
    arguments = parse_with_databases(parser)
    if arguments.workers is not None and arguments.workers < 2:
        parser.error("--workers must be 2 or more, so that one can take over from the frozen one")
    reports = {}
    for database in [] if arguments.scaling_only else arguments.database:
        with new_project(database) as project:
            workers = arguments.workers or _WORKERS[database]
            reports[database] = measure(project, workers, arguments.polls, arguments.kills, arguments.lease)
    if "postgresql" in arguments.database:
        addresses, seconds = arguments.addresses or arguments.polls // 2, arguments.seconds or arguments.polls / 500
        with new_project("postgresql") as project:
            scaling = measure_scaling(project, addresses, seconds)
        reports.setdefault("postgresql", {"ok": True})["scaling"] = scaling
    if arguments.json:
        print(json.dumps(reports))
    else:
        for database, report in reports.items():
            print(database, *(f"  {name.replace('_', ' ')}: {value}" for name, value in report.items()), sep="\n")
    sys.exit(not all(report["ok"] for report in reports.values()))


if __name__ == "__main__":
    main()
