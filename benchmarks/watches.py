"""The CPU time that many watches on a one-row CSV take under `vedette up`, beside `vedette run`, on SQLite."""

import argparse
import json
import sqlite3
from contextlib import closing, suppress

import psutil
from fleet.projects import new_project
from timing import cost_of

from tests.support.processes import started
from tests.support.server import Server, free_ports
from tests.support.workspace import TICKETS, eventually

_MATERIALISED = (
    "SELECT count(*) FROM asset_keys WHERE last_materialization LIKE '%ASSET_MATERIALIZATION\"%' AND asset_key LIKE ?"
)


def configure(project, receiver, watches):
    project.export(["1", "A row"])
    project.watch(TICKETS | {"every": "1h"}, receiver, existing="judge")
    watch = project.config["watches"]["news"]
    project.configure(watches={f"w{n}": watch | {"where": f'item.title != "{n}"'} for n in range(watches)})


def cpu_seconds(pid):
    """Of a process and all below it, ended or not."""
    total, root = 0, psutil.Process(pid)
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:4])
    return total


def under_up(watches):
    with new_project("sqlite") as project, Server(default_status=200) as receiver:
        configure(project, receiver, watches)

        def materialised(keys):
            with closing(sqlite3.connect(project.folder / ".vedette/dagster/history/runs/index.db")) as events:
                return events.execute(_MATERIALISED, [keys]).fetchone()[0]

        port, inbox_port = free_ports(2)
        with started(project, "up", "--port", port, "--inbox-port", inbox_port) as up:
            marks = [0, cpu_seconds(up.popen.pid)]
            for has_happened in (
                lambda: len(receiver.posted) == watches,
                lambda: materialised("%_alerts%") >= watches and materialised("%funnel%"),
            ):
                eventually(has_happened, 600)
                marks.append(cpu_seconds(up.popen.pid))
    return {"up_start": marks[1], "up_until_sent": marks[2] - marks[1], "up_until_shown": marks[3] - marks[1]}


def under_run(watches):
    with new_project("sqlite") as project, Server(default_status=200) as receiver:
        configure(project, receiver, watches)
        cost = cost_of("-m", "vedette", "run", cwd=project.folder)
        assert len(receiver.posted) == watches
    return {"run": cost.cpu_seconds}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--watches", type=int, default=200)
    arguments = parser.parse_args()
    seconds = {
        name: round(each, 1) for name, each in (under_run(arguments.watches) | under_up(arguments.watches)).items()
    }
    lines = (f"{name}: {each} CPU s" for name, each in seconds.items())
    print(json.dumps({"cpu_seconds": seconds}) if arguments.json else "\n".join(lines))


if __name__ == "__main__":
    main()
