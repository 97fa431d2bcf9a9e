"""Looks for planted text in all that a project keeps."""

import os
from contextlib import closing, contextmanager
from pathlib import Path
from unittest import mock

import dagster as dg
import duckdb
import sqlalchemy as sa
import zstandard

from vedette.config.load import load_config
from vedette.db.database import Database, database_url
from vedette.db.packing import unpack
from vedette.engine.startup import open_project
from vedette.supervisor.services import dagster_environment, dagster_services


def kept_texts(project):
    """By place: each column of each table, Dagster's too, and each file of the state folder."""
    places = {}
    with closing(Database(database_url(load_config(project.path)))) as database, database.read() as connection:
        inspector = sa.inspect(connection)
        for schema in ["main"] if database.is_sqlite else ["vedette", "public"]:
            for table in inspector.get_table_names(schema):
                rows = connection.exec_driver_sql(f'SELECT * FROM {schema}."{table}"').mappings().all()
                blocks = {row["id"]: row["packed"] for row in rows if table == "blocks"}
                for row in rows:
                    for column, value in row.items():
                        text = _text(value, blocks.get(row.get("base_id")))
                        places.setdefault(f"{table}.{column}", []).append(text)
    for path in filter(Path.is_file, (project.folder / ".vedette").rglob("*")):
        places[str(path.relative_to(project.folder))] = [path.read_bytes().decode("latin-1"), *_decoded(path)]
    return {place: "\n".join(texts) for place, texts in places.items()}


def places_of(project, *texts):
    return {place for place, kept in kept_texts(project).items() if any(text in kept for text in texts)}


def _text(value, base):
    value = bytes(value) if isinstance(value, memoryview) else value
    is_packed = isinstance(value, bytes) and value.startswith(zstandard.FRAME_HEADER)
    return unpack(value, unpack(base) if base else b"").decode() if is_packed else str(value)


def _decoded(path):
    """These two formats compress their text."""
    if path.suffix == ".parquet":
        yield str(duckdb.sql(f"FROM '{path}'").fetchall())
    if path.suffix == ".duckdb":
        with duckdb.connect(path, read_only=True) as marts:
            for schema, table in marts.sql("SELECT schema_name, table_name FROM duckdb_tables()").fetchall():
                yield str(marts.sql(f"SELECT COLUMNS(*)::TEXT FROM {schema}.{table}").fetchall())


@contextmanager
def instance_of_up(project):
    """Dagster's storage, as `vedette up` sets it up."""
    with open_project(load_config(project.path), project.now) as opened:
        file = opened.file
    dagster_services(file, Path("unused"), "127.0.0.1", 0)
    with mock.patch.dict(os.environ, dagster_environment(file)), dg.DagsterInstance.get() as instance:
        yield instance
