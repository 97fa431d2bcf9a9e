"""The wheel, away from the checkout."""

import csv
import json
import os
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import duckdb
import pytest

from tests.support.needs import CHECKOUT

MAPPED = {"vedette": "vedette", **{name: f"vedette/{name}" for name in ("assets", "evaluators", "pipelines", "dbt")}}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in MAPPED:
        shutil.copytree(CHECKOUT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as archive:
        yield archive


def test_the_wheel_holds_the_whole_tree_under_one_name(wheel):
    tree = {
        f"{target}/{path.relative_to(CHECKOUT / folder)}"
        for folder, target in MAPPED.items()
        for path in (CHECKOUT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {name for name in wheel.namelist() if ".dist-info/" not in name} == tree


def test_the_wheel_runs_the_starter_with_its_marts(wheel, tmp_path):
    wheel.extractall(installed := tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(installed), "VEDETTE_LOCAL_MODEL": "not needed"}

    def python(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
        )

    assert Path(python("-c", "import vedette.evaluators as e; print(e.__file__)").stdout).is_relative_to(installed)
    python("-m", "vedette", "init")
    output = python("-m", "vedette", "run").stdout
    with duckdb.connect(tmp_path / ".vedette/marts.duckdb", read_only=True) as marts:
        assert marts.sql("SELECT delivered FROM funnel WHERE watch = 'large_refunds'").fetchall() == [(1,)], output


@pytest.fixture
def example(wheel, tmp_path):
    """Runs a command in a copy of the `dg` project, with the wheel in place of the checkout."""
    wheel.extractall(tmp_path / "site")
    ignored = shutil.ignore_patterns(".*", "*.duckdb", "target", "__pycache__")
    folder = shutil.copytree(CHECKOUT / "examples/dagster_project", tmp_path / "project", ignore=ignored)
    environment = os.environ | {
        "PYTHONPATH": os.pathsep.join(map(str, [tmp_path / "site", folder / "src", CHECKOUT])),
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "DAGSTER_IS_DEV_CLI": "1",
        "DAGSTER_DISABLE_TELEMETRY": "1",
        "DAGSTER_DG_UPDATE_CHECK_ENABLED": "0",
    }

    def run(*command, exits=0):
        finished = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        assert finished.returncode == exits, (finished.stdout + finished.stderr)[-4000:]
        return finished.stdout + finished.stderr * bool(exits)

    return folder, run


def test_the_dg_project_sees_every_match_of_3000_rows_and_is_left_alone_by_a_quiet_poll(example, tmp_path):
    folder, run = example
    ran = json.loads(run("python", "-m", "tests.project.example_run").splitlines()[-1])
    assert Path(ran["module"]).is_relative_to(tmp_path / "site")
    assert (ran["first"], ran["second"]) == (["support/outage_report", "support/outages_by_product"], [])
    with closing(sqlite3.connect(folder / ".vedette/vedette.db")) as state:
        assert state.execute("SELECT checked, changed FROM poll_runs ORDER BY id").fetchall()[1:] == [(3000, 0)]

    with duckdb.connect(folder / "warehouse.duckdb", read_only=True) as warehouse:
        tickets = warehouse.sql("SELECT id, plan, title FROM tickets").fetchall()
    outages = [number for number, plan, title in tickets if plan == "enterprise" and "is down" in title]
    assert (len(tickets), len(outages)) == (3000, 143)
    with (folder / "outages.csv").open() as report:
        assert sorted(int(row["id"]) for row in csv.DictReader(report) if row["customer"]) == sorted(outages)
    with duckdb.connect(folder / "reports.duckdb", read_only=True) as reports:
        assert reports.sql("SELECT sum(outages) FROM outages_by_product").fetchall() == [(len(outages),)]


@pytest.mark.thorough
def test_dg_lists_and_scaffolds_the_component_and_names_an_unknown_asset(example):
    folder, run = example
    assert "vedette.pipelines.VedetteComponent" in run("dg", "list", "components", "--json")
    options = ["--config", "sales/vedette.yaml", "--key-prefix", "sales"]
    run("dg", "scaffold", "defs", "vedette.pipelines.VedetteComponent", "sales", *options)
    listed = run("dg", "list", "defs", "--json")
    assert all(f'"{prefix}/tickets_mirror"' in listed for prefix in ("sales", "vedette"))

    config = folder / "vedette.yaml"
    config.write_text(config.read_text().replace("[support, tickets]", "[support, ticket]"))
    assert "no asset `support/ticket`. Did you mean `support/tickets`?" in run("dg", "check", "defs", exits=1)
