"""What each mart holds. Every build writes them all anew, so only their rows can tell which have changed."""

import uuid
from collections.abc import Iterator, Sequence

import dagster as dg
import duckdb
import sqlalchemy as sa

from vedette.analytics.marts import last_build, marts_path
from vedette.assets.events import Update
from vedette.assets.keys import Names
from vedette.assets.versions import shown_versions
from vedette.core.text import digest
from vedette.db.project import Project
from vedette.db.tables import polls


def export_update(project: Project, names: Names) -> Update:
    marks = built.marks if (built := last_build(project)) else {}
    version = digest({table: mark for table, mark in marks.items() if table != "export"})  # that one is the time
    return Update(names.export, version[:16], {"path": str(marts_path(project))})


def model_updates(project: Project, names: Names, models: Sequence[str]) -> Iterator[Update]:
    with duckdb.connect(config={"autoinstall_known_extensions": False, "memory_limit": "1GB"}) as warehouse:
        warehouse.execute(f"ATTACH {duckdb.ConstantExpression(str(marts_path(project)))} AS marts (READ_ONLY)")
        warehouse.execute("USE marts; SET TimeZone = 'UTC'")
        for model in models:
            try:
                yield _update(names.model(model), warehouse.sql(f"FROM {_quoted(model)}"))
            except duckdb.Error:  # the user's model is ephemeral, or has an alias or a schema of its own
                yield Update(names.model(model), uuid.uuid4().hex[:16], {})


def news_among(instance: dg.DagsterInstance, project: Project, updates: Sequence[Update]) -> list[Update]:
    """Until a poll has succeeded, an empty mart is no result for anything downstream to start on."""
    shown = shown_versions(instance, [each.key for each in updates])
    with project.database.read() as connection:
        has_read = connection.scalar(sa.select(sa.exists().where(polls.c.last_success_at.is_not(None))))
    changed = (each for each in updates if each.version != shown.get(each.key))
    return [each for each in changed if has_read or each.key in shown or each.metadata.get("dagster/row_count") != 0]


def _update(key: dg.AssetKey, mart: duckdb.DuckDBPyRelation) -> Update:
    columns = dict(zip(mart.columns, map(str, mart.types), strict=True))
    # The last digits of a sum depend on the order in which its threads ended.
    values = (
        f"printf('%.11e', {_quoted(name)})" if kind == "DOUBLE" else _quoted(name) for name, kind in columns.items()
    )
    [(rows, total)] = mart.aggregate(f"count(*), sum(hash({', '.join(values)}))::VARCHAR").fetchall()
    metadata = {"dagster/row_count": rows, "dagster/column_schema": dg.TableSchema.from_name_type_dict(columns)}
    return Update(key, digest([list(columns.items()), rows, total])[:16], metadata)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
