"""Builds and tests the models from the SQL that dbt compiled. Starting dbt takes far longer than running it."""

import duckdb

from vedette.analytics.lineage import Lineage, Results
from vedette.core.errors import VedetteError
from vedette.core.text import one_line, plural

_SKIPPED = "skipped"


def run_compiled(warehouse: duckdb.DuckDBPyConnection, lineage: Lineage, *, with_tests: bool) -> Results:
    """As with dbt, a model that fails takes only what reads it along."""
    results = Results(lineage.models)
    for model in lineage.models:
        creation = lineage.creations[model.name]
        if results.errors.keys() & creation.reads_models:
            results.errors[model.name] = _SKIPPED
            continue
        try:
            warehouse.execute(creation.sql)
        except duckdb.Error as error:
            if not creation.is_own:
                raise VedetteError(f"dbt could not build {model.name}: {one_line(str(error), 500)}") from error
            results.errors[model.name] = one_line(str(error), 500)
    for name, test in lineage.tests.items() if with_tests else ():
        results.tests[name] = _SKIPPED if results.errors.keys() & test.reads_models else _failure(warehouse, test.sql)
        if test.is_about_health:
            results.health_tests[name] = test.sql
    return results


def _failure(warehouse: duckdb.DuckDBPyConnection, query: str) -> str | None:
    try:
        [(count,)] = warehouse.execute(f"SELECT count(*) FROM (\n{query}\n)").fetchall()
    except duckdb.Error as error:
        return one_line(str(error), 500)
    return f"It found {plural(count, 'row')} at fault." if count else None
