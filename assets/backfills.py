"""For each watch, an asset with a partition for each UTC day of stored history."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import Any, Final

import dagster as dg
from pydantic import Field

from vedette.assets.keys import DEFAULT_NAMES, Names
from vedette.assets.metadata import check_metadata
from vedette.assets.project import open_current
from vedette.assets.specs import owners
from vedette.backfills.first_day import first_day
from vedette.backfills.request import Request
from vedette.config.load import ConfigFile
from vedette.core.clock import system_clock
from vedette.core.domain import Stage
from vedette.core.errors import ConfigSuperseded, VedetteError
from vedette.core.text import plural
from vedette.db.database import Database, DatabaseUnavailable, database_url

_CHECK = "nothing_is_left_unjudged"
_PREVIEWED_DIFFERENCES = 25
_COLUMNS: Final = ("difference", "id", "version", "title", "reason", "before", "before_reason")


class BackfillConfig(dg.Config):
    where: str | None = Field(default=None, description="Try this in place of the watch's rule.")
    condition: str | None = Field(default=None, description="Try this in place of the watch's condition.")
    model: str | None = Field(default=None, description="Try this model, on the watch's server.")
    batch: bool = Field(default=False, description="Submit to the provider's Batch API. The sensor carries it on.")


def backfill_assets(file: ConfigFile, names: Names = DEFAULT_NAMES) -> list[dg.AssetsDefinition]:
    days = dg.DailyPartitionsDefinition(start_date=_first_day(file).isoformat(), end_offset=1)
    return [_asset(file, names, name, days) for name in file.config.watches]


def _first_day(file: ConfigFile) -> date:
    # Before the first poll there are no tables, and history starts today.
    with (
        suppress(DatabaseUnavailable),
        closing(Database(database_url(file))) as database,
        database.read() as connection,
    ):
        return first_day(connection, file, system_clock().date())
    return system_clock().date()


def _asset(file: ConfigFile, names: Names, watch: str, days: dg.DailyPartitionsDefinition) -> dg.AssetsDefinition:
    settings = file.config.watches[watch]
    # Downstream of the user's asset, its partitions would become those of every job that starts there.
    sources = [source for source in settings.source if not file.config.sources[source].asset]

    @dg.asset(
        key=names.backfill(watch),
        deps=[names.stage(Stage.MIRROR, source) for source in sources],
        description="Judges stored history and compares it with the live verdicts. It alerts nobody.",
        group_name=names.group,
        owners=owners(settings.owner),
        tags={"vedette/backfill": ""},
        partitions_def=days,
        backfill_policy=dg.BackfillPolicy.single_run(),
        check_specs=[dg.AssetCheckSpec(_CHECK, asset=names.backfill(watch))],
        output_required=False,
    )
    def backfill(
        context: dg.AssetExecutionContext, config: BackfillConfig
    ) -> Iterator[dg.MaterializeResult[None] | dg.AssetCheckResult]:
        if not (context.has_partition_key or context.has_partition_key_range):
            context.log.info("No days were chosen, so no history is judged.")
            yield _check(0, None)
            return
        first, last = map(date.fromisoformat, context.partition_key_range)
        request = Request(watch, first, last, config.condition, config.model, config.batch, where=config.where)
        while True:
            try:
                yield _judge(context, file.path, request)
                return
            except ConfigSuperseded:
                context.log.info("The config changed; going on with the new one.")
            except VedetteError as error:
                raise dg.Failure(str(error)) from None

    return backfill


def _judge(context: dg.AssetExecutionContext, config_path: Path, request: Request) -> dg.MaterializeResult[None]:
    from vedette.backfills.comparison import OUTCOMES, compare, quality
    from vedette.backfills.plan import plan, start
    from vedette.backfills.runner import run
    from vedette.backfills.summary import summarise

    with open_current(config_path, context.run.run_id) as project:
        planned = plan(project, request)
        if not planned.versions:
            return dg.MaterializeResult(metadata={"versions": 0}, check_results=[_check(0, None)])
        cost = "unknown" if planned.cost_usd is None else f"${planned.cost_usd:,.4f}"
        context.log.info(
            f"Versions: {len(planned.versions):,}. Calls to make: {planned.calls:,}. Estimated cost: {cost}."
        )
        backfill_id = start(project, planned)
        run(project, backfill_id, waits=not request.is_batch, report=context.log.info)
        summary = summarise(project, backfill_id)
        comparison = compare(project, backfill_id, limit=_PREVIEWED_DIFFERENCES)
        score = quality(project, backfill_id)
    # With a model that answers nothing there is no result to give.
    is_submitted = request.is_batch and summary["state"] == "unfinished"
    if summary["error"] and not is_submitted and not (summary["matched"] or summary["unmatched"]):
        left = f"{summary['unjudged']:,} of {summary['versions']:,} versions are unjudged"
        raise dg.Failure(f"Backfill {backfill_id}: {left}. {summary['error']} Launching it again resumes it.")
    metadata = {
        "backfill": backfill_id,
        "days": f"{request.first_day} to {request.last_day}",
        **_picked(summary, "state", "condition", "judge", "versions", "matched", "unjudged", "calls"),
        "cost_usd": summary["cost_usd"] and round(summary["cost_usd"], 6),
        **_picked(comparison, *OUTCOMES),
        **(_picked(score, "marked", "precision", "recall") if score else {}),
        "differences": dg.MetadataValue.table(
            [dg.TableRecord(_picked(each, *_COLUMNS)) for each in comparison["differences"]],
            dg.TableSchema([dg.TableColumn(column) for column in _COLUMNS]),
        ),
    }
    cause = summary["error"] or ("Their batch is at the provider." if is_submitted else "They wait for a budget.")
    return dg.MaterializeResult(metadata=metadata, check_results=[_check(summary["unjudged"], cause)])


def _picked(report: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    return {key: report[key] for key in keys}


def _check(unjudged: int, cause: str | None) -> dg.AssetCheckResult:
    messages = [f"{plural(unjudged, 'version')} unjudged. {cause}"] if unjudged else []
    metadata: dict[str, Any] = {"unjudged": unjudged, **check_metadata(messages)}
    return dg.AssetCheckResult(passed=not unjudged, check_name=_CHECK, metadata=metadata)
