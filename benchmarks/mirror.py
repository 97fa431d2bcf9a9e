"""Syncs synthetic records twice, with 1% changed, beside dlt's scd2 merge. docs/benchmarks.md has the method."""

import argparse
import json
import os
import tempfile
from pathlib import Path

import peers
from fleet.projects import available_databases, new_project
from syncs import records
from timing import cost_of, progress, shown, spread

_SCRIPTS = Path(__file__).resolve().parent / "syncs"
_DLT = ("dlt[duckdb,parquet]==1.31.0", "duckdb==2.0.1", "pyarrow==27.0.0")
_DLT_SETTINGS = {"RUNTIME__DLTHUB_TELEMETRY": "false", "DLT_DATA_DIR": "dlt"}
_SYNCS = ("first_load", "resync")


def sync_twice(tool, files, count):
    """The figures of each sync, once its result has been checked."""
    with new_project(tool) as project:
        export = project.folder / files[0].name
        project.watch({"type": "files", "path": export.name}, where='item.status == "closed"')
        for file, changed in zip(files, (set(), records.changed_numbers(count)), strict=True):
            export.unlink(missing_ok=True)
            export.symlink_to(file)
            os.sync()  # or this sync would wait for the disk to take the last one's files
            if tool == "dlt":
                peer = peers.install(*_DLT)
                cost = cost_of(_SCRIPTS / "with_dlt.py", export, cwd=project.folder, peer=peer, env=_DLT_SETTINGS)
            else:
                root = {"PYTHONPATH": str(_SCRIPTS.parents[1])}
                cost = cost_of(_SCRIPTS / "with_vedette.py", cwd=project.folder, env=root)
            result = json.loads(cost.output)
            assert result["versions"] == count + len(changed), f"{tool} stored {result['versions']:,} versions"
            assert result["changed"] == sorted(map(records.id_of, changed)), f"{tool} found other changes"
            progress(f"{tool}: {count:,} records in {result['seconds']:.2f} s ({cost.cpu_seconds:.1f} CPU s)")
            yield {"seconds": result["seconds"], "process_seconds": cost.seconds, "peak_mb": cost.peak_mb}


def write_exports(folder, count, kind):
    files = [Path(folder, str(count), sync, f"tickets.{kind}") for sync in _SYNCS]
    for file, changed in zip(files, ((), records.changed_numbers(count)), strict=True):
        file.parent.mkdir(parents=True)
        records.write(file, count, changed)
    return files


def measure(cases, kind, repeats):
    """Each case is a tool and a number of records. They take turns, since a machine's speed drifts."""
    with tempfile.TemporaryDirectory(prefix="vedette-benchmark-") as folder:
        files = {count: write_exports(folder, count, kind) for count in {count for _, count in cases.values()}}
        rounds = [
            {name: list(sync_twice(tool, files[count], count)) for name, (tool, count) in cases.items()}
            for _ in range(repeats)
        ]
    return {
        name: {
            sync: {what: spread([each[name][index][what] for each in rounds]) for what in rounds[0][name][index]}
            for index, sync in enumerate(_SYNCS)
        }
        for name in cases
    }


def ratios(slower, faster, what="seconds"):
    return {f"{s}_ratio": round(slower[s][what]["median"] / faster[s][what]["median"], 2) for s in _SYNCS}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--records", type=int, default=100_000)
    parser.add_argument("--format", choices=["jsonl", "csv"], default="jsonl")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--growth", action="store_true", help="compare SQLite with itself at ten times the records")
    arguments = parser.parse_args()
    tools = ["sqlite"] if arguments.growth else ["dlt", *available_databases()]
    cases = {tool: (tool, arguments.records) for tool in tools}
    if arguments.growth:
        cases["sqlite, tenfold"] = ("sqlite", arguments.records * 10)
    figures = measure(cases, arguments.format, arguments.repeats)
    if arguments.growth:
        found = {"growth": ratios(figures["sqlite, tenfold"], figures["sqlite"])}
    else:
        found = ratios(figures["dlt"], figures["sqlite"])
        found["whole_process"] = ratios(figures["dlt"], figures["sqlite"], "process_seconds")
        found["postgresql"] = ratios(figures["dlt"], figures["postgresql"]) if "postgresql" in figures else None
    if arguments.json:
        print(json.dumps({"records": arguments.records, "format": arguments.format, **found, "tools": figures}))
        return
    for tool, syncs in figures.items():
        for sync, figure in syncs.items():
            print(f"{tool:<16} {sync:<11} {shown(figure['seconds'], ' s')}, at most {figure['peak_mb']['max']:.0f} MB")
    print("\n".join(f"{name}: {value}" for name, value in found.items()))


if __name__ == "__main__":
    main()
