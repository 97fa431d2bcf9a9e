"""Builds the marts aside and swaps them in, so that an open reader never blocks a build."""

import json
import logging
import shutil
from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from vedette.analytics.dbt import Dbt
from vedette.analytics.lineage import Model, Results
from vedette.analytics.table_names import Table, mentions, tables_named, words_of
from vedette.core.domain import LIVE_RANKS, PollStatus
from vedette.core.errors import VedetteError
from vedette.db import activity
from vedette.db.project import Project
from vedette.db.tables import actions, evaluations, polls

if TYPE_CHECKING:
    from vedette.analytics.tables import Loaded

log = logging.getLogger(__name__)
# A source goes stale, and a backlog grows old, while nothing happens.
_LONGEST_AGE = timedelta(hours=1)
_BUILT = "built.json"
# As in dbt's profile.
_SETTINGS: Any = {"autoinstall_known_extensions": False, "memory_limit": "1GB", "python_enable_replacements": False}


@dataclass(frozen=True)
class Built:
    """What the marts on this machine were made from."""

    timestamp: float
    edition: str  # of the dbt project
    marks: dict[str, str]  # of the export's tables
    errors: list[str]

    @property
    def at(self) -> datetime:
        return datetime.fromtimestamp(self.timestamp, UTC)


@dataclass(frozen=True)
class MartsBuild:
    results: Results
    rows: dict[str, int]  # of the models that are tables
    offenders: dict[str, list[str]]  # by health test

    @property
    def errors(self) -> list[str]:
        return [f"dbt could not build {name}: {error}" for name, error in self.results.errors.items()]

    @property
    def faults(self) -> list[str]:
        """The health tests are left out: they are about sources and watches, whose trouble `status` reports."""
        tests = self.results.tests
        failed = [name for name, failure in tests.items() if failure and name not in self.results.health_tests]
        return self.errors + ([f"These dbt tests failed: {', '.join(failed)}."] if failed else [])


def marts_path(project: Project) -> Path:
    return _folder(project) / "marts.duckdb"


def scratch_folder(project: Project) -> Path:
    """For a query's temporary files, which a killed process leaves behind."""
    folder = _folder(project) / "scratch"
    folder.mkdir(exist_ok=True)
    return folder


def last_build(project: Project) -> Built | None:
    try:
        built = Built(**json.loads((_dbt(project).folder / _BUILT).read_bytes()))
    except FileNotFoundError:
        return None
    return built if marts_path(project).exists() else None


def marts_are_stale(project: Project) -> bool:
    """A quick look, for those that ask every few seconds."""
    built = last_build(project)
    if built is None:
        return True
    with project.database.read() as connection:
        if project.now() - built.at > _LONGEST_AGE and _time_tells(connection, project, built):
            return True
        return bool(activity.missing_from_marts(connection)) or built.edition != _dbt(project).edition


def _time_tells(connection: sa.Connection, project: Project, built: Built) -> bool:
    """Whether a build could differ with no new change. If not, an idle project stays idle."""
    is_late = (polls.c.due_at < project.now() - _LONGEST_AGE) | (polls.c.attempts > 0)
    signs = sa.or_(
        sa.exists().where(polls.c.status == PollStatus.ACTIVE, is_late | (polls.c.last_run_at > built.at)),
        # Not the rows of backfills, which a cancelled one leaves queued for good.
        sa.exists().where(evaluations.c.rank.in_(LIVE_RANKS), evaluations.c.due_at.is_not(None)),
        sa.exists().where(actions.c.due_at.is_not(None)),
    )
    expects_change = any(source.expect_change_within for source in project.config.sources.values())
    return expects_change or bool(connection.scalar(sa.select(signs)))


def build_marts(project: Project) -> MartsBuild:
    dbt = _dbt(project)
    with dbt.lock:
        with project.database.read() as connection:
            covered = activity.missing_from_marts(connection)
        build = _build(project, dbt, with_tests=True)
    with project.database.write() as connection:
        activity.mark_in_marts(connection, covered)
    return build


def refresh_for(project: Project, query: str) -> None:
    """Builds the marts if anything that the query reads has changed. The tests are left to the next full build."""
    dbt = _dbt(project)
    if _is_behind(project, dbt, query):
        with dbt.lock:
            if _is_behind(project, dbt, query):  # the build that held the lock may have done it
                _build(project, dbt, with_tests=False)


