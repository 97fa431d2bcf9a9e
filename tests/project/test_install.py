"""The wheel, away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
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
