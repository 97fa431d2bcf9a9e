"""The export and the dbt models, with dbt's tests as their checks.

They come from a kept summary of the manifest: importing dagster-dbt would add over a second to every polling run.
"""

import re
from collections.abc import Iterator

import dagster as dg

from vedette.analytics.dbt import Dbt
from vedette.analytics.marts import MartsBuild, build_marts
from vedette.analytics.table_names import tables_of
from vedette.assets.automatic import is_automatic
from vedette.assets.keys import Names
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.core.domain import Stage


def marts_asset(file: ConfigFile, names: Names) -> dg.AssetsDefinition:
    config, models = file.config, Dbt(file.state_folder, file.config.dbt).lineage().models
    unwatched = [names.stage(Stage.MIRROR, name) for name in config.sources if not config.watches_of(name)]
    export = dg.AssetSpec(
        names.export,
        deps=[*(names.stage(Stage.ALERTS, name) for name in config.watches), *unwatched],
        description="Polls, versions, verdicts, model calls and deliveries, copied to Parquet as they change.",
        group_name=names.group,
        kinds={"parquet", "duckdb"},
    )
    typed = {
        f"{table.schema}.{table.name}": names.stage(Stage.MIRROR if table.is_of_source else Stage.JUDGMENTS, table.name)
        for table in tables_of(config)
    }
    built = [
        dg.AssetSpec(
            names.model(model.name),
            deps=[
                *map(names.model, model.reads_models),
                *{typed.get(table, names.export) for table in model.reads_tables},
            ],
            description=model.description,
            group_name=names.group,
            kinds={"dbt", "duckdb"},
        )
        for model in models
    ]
    checks = {
        test: dg.AssetCheckSpec(re.sub(r"\W", "_", test, flags=re.ASCII), asset=spec.key, description=text)
        for model, spec in zip(models, built, strict=True)
        for test, text in model.tests.items()
    }

    @dg.multi_asset(name=names.of("marts"), specs=[export, *built], check_specs=list(checks.values()), can_subset=True)
    def build(context: dg.AssetExecutionContext) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        """All models are one file, so any selection builds them all. The sensor then reports those left out."""
        from vedette.assets.mart_contents import export_update, model_updates, news_among

        selected, selected_checks = context.selected_asset_keys, context.selected_asset_check_keys
        with open_current(file.path, context.run.run_id) as project:
            done = build_marts(project)
            # The user's models may have been edited since these definitions were loaded.
            present = {model.name for model in done.results.models} - done.results.errors.keys()
            wanted = [model.name for model in models if model.name in present and names.model(model.name) in selected]
            updates = [export_update(project, names), *model_updates(project, names, wanted)]
            updates = [each for each in updates if each.key in selected]
            if is_automatic(context, names.marts_job):
                updates = news_among(context.instance, project, updates)
        yield from (each.as_result() for each in updates)
        for test, check in checks.items():
            if check.key in selected_checks:
                failure = _failure(done, test)
                yield dg.AssetCheckResult(
                    passed=not failure, asset_key=check.asset_key, check_name=check.name, description=failure
                )
        left_out = {model.name for model in models if names.model(model.name) not in selected}
        if done.results.errors.keys() - left_out:
            raise dg.Failure("\n".join(done.errors))

    return build


def _failure(done: MartsBuild, test: str) -> str | None:
    if test in done.offenders:
        return f"It fails for {', '.join(done.offenders[test])}. `vedette status` says more."
    return done.results.tests.get(test, "It did not run. Reload the definitions.")