def drop_exports(project: Project) -> None:
    """Deletes this machine's export and marts. Call it after blanking or deleting content that must go at once."""
    dbt = _dbt(project)
    with dbt.lock:
        marts_path(project).unlink(missing_ok=True)
        for path in (_export_folder(project), scratch_folder(project), *dbt.folder.iterdir()):
            if path.is_dir():
                shutil.rmtree(path)
            elif str(path) != dbt.lock.lock_file:
                path.unlink(missing_ok=True)


def _folder(project: Project) -> Path:
    return project.marts_folder or project.file.state_folder


def _dbt(project: Project) -> Dbt:
    return Dbt(_folder(project), project.config.dbt)


def _export_folder(project: Project) -> Path:
    return _folder(project) / "export"


def _is_behind(project: Project, dbt: Dbt, query: str) -> bool:
    from vedette.analytics.export import TYPED, current_marks

    built = last_build(project)
    if built is None or built.edition != dbt.edition:
        return True
    marks = current_marks(project)
    read = _names_read(query, dbt.lineage().models) | ({TYPED} if mentions(dbt.own_text) else set())
    return any(built.marks.get(table) != marks[table] for table in read & marks.keys())


def _names_read(query: str, models: list[Model]) -> set[str]:
    """The query's words, and the names of all that the models among them are made from."""
    names = set(words_of(query.lower()))
    for model in reversed(models):
        if model.name.lower() in names:
            names.update(name.lower() for name in model.reads_models + model.reads_tables)
    return names


def _add_typed_tables(project: Project, dbt: Dbt) -> dict[Table, "Loaded"]:
    """Only those that the user's models name: the others would cost every build their time and their room."""
    import duckdb

    from vedette.analytics.tables import load_table

    text = dbt.own_text
    if not (named := tables_named(text, project.config)):
        return {}
    with duckdb.connect(dbt.draft, config=_SETTINGS) as warehouse:
        scratch, words = scratch_folder(project), words_of(text)
        return {table: load_table(warehouse, project, table, scratch, words=words) for table in named}


def _build(project: Project, dbt: Dbt, *, with_tests: bool) -> MartsBuild:
    # A pass that changed nothing need not import DuckDB.
    import duckdb

    from vedette.analytics.compiled import run_compiled
    from vedette.analytics.export import export
    from vedette.analytics.remedies import remedies

    log.info("Building the marts")
    now = project.now()
    try:
        lineage = dbt.lineage()
        dbt.clear_draft()
        marks = export(project, _export_folder(project), dbt.draft)
        typed = _add_typed_tables(project, dbt)
        results = None if lineage.creations else dbt.build(with_tests=with_tests)
        with duckdb.connect(dbt.draft, config=_SETTINGS) as warehouse:
            dbt_runs_in = duckdb.ConstantExpression(str(dbt.folder))
            warehouse.execute(f"SET TimeZone = 'UTC'; SET file_search_path = {dbt_runs_in}")
            results = results or run_compiled(warehouse, lineage, with_tests=with_tests)
            for model in (model for model in results.models if model.name in results.errors):
                error, read = results.errors[model.name], " ".join(model.reads_tables)
                results.errors[model.name] = " ".join([error, *remedies(error, read, project.config, typed)])
            warehouse.execute("CHECKPOINT")  # the log beside the file does not move with it
            sizes = "SELECT table_name, estimated_size FROM duckdb_tables() WHERE schema_name = 'main'"
            offenders = {
                test: [name for (name,) in warehouse.sql(query).order("name").limit(20).fetchall()]
                for test, query in results.health_tests.items()
                if results.tests[test]
            }
            build = MartsBuild(results, dict(warehouse.sql(sizes).fetchall()), offenders)
        dbt.draft.replace(marts_path(project))
        part = dbt.folder / "built.part"
        part.write_text(json.dumps(asdict(Built(now.timestamp(), lineage.edition, marks, build.errors))))
        part.replace(dbt.folder / _BUILT)
    except (duckdb.Error, OSError) as error:
        raise VedetteError(
            f"The marts could not be written: {error}. "
            f"Check the free disk space, or delete {_export_folder(project)} to export everything again."
        ) from error
    return build
