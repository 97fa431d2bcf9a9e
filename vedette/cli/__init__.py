"""The `vedette` command. Each command imports the engine when it runs, so that `--help` is quick."""

import atexit
import gc
import logging
from pathlib import Path
from typing import Any

import click

from vedette.cli import (
    backfills,
    decisions,
    feedback,
    forget,
    imports,
    inbox,
    mcp,
    noise,
    questions,
    reports,
    run,
    sending,
    setup,
    sql,
    tokens,
    trials,
    watches,
    workflows,
)
from vedette.cli.context import Invocation, StandardError, report_error
from vedette.core.errors import VedetteError

_OBJECTS_BETWEEN_COLLECTIONS = 200_000  # Python's 700 spends a tenth of a start or a large poll on finding no garbage


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except VedetteError as error:
            report_error(error)
            ctx.exit(error.exit_status)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--config",
    "-c",
    "config_path",
    type=click.Path(dir_okay=False, path_type=Path),
    default="vedette.yaml",
    envvar="VEDETTE_CONFIG",
    show_default=True,
    show_envvar=True,
    help="The project's config file.",
)
@click.version_option(package_name="vedette")
@click.pass_context
def main(ctx: click.Context, config_path: Path) -> None:
    """Watch pages, feeds, mail and your own systems, and get one alert for each change that matters.

    Exit status: 0 all is well, 1 some work failed or is stuck, 2 wrong usage or config.
    """
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)  # or the exit would walk every imported object once more
    ctx.ensure_object(Invocation).config_path = config_path
    log = logging.getLogger("vedette")
    log.handlers = [StandardError()]
    log.setLevel(logging.INFO)
    log.propagate = False


for _command in (
    setup.init,
    watches.preview,
    watches.add,
    watches.watches,
    watches.edit,
    watches.remove,
    sending.destinations,
    sending.briefings,
    setup.check,
    setup.schema,
    run.run,
    run.up,
    run.worker,
    run.celery_worker,
    reports.status,
    reports.alerts,
    reports.explain,
    reports.show_item,
    inbox.inbox,
    inbox.report,
    mcp.mcp,
    imports.import_snapshots,
    backfills.backfill,
    backfills.backfills,
    reports.brief,
    sql.sql,
    questions.ask,
    decisions.poll,
    decisions.retry,
    decisions.resolve,
    decisions.acknowledge,
    decisions.pause,
    decisions.resume,
    workflows.approvals,
    workflows.approve,
    workflows.reject,
    workflows.runs,
    workflows.notes,
    feedback.feedback,
    noise.noise,
    trials.compare,
    trials.improve,
    forget.forget,
    tokens.token,
):
    main.add_command(_command)
