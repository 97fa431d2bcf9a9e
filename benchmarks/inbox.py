"""Times the inbox's pages and `status` with a short history and with a long one.

The history is synthetic. docs/benchmarks.md has the figures and the method. The exit status is 1 if anything takes more
than twice as long with the long history.
"""

import argparse
import json
import statistics
import sys
import time
from contextlib import ExitStack

from fleet.projects import new_project, parse_with_databases

from tests.support import history
from tests.support.inbox import visiting
from tests.support.model_server import ModelServer
from tests.support.server import Server
from vedette.web.inbox.pages.watches import MOST_CHANGES

MOST_GROWTH = 2


def pages(size):
    """For each page: its path, a selector, and the texts that the selector must find."""

    def tickets(newest, step, count=25):
        return [f"Ticket {newest - step * n}" for n in range(count)]

    alerts, middle = "article h2", size // 2
    delivered = min(size // 10 + 1, MOST_CHANGES // 10)
    versions = [f"Version {size // 100 + 1 - n}, updated" for n in range(50)]
    return {
        "alerts": ("/", alerts, tickets(size, 10)),
        "alerts, halfway back": (f"/?before={middle}", alerts, tickets(middle - 10, 10)),
        "alerts, unread": ("/?unread=1", alerts, tickets(size, 10, 20)),
        "alerts, of a quiet watch": ("/?watch=quiet", ".empty h2", ["No alerts here"]),
        "alerts, search": (f"/?q=ticket+{size - 990}", alerts, [f"Ticket {size - 990}"]),
        "briefings": ("/briefings", ".rows li:first-child span", ["100 matches"]),
        "a briefing": (f"/briefings/{size}", ".rows a", tickets(size, 10, 100)[::-1]),
        "items": ("/items", ".rows .name", tickets(size, 1)),
        "items, an old id": ("/items?q=item+7", ".rows li:first-child .name", ["Ticket 7"]),
        "a long story": ("/items/1", "[id^=version] > h2", versions),
        "watches": ("/watches", "article h2", ["news", "quiet"]),
        "a trial's estimate": ("/watches/news?condition=Other&latest=50", "#estimate blockquote", ["Other"]),
        "decisions": ("/decisions", ".empty h2", ["Nothing waits for you"]),
        "operations": ("/operations", "#polls .name", ["things"]),
        "charts": ("/charts", ".funnel tr:last-child td:last-child", [f"{delivered:,}"]),
    }


def looks(project, inbox, size):
    """For each subject: what is timed, a reading of its result, and what that must be."""

    def counts(status):
        news = status["watches"]["news"]
        sent, runs = status["destinations"]["hook"]["done"], status["workflows"]["flow"]["done"]
        return [news["changes"], news["gate"]["skipped"], news["calls"], news["matched"], sent, runs]

    def page(path, selector, wanted):
        return lambda: inbox.open(path), lambda shown: shown.texts(selector), wanted

    wanted = [size, size // 5, size * 6 // 10 + 1, *[size // 10 + 1] * 3]
    status = (lambda: project.json("status", exits=0), counts, wanted)
    return {name: page(*each) for name, each in pages(size).items()} | {"status": status}


def filled(stack, database, size):
    print(f"Filling {database} with {size:,} evaluations", file=sys.stderr)
    project = stack.enter_context(new_project(database))
    with ModelServer() as model, Server(default_status=200) as receiver:
        history.begin(project, model, receiver)
    for first in range(0, size, 50_000):
        history.grow(project, max(first + 1, 2), min(first + 50_000, size))
    project.run()  # or its poll would be overdue, since the clock has moved
    if database == "postgresql":
        project.rows("ANALYZE")  # as autovacuum would have done by now
    return looks(project, stack.enter_context(visiting(project)), size)


def timed(name, look, read, wanted):
    wall, cpu = time.perf_counter(), time.process_time()
    result = look()
    taken = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    assert read(result) == wanted, f"{name} shows {read(result)}, not {wanted}"
    return taken


def measure(database, sizes, repeats):
    with ExitStack() as stack:
        projects = [filled(stack, database, size) for size in sizes]
        for name in projects[0]:
            # The sizes take turns, so that other load falls on both. The first round warms up.
            rounds = [[timed(name, *each[name]) for each in projects] for _ in range(repeats + 1)][1:]
            result = {"database": database, "subject": name}
            for clock in ("wall", "cpu"):
                short, long = (spread([taken[n][clock] for taken in rounds]) for n in (0, 1))
                result[clock] = {"short": short, "long": long, "growth": long["median_ms"] / short["median_ms"]}
            yield result


def spread(seconds):
    quartiles = (round(1000 * each, 1) for each in statistics.quantiles(seconds, n=4))
    return dict(zip(("q1_ms", "median_ms", "q3_ms"), quartiles, strict=True))


def line(result):
    def cells(times):
        both = ("{median_ms:6.1f} ({q1_ms:.0f}-{q3_ms:.0f})".format(**times[size]) for size in ("short", "long"))
        return f"{''.join(each.ljust(18) for each in both)}x{times['growth']:.2f}"

    return f"{result['database']:<11}{result['subject']:<26}wall {cells(result['wall'])}   CPU {cells(result['cpu'])}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs=2, default=[100_000, 1_000_000], metavar="EVALUATIONS")
    parser.add_argument("--repeats", type=int, default=15)
    arguments = parse_with_databases(parser)
    if any(size < 5000 or size % 1000 for size in arguments.sizes) or arguments.repeats < 2:
        parser.error("a size is a multiple of 1,000 from 5,000 up, and there are at least 2 repeats")
    results = [each for name in arguments.database for each in measure(name, arguments.sizes, arguments.repeats)]
    if arguments.json:
        print(json.dumps({"history": "synthetic", "sizes": arguments.sizes, "results": results}, indent=2))
    else:
        print("Synthetic history. Median ms (quartiles) at {:,} and {:,} evaluations".format(*arguments.sizes))
        print("\n".join(map(line, results)))
    return int(any(result["wall"]["growth"] > MOST_GROWTH for result in results))


if __name__ == "__main__":
    sys.exit(main())
