"""Sets Vedette's own marts assets against dagster-dbt's, on the starter project: loading them, and one build."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import cost_of, shown, spread

LOAD = "from vedette.pipelines.definitions import defs; defs.get_repository_def().load_all_definitions()"
TRANSLATE = "import dagster_dbt; dagster_dbt.dbt_assets(manifest='manifest.json', name='marts')(lambda: None)"
BUILD = """
from pathlib import Path
from vedette.analytics.dbt import Dbt
from vedette.analytics.marts import build_marts
from vedette.config.load import load_config
from vedette.engine.startup import open_project
with open_project(load_config(Path("vedette.yaml"))) as project:
    assert not build_marts(project).faults
"""
# With no compiled SQL at hand, a build starts dbt, as dagster-dbt's always does.
WITHOUT_SQL = """
from dataclasses import replace
from vedette.analytics.dbt import Dbt
kept = Dbt.lineage
Dbt.lineage = lambda dbt: replace(kept(dbt), creations={})
"""


def main(repeats: int) -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        for command in ("init", "run"):
            cost_of("-m", "vedette", command, cwd=folder)
        cost_of("-c", WITHOUT_SQL + BUILD, cwd=folder)  # it leaves a manifest, and dbt's cache of the parsed project
        (folder / "manifest.json").write_bytes((folder / ".vedette/dbt/manifest.json").read_bytes())
        programs = {
            "Loading the definitions": LOAD,
            "The same with dagster-dbt's assets": f"{LOAD}; {TRANSLATE}",
            "A build from the compiled SQL": BUILD,
            "A build by dbt": WITHOUT_SQL + BUILD,
        }
        for what, program in programs.items():
            costs = [cost_of("-c", program, cwd=folder).cpu_seconds for _ in range(repeats)]
            print(f"{what}: {shown(spread(costs), ' CPU s')}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    main(**vars(parser.parse_args()))
