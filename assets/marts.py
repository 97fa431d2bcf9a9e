"""The export and the dbt models, with dbt's tests as their checks.

They come from a kept summary of the manifest: importing dagster-dbt would add seconds to every polling run.
"""

import re
from collections.abc import Iterator

import dagster as dg

from vedette.analytics.dbt import Dbt
from vedette.analytics.marts import MartsBuild, build_marts, marts_path
from vedette.assets.keys import EXPORT_KEY, GROUP, model_key, stage_key
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.core.domain import Stage


def marts_asset(file: ConfigFile) -> dg.AssetsDefinition:
    models = Dbt(file.state_folder, file.config.dbt).lineage().models
    export = dg.AssetSpec(
        EXPORT_KEY,
        deps=[stage_key(Stage.ALERTS, name) for name in file.config.watches],
        description="Polls, versions, verdicts, model calls and deliveries, copied to Parquet as they change.",
        group_name=GROUP,
        kinds={"parquet", "duckdb"},
    )
    built = [
        dg.AssetSpec(
            model_key(model.name),
            deps=[*map(model_key, model.reads_models), *([EXPORT_KEY] if model.reads_tables else [])],
            description=model.description,
            group_name=GROUP,
            kinds={"dbt", "duckdb"},
            skippable=True,
        )
        for model in models
    ]
    checks = {
        test: dg.AssetCheckSpec(re.sub(r"\W", "_", test, flags=re.ASCII), asset=model_key(model.name), description=text)
        for model in models
        for test, text in model.tests.items()
    }

    @dg.multi_asset(name="vedette_marts", specs=[export, *built], check_specs=list(checks.values()))
    def build(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        with open_current(file.path, context.run.run_id) as project:
            done = build_marts(project)
            yield dg.MaterializeResult(asset_key=EXPORT_KEY, metadata={"path": str(marts_path(project))})
        # The user's models may have been edited since these definitions were loaded.
        present = {model.name for model in done.results.models} - done.results.errors.keys()
        for model in models:
            if model.name in present:
                rows = {"dagster/row_count": done.rows[model.name]} if model.name in done.rows else {}
                yield dg.MaterializeResult(asset_key=model_key(model.name), metadata=rows)
        for test, check in checks.items():
            failure = _failure(done, test)
            yield dg.AssetCheckResult(
                passed=not failure, asset_key=check.asset_key, check_name=check.name, description=failure
            )
        if done.errors:
            raise dg.Failure("\n".join(done.errors))

    return build


def _failure(done: MartsBuild, test: str) -> str | None:
    if test in done.offenders:
        return f"It fails for {', '.join(done.offenders[test])}. `vedette status` says more."
    return done.results.tests.get(test, "It did not run. Reload the definitions.")
