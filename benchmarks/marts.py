"""Times the export, a build, the typed tables and a run with one change, on SQLite with a synthetic history."""

import argparse
import resource
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import cost_of, shown, spread

from vedette.analytics import dataframe
from vedette.analytics.export import current_marks, export
from vedette.analytics.marts import build_marts
from vedette.analytics.table_names import Table
from vedette.analytics.warehouse import open_warehouse
from vedette.config.load import load_config
from vedette.core.domain import Item
from vedette.db.contents import line_of
from vedette.db.packing import pack
from vedette.db.project import Project
from vedette.db.tables import blocks, evaluations
from vedette.engine.startup import open_project

# The history is of a source that is not polled, so that reading a large file does not hide the marts' share of a run.
CONFIG = "sources: {news: {type: files, path: news.csv, key: id}}\nwatches: {prices: {source: news}}\n"
TIME = "datetime('2027-01-01', n || ' seconds')"
PER_BLOCK = 500
ROWS = {
    "objects (id, source, scope, external_id, title, url, content_hash, recipe, version)": (
        "n, 'shop', '', n, 'Item ' || n, '', x'', x'', 1"
    ),
    "object_versions (object_id, version, change, block_id, line, has_raw, seen_at, poll_run_id)": (
        f"n, 1, 'created', n / {PER_BLOCK} + 1, n % {PER_BLOCK}, FALSE, strftime('%s', {TIME}) * 1000000, 1"
    ),
    "evaluations (watch, object_id, version, backfill_id, change, status, stage, reason, outages, rank, attempts, "
    "created_at, decided_at)": f"'prices', n, 1, 0, 'created', 'unmatched', 'judgments', 'Reason ' || n, 0, 1, 0, "
    f"{TIME}, {TIME}",
}


@contextmanager
def measured(what: str) -> Iterator[None]:
    def usage() -> tuple[float, int]:
        both = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
        return sum(each.ru_utime + each.ru_stime for each in both), max(each.ru_maxrss for each in both)

    before, _ = usage()
    yield
    after, peak = usage()
    print(f"{what}: {after - before:.1f} CPU s, largest process so far {peak // 1024} MB", flush=True)


def fill(project: Project, changes: int) -> None:
    numbers = f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {changes})"
    with project.write() as connection:
        for first in range(0, changes + 1, PER_BLOCK):
            some = range(first, first + PER_BLOCK)
            items = (Item("", f"Item {n}", fields={"price": n % 997, "stock": "yes"}) for n in some)
            connection.execute(blocks.insert().values(packed=pack(b"\n".join(line_of(item, None) for item in items))))
        for table, values in ROWS.items():
            connection.exec_driver_sql(f"{numbers} INSERT INTO {table} SELECT {values} FROM numbers")


def as_if_polled(project: Project) -> Project:
    config = project.config.model_copy(update={"sources": {"shop": project.config.sources["news"]}})
    return replace(project, file=replace(project.file, config=config))


def compare_runs(folder: Path, repeats: int) -> None:
    """Each run is a new process that finds one new row."""
    table, costs = folder / "news.csv", {"--no-marts": [], "": []}
    table.write_text("id,title\n")
    for repeat in range(repeats + 1):
        for option, each in costs.items():
            table.write_text(f"{table.read_text()}new{repeat}{option},A row\n")
            each.append(cost_of("-m", "vedette", "run", "--force", *option.split(), cwd=folder))
    newest = dataframe(f"from alerts where external_id = 'new{repeats}'", folder / "vedette.yaml", refresh=False)
    assert len(newest) == 1, "the marts are behind"
    for unit, label in (("seconds", "s"), ("cpu_seconds", "CPU s")):
        without, whole = (spread([getattr(cost, unit) for cost in each[1:]]) for each in costs.values())
        times = f"{whole['median'] / without['median']:.2f} times"
        print(f"Run with one change: {shown(whole, f' {label}')}, with --no-marts {shown(without)}, {times}")


def main(changes: int, repeats: int) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "vedette.yaml").write_text(CONFIG)
        with open_project(load_config(folder / "vedette.yaml")) as project:
            fill(project, changes)
            exported = project.file.state_folder / "export"
            with measured("First export"):
                export(project, exported, folder / "first.duckdb")
            with measured("Looking for changes"):
                current_marks(project)
            with project.write() as connection:
                connection.execute(evaluations.update().where(evaluations.c.id > changes - 1000).values(reason="New"))
            with measured("Export after 1,000 updates"):
                export(project, exported, folder / "second.duckdb")
            with measured("Whole build, with dbt"):
                build_marts(project)
            for table in (Table("mirror", "shop"), Table("history", "shop"), Table("verdicts", "prices")):
                with measured(f"The typed table {table}"), open_warehouse(as_if_polled(project), [table]) as warehouse:
                    assert warehouse.tables[table].rows == changes
        compare_runs(folder, repeats)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("changes", type=int, help="how many the history holds")
    parser.add_argument("--repeats", type=int, default=5)
    main(**vars(parser.parse_args()))
