"""Runs the packaged dbt project with the user's own models. dbt has its own process, and writes only in the state."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cached_property
from importlib.resources import files
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from vedette.analytics.lineage import Lineage, Results, is_about_health, is_own, load_lineage, read_manifest
from vedette.analytics.table_names import mentions
from vedette.core.errors import VedetteError
from vedette.core.text import digest, one_line

if TYPE_CHECKING:
    from filelock import BaseFileLock

_OWN_FOLDERS = ("models", "tests", "macros", "seeds")
_LINEAGE = "lineage.json"


class _Unreadable(VedetteError):
    pass


class Dbt:
    def __init__(self, state_folder: Path, own_folder: Path | None = None) -> None:
        self.folder = state_folder / "dbt"
        self.folder.mkdir(parents=True, exist_ok=True)
        # dbt's cache of the parsed project holds the database's name, so that never varies.
        self.draft = self.folder / "marts.duckdb"
        self._own = own_folder

    @cached_property
    def lock(self) -> "BaseFileLock":
        from filelock import FileLock  # slow to import

        return FileLock(self.folder / "lock")

    @property
    def edition(self) -> str:
        contents = {name: path.read_bytes().hex() for name, path in _files(self._own).items()}
        return digest([contents, self._lacks_models()])[:12]

    @property
    def own_text(self) -> str:
        return "\n".join(_own_texts(self._own))

    def lineage(self) -> Lineage:
        """Kept for each edition, since dbt takes seconds to start, and every Dagster run loads the definitions."""
        edition = self.edition
        if kept := load_lineage(_packaged_folder() / _LINEAGE, edition) or self._kept(edition):
            return kept
        with self.lock:
            return self._kept(edition) or self._compile(edition)

    def build(self, *, with_tests: bool) -> Results:
        """Has dbt build the models in the draft database. A fault in the user's own models spares the others."""
        command = ["build"] if with_tests else ["build", "--exclude-resource-types", "test", "unit_test"]
        edition = self.edition
        unreadable = self._run(command, must_write="run_results.json")
        manifest = self._artifact("manifest.json")
        lineage = read_manifest(manifest, edition, keeps_sql=False)
        lineage.save(self.folder / _LINEAGE)
        results = Results(lineage.models, {str(self._own): unreadable} if unreadable else {})
        for result in self._artifact("run_results.json")["results"]:
            unit_test = {"name": result["unique_id"], "resource_type": "test", "tags": []}
            node = manifest["nodes"].get(result["unique_id"], unit_test)
            failure = None if result["status"] in ("pass", "success") else result["message"] or result["status"]
            if node["resource_type"] == "test":
                results.tests[node["name"]] = failure
                if is_about_health(node):
                    results.health_tests[node["name"]] = result["compiled_code"]
            elif failure and is_own(node):
                results.errors[node["name"]] = one_line(failure, 500)
            elif failure and result["status"] != "skipped":
                raise VedetteError(f"dbt could not build {node['name']}: {failure}. See {self.folder}/dbt.log.")
        return results

    def _kept(self, edition: str) -> Lineage | None:
        return load_lineage(self.folder / _LINEAGE, edition)

    def _compile(self, edition: str) -> Lineage:
        from vedette.analytics.templates import are_constant

        own_files = [path for name, path in _files(self._own).items() if name.startswith("own/")]
        # Other templates may query models that are not there yet.
        is_constant = are_constant(own_files)
        self.clear_draft()
        unreadable = self._run(["compile" if is_constant else "parse"], must_write="manifest.json")
        lineage = read_manifest(self._artifact("manifest.json"), edition, keeps_sql=is_constant and not unreadable)
        lineage.save(self.folder / _LINEAGE)
        return lineage

    def clear_draft(self) -> None:
        for leftover in self.folder.glob(f"{self.draft.name}*"):
            shutil.rmtree(leftover) if leftover.is_dir() else leftover.unlink()

    def _lacks_models(self) -> bool:
        return self._own is not None and not (self._own / "models").is_dir()

    def _run(self, command: list[str], *, must_write: str) -> str | None:
        """Gives the reason if the user's own models had to be left out."""
        try:
            if self._lacks_models():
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
        if sources := _typed_sources(own):
            (project / "models/typed_tables.yml").write_text(json.dumps({"sources": sources}))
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

    def _artifact(self, name: str) -> Any:
        return json.loads((self.folder / name).read_bytes())


def write_packaged_lineage() -> None:
    """For `make lineage`. With this file, dbt need not start unless the user has models too."""
    (_packaged_folder() / _LINEAGE).unlink(missing_ok=True)
    with TemporaryDirectory() as state:
        dbt = Dbt(Path(state))
        dbt.lineage()
        shutil.copyfile(dbt.folder / _LINEAGE, _packaged_folder() / _LINEAGE)


def _typed_sources(own: Path | None) -> list[dict[str, Any]]:
    """Declares the typed tables that the user's files name, but leaves a source that they declare to them."""
    texts = _own_texts(own)
    declared = "\n".join(text for text in texts if re.search(r"^sources\s*:", text, re.MULTILINE))
    return [
        {"name": schema, "tables": [{"name": table.name} for table in tables]}
        for schema, tables in groupby(mentions("\n".join(texts)), lambda table: table.schema)
        if not re.search(rf"name\s*:\s*\W?{schema}\b", declared)
    ]


def _own_texts(own: Path | None) -> list[str]:
    """Of the files that can name a table."""
    paths = [path for name, path in _files(own).items() if name.startswith("own/")] if own else []
    return [path.read_text("utf-8-sig", errors="replace") for path in paths if path.suffix not in (".md", ".csv")]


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
