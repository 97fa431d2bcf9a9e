"""Runs the packaged dbt project with the user's own models. dbt has its own process, and writes only in the state."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from graphlib import TopologicalSorter
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from filelock import FileLock

from vedette.core.errors import VedetteError
from vedette.core.text import digest, one_line

_OWN_FOLDERS = ("models", "tests", "macros", "seeds")
_LINEAGE = "lineage.json"


@dataclass(frozen=True)
class Model:
    name: str
    description: str
    reads_models: list[str]
    reads_tables: list[str]  # of the export
    tests: dict[str, str]  # each with its description


@dataclass
class Results:
    models: list[Model]  # each after those that it reads
    errors: dict[str, str] = field(default_factory=dict)  # by model, or by folder if dbt could not read it
    tests: dict[str, str | None] = field(default_factory=dict)  # each test's failure, or None where it passed
    health_tests: dict[str, str] = field(default_factory=dict)  # each with its query of the names at fault


class _Unreadable(VedetteError):
    pass


class Dbt:
    def __init__(self, state_folder: Path, own_folder: Path | None = None) -> None:
        self.folder = state_folder / "dbt"
        self.folder.mkdir(parents=True, exist_ok=True)
        self.lock = FileLock(self.folder / "lock")
        # dbt's cache of the parsed project holds the database's name, so that never varies.
        self.draft = self.folder / "marts.duckdb"
        self._own = own_folder

    @property
    def edition(self) -> str:
        return digest({name: path.read_bytes().hex() for name, path in _files(self._own).items()})[:12]

    def models(self) -> list[Model]:
        """From a kept summary, since parsing takes seconds and every Dagster run loads the definitions."""
        edition = self.edition
        for kept in (_packaged_folder() / _LINEAGE, self.folder / _LINEAGE):
            if kept.exists() and (lineage := json.loads(kept.read_bytes()))["edition"] == edition:
                return [Model(**model) for model in lineage["models"]]
        with self.lock:
            self._run(["parse"], must_write="manifest.json")
            return self._keep_lineage(edition)

    def build(self, *, with_tests: bool) -> Results:
        """Builds the models in the draft database. A fault in the user's own models spares the others."""
        edition = self.edition
        command = ["build"] if with_tests else ["build", "--exclude-resource-types", "test", "unit_test"]
        unreadable = self._run(command, must_write="run_results.json")
        results = Results(self._keep_lineage(edition), {str(self._own): unreadable} if unreadable else {})
        nodes = self._artifact("manifest.json")["nodes"]
        for result in self._artifact("run_results.json")["results"]:
            node = nodes.get(result["unique_id"], {"name": result["unique_id"], "resource_type": "test", "tags": []})
            failure = None if result["status"] in ("pass", "success") else result["message"] or result["status"]
            if node["resource_type"] == "test":
                results.tests[node["name"]] = failure
                if "vedette_health" in node["tags"]:
                    results.health_tests[node["name"]] = result["compiled_code"]
            elif failure and node["original_file_path"].startswith("own"):
                results.errors[node["name"]] = one_line(failure, 500)
            elif failure and result["status"] != "skipped":
                raise VedetteError(f"dbt could not build {node['name']}: {failure}. See {self.folder}/dbt.log.")
        return results

    def _run(self, command: list[str], *, must_write: str) -> str | None:
        """Gives the reason if the user's own models had to be left out."""
        try:
            if self._own and not (self._own / "models").is_dir():
                raise _Unreadable("It has no folder `models`. Put your .sql files there, or correct `dbt:`.")
            self._invoke(command, self._own, must_write)
        except _Unreadable as error:
            if self._own is None:
                raise
            self._invoke(command, None, must_write)
            return one_line(str(error))
        return None

    def _invoke(self, command: list[str], own: Path | None, must_write: str) -> None:
        (self.folder / must_write).unlink(missing_ok=True)
        project = self.folder / "project"
        if project.exists():
            shutil.rmtree(project)
        for name, path in _files(own).items():
            (project / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, project / name)
        # A user's own dbt settings are for another project.
        environment = {name: value for name, value in os.environ.items() if not name.startswith("DBT_")}
        environment |= {"VEDETTE_MARTS": str(self.draft), "DO_NOT_TRACK": "1"}
        arguments = ["--project-dir", str(project), "--profiles-dir", str(project), "--log-level", "error"]
        arguments += ["--no-use-colors", "--no-send-anonymous-usage-stats"]
        arguments += ["--target-path", str(self.folder), "--log-path", str(self.folder), "--log-level-file", "info"]
        # Collecting garbage as often as usual takes a fifth of dbt's time.
        start = "import gc; gc.set_threshold(200_000); from dbt.cli.main import cli; cli()"
        finished = subprocess.run(
            [sys.executable, "-P", "-c", start, *command, *arguments],
            env=environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )
        if not (self.folder / must_write).exists():
            raise _Unreadable(f"dbt {command[0]} failed:\n{(finished.stdout + finished.stderr)[-1500:]}")

    def _keep_lineage(self, edition: str) -> list[Model]:
        models, part = _models(self._artifact("manifest.json")), self.folder / "lineage.part"
        part.write_text(json.dumps({"edition": edition, "models": list(map(asdict, models))}, indent=1) + "\n")
        part.replace(self.folder / _LINEAGE)
        return models

    def _artifact(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())


def write_packaged_lineage() -> None:
    """For `make lineage`. With this file, `up` need not wait for dbt unless the user has models too."""
    (_packaged_folder() / _LINEAGE).unlink(missing_ok=True)
    with TemporaryDirectory() as state:
        dbt = Dbt(Path(state))
        dbt.models()
        shutil.copyfile(dbt.folder / _LINEAGE, _packaged_folder() / _LINEAGE)


def _packaged_folder() -> Path:
    # Having no __init__.py, it cannot be imported. It is beside the evaluators in a wheel and in a checkout.
    return Path(str(files("vedette.evaluators"))).parent / "dbt"


def _files(own: Path | None) -> dict[str, Path]:
    """The project's files, by their place in it."""
    roots = {"": _packaged_folder()} | {f"own/{name}/": own / name for name in _OWN_FOLDERS if own}
    return {
        place + path.relative_to(root).as_posix(): path
        for place, root in roots.items()
        for path in root.rglob("[!.]*")
        if path.suffix in (".sql", ".yml", ".yaml", ".md", ".csv", ".py") and path.is_file()
    }


def _models(manifest: Any) -> list[Model]:
    sources = manifest["sources"]
    nodes = {key: node for key, node in sorted(manifest["nodes"].items()) if node["resource_type"] in ("model", "seed")}
    parents = {key: sorted(set(node["depends_on"].get("nodes", []))) for key, node in nodes.items()}
    tests: dict[str, dict[str, str]] = {key: {} for key in nodes}
    for _, test in sorted(manifest["nodes"].items()):
        if test["resource_type"] == "test":
            about = [key for key in (test.get("attached_node"), *test["depends_on"]["nodes"]) if key in nodes]
            if about:
                tests[about[0]][test["name"]] = test["description"]
    return [
        Model(
            nodes[key]["name"],
            nodes[key]["description"],
            [nodes[parent]["name"] for parent in parents[key] if parent in nodes],
            [sources[parent]["name"] for parent in parents[key] if parent in sources],
            tests[key],
        )
        for key in TopologicalSorter(parents).static_order()
        if key in nodes
    ]
