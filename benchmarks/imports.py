"""Imports made-up snapshots at several sizes, or compares importing real page histories with polling them."""

import argparse
import json
import random
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

from fleet.projects import new_project
from noise import without_redirect
from timing import cost_of, progress

from tests.support.server import Reply, Server
from tests.support.snapshots import history

SOURCES = {
    "rest": {"type": "rest", "url": "http://127.0.0.1:9/never-asked", "records": "entries", "list_every": "1d"},
    "files": {"type": "files", "path": "now.json"},
}
_EDITED_IN_EACH = 0.01


def write_snapshots(project, snapshots, records):
    """Each day 1% of the records change, one comes and one goes. Gives the bytes, and the versions that this makes."""
    chance = random.Random(17)

    def record(number, day):
        words = " ".join(f"word{chance.randrange(5000)}" for _ in range(40))
        return {"id": f"E-{number}", "vendor": f"Vendor {number % 50}", "revised": day, "description": words}

    entries, size, edits = {number: record(number, 0) for number in range(records)}, 0, 0
    for day in range(snapshots):
        if day:
            del entries[day - 1]
            for number in chance.sample(sorted(entries), round(records * _EDITED_IN_EACH)):
                entries[number], edits = record(number, day), edits + 1
            entries[records + day - 1] = record(records + day - 1, day)
        name = f"old/{date(2020, 1, 1) + timedelta(days=day)}.json"
        size += project.write(name, json.dumps({"entries": list(entries.values())})).stat().st_size
    created, deleted = records + snapshots - 1, max(snapshots - 2, 0)  # a deletion takes two listings
    return size, created + edits + deleted


def measure(kind, database, snapshots, records):
    with new_project(database) as project:
        project.watch(SOURCES[kind])
        size, versions = write_snapshots(project, snapshots, records)
        cost = cost_of("-m", "vedette", "import", "things", "--folder", "old", "--json", cwd=project.folder)
        if (stored := project.count("object_versions")) != versions:
            sys.exit(f"{stored:,} versions were stored, and not {versions:,}.")
    progress(f"{kind}, {snapshots:,} snapshots: {cost.seconds:.1f} s")
    figures = {
        "seconds": cost.seconds,
        "cpu_seconds": cost.cpu_seconds,
        "peak_mb": cost.peak_mb,
        "input_mb": size / 1e6,
    }
    return {"source": kind, "snapshots": snapshots, "versions": versions} | {n: round(v, 1) for n, v in figures.items()}


def compare_pages(folder, histories):
    """All pages are polled together, at the times of the longest history, and imported with those times."""
    times = sorted(datetime.fromisoformat(step["seen_at"]) for step in max(histories.values(), key=len))
    with Server() as server, new_project("sqlite") as polled, new_project("sqlite") as imported:
        urls = [server.url(f"/{place}") for place in range(len(histories))]
        for project in (polled, imported):
            project.watch({"type": "page", "urls": urls})
        for number, time in enumerate(times):
            for place, steps in enumerate(histories.values()):
                document = without_redirect((folder / steps[min(number, len(steps) - 1)]["file"]).read_bytes())
                server.routes[f"/{place}"] = Reply(document, headers={"Content-Type": "text/html; charset=utf-8"})
                imported.write(f"old/{place}/{time:%Y-%m-%dT%H%M%S}Z.html", document)
            polled.set_time(time.isoformat())
            polled.sync(exits=None)
            progress(f"polled step {number + 1} of {len(times)}")
        unreadable = 0
        for place, url in enumerate(urls):
            old = str(imported.folder / "old" / str(place))
            unreadable += len(imported.json("import", "things", "--folder", old, "--url", url)["unreadable"])
        sides = [_by_page(project, times) for project in (polled, imported)]
        failed = sum(polled.column("SELECT failed FROM poll_days UNION ALL SELECT 1 FROM poll_runs WHERE error > ''"))
    return {
        "pages": len(urls),
        "polled_versions": sum(map(len, sides[0].values())),
        "imported_versions": sum(map(len, sides[1].values())),
        "failed_polls": failed,
        "unreadable_snapshots": unreadable,
        "pages_that_differ": [
            n for n, url in zip(histories, urls, strict=True) if sides[0].get(url) != sides[1].get(url)
        ],
    }


def _by_page(project, times):
    pages = {}
    for row, item in history(project):
        step = sum(time.replace(microsecond=0) <= row.seen_at for time in times)
        pages.setdefault(item.id, []).append((row.version, row.change, row.silent, step, item.content_hash))
    return pages


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=Path, help="the unpacked histories of noise.py, with their index.json")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only each Nth page")
    parser.add_argument("--snapshots", type=int, nargs="+", default=[250, 500, 1000])
    parser.add_argument("--records", type=int, default=1500)
    parser.add_argument("--sources", nargs="+", choices=SOURCES, default=list(SOURCES))
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    arguments = parser.parse_args()
    if arguments.pages:
        index = json.loads((arguments.pages / "index.json").read_text())
        found = compare_pages(arguments.pages, dict(list(index.items())[:: arguments.every]))
        print(json.dumps(found))
        sys.exit(bool(found["pages_that_differ"]))
    for kind in arguments.sources:
        for snapshots in arguments.snapshots:
            print(json.dumps(measure(kind, arguments.database, snapshots, arguments.records)), flush=True)


if __name__ == "__main__":
    main()
