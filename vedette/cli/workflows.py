"""`approvals`, `approve`, `reject`, `runs` and `notes`."""

from collections.abc import Callable

import click

from vedette.cli.context import Invocation, actor, json_option, show
from vedette.cli.text.reports import Wording
from vedette.cli.text.runs import approval_lines, run_line, run_lines
from vedette.core.domain import Decision, RunStatus
from vedette.operations.names import require_known

_by_option = click.option("--by", help="Who decides.  [default: your login name]")
_GOES_ON = "`vedette up` or the next `vedette run` goes on with the run."


@click.command()
@json_option
@click.pass_obj
def approvals(invocation: Invocation, as_json: bool) -> None:
    """Show the requests that wait for a decision, and what a yes would do."""
    from vedette.workflows.report import pending_approvals

    with invocation.look() as project:
        pending = pending_approvals(project)
    time = Wording(project.config.timezone).time
    show(
        as_json, pending, "\n\n".join("\n".join(approval_lines(each, time)) for each in pending) or "No request waits."
    )


def _deciding(name: str, decision: Decision, about: str) -> click.Command:
    @click.command(name, help=f"{about} The first decision stands. `approvals` shows each ID.")
    @click.argument("approval_id", metavar="ID")
    @click.option("--comment", default="", help="Why. Later steps can use it.")
    @click.option("--value", help="An edited value, in place of the proposed one.")
    @_by_option
    @json_option
    @click.pass_obj
    def command(
        invocation: Invocation, approval_id: str, comment: str, value: str | None, by: str | None, as_json: bool
    ) -> None:
        from vedette.operations.runs import decide

        with invocation.open() as project:
            decided = decide(project, actor(by), approval_id, decision, comment, value)
        show(as_json, decided, f"{decision.capitalize()} by {decided['decided_by']}. {_GOES_ON}")

    return command


approve = _deciding("approve", Decision.APPROVED, "Say yes to a workflow's request.")
reject = _deciding("reject", Decision.REJECTED, "Say no to a workflow's request.")


@click.group(invoke_without_command=True)
@click.option("--workflow", help="Only the runs of this workflow.")
@click.option(
    "--status", type=click.Choice([status.value for status in RunStatus]), help="Only the runs in this state."
)
@click.option("--limit", type=click.IntRange(min=1), help="The most to show.  [default: 50, or all with --json]")
@json_option
@click.pass_context
def runs(ctx: click.Context, workflow: str | None, status: str | None, limit: int | None, as_json: bool) -> None:
    """List the runs of workflows, newest first, or decide about one."""
    if ctx.invoked_subcommand:
        return
    from vedette.workflows.report import recent_runs

    with ctx.obj.look() as project:
        require_known("workflow", workflow, project.config.workflows)
        found = recent_runs(project, workflow, status, limit or (None if as_json else 50))
    time = Wording(project.config.timezone).time
    show(as_json, found, *[run_line(run, time) for run in found] or ["There is no such run yet."])


def _about_a_run(command: Callable[..., None]) -> Callable[..., None]:
    return click.argument("run_id", metavar="ID")(json_option(click.pass_obj(command)))


@runs.command("show")
@_about_a_run
def show_run(invocation: Invocation, run_id: str, as_json: bool) -> None:
    """Tell a run's steps."""
    from vedette.workflows.report import run_story

    with invocation.look() as project:
        story = run_story(project, run_id)
    show(as_json, story, *run_lines(story, Wording(project.config.timezone).time))


@runs.command("continue")
@_about_a_run
def go_on(invocation: Invocation, run_id: str, as_json: bool) -> None:
    """Let a quarantined or failed run go on from where it is, under the present definition."""
    from vedette.operations.runs import continue_run

    with invocation.open() as project:
        continue_run(project, actor(), run_id)
    show(as_json, {"id": run_id, "status": RunStatus.QUEUED}, f"Queued. {_GOES_ON}")


@runs.command()
@_about_a_run
def restart(invocation: Invocation, run_id: str, as_json: bool) -> None:
    """Start a quarantined or failed run again. What it did with the same input is not done again."""
    from vedette.operations.runs import continue_run

    with invocation.open() as project:
        continue_run(project, actor(), run_id, from_start=True)
    show(as_json, {"id": run_id, "status": RunStatus.QUEUED}, f"Queued. {_GOES_ON}")


@runs.command()
@_by_option
@_about_a_run
def cancel(invocation: Invocation, run_id: str, by: str | None, as_json: bool) -> None:
    """End a run for good. What it has done stays done."""
    from vedette.operations.runs import cancel_run

    with invocation.open() as project:
        cancel_run(project, actor(by), run_id)
    show(as_json, {"id": run_id, "status": RunStatus.CANCELLED}, "Cancelled.")


@click.command()
@click.argument("watch", required=False)
@click.option("--forget", metavar="NAME", help="Delete this note of the watch first.")
@json_option
@click.pass_obj
def notes(invocation: Invocation, watch: str | None, forget: str | None, as_json: bool) -> None:
    """Show what agents have noted for their later runs."""
    from vedette.operations.runs import forget_note
    from vedette.workflows.agent.report import notes_of

    if forget and not watch:
        raise click.UsageError("Name the watch whose note it is.")
    with invocation.open() if forget else invocation.look() as project:
        require_known("watch", watch, {**project.config.watches, **project.config.workflows})
        if watch and forget:
            forget_note(project, actor(), watch, forget)
        found = notes_of(project, watch)
    lines = [f"{note['watch'] or note['workflow']}  {note['name']}: {note['text']}" for note in found]
    show(as_json, found, *lines or ["There is no note."])
