"""`ask`."""

import logging
from collections.abc import Iterator

import click

from vedette.cli.context import Invocation, actor, finish, json_option, show
from vedette.core.text import one_line, plural
from vedette.questions.report import AnswerReport

log = logging.getLogger(__name__)


@click.command()
@click.argument("question", nargs=-1, required=True)
@json_option
@click.pass_obj
def ask(invocation: Invocation, question: tuple[str, ...], as_json: bool) -> None:
    """Have the model answer a question from the stored history, with the items, queries and cost behind it.

    It exits with 1 if the model fails, or if its answer is not backed by what the queries returned.
    """
    from vedette.operations import questions

    with invocation.look() as project:
        report = questions.ask(project, actor(), " ".join(question), log.info)
    show(as_json, report, *_lines(report))
    finish(report["outcome"] in ("answered", "no_answer"))


def _lines(report: AnswerReport) -> Iterator[str]:
    yield report["answer"] or report["reason"] or ""
    if report["unchecked_text"]:
        yield f"Unchecked, the model wrote: {one_line(report['unchecked_text'])}"
    yield from [""] * bool(report["citations"])
    for each in report["citations"]:
        yield f"[{each['mark']}] {each['label']} ({each['source']}:{each['id']}) {each['url']}".rstrip()
    for number, query in enumerate(report["queries"], 1):
        rows = "the first " * query["has_more"] + plural(len(query["rows"]), "row")
        # A count or a sum is itself the evidence.
        cells = ["NULL" if cell is None else cell for cell in query["rows"][0]] if len(query["rows"]) == 1 else []
        gave = f"It gave {rows}: {one_line(' | '.join(cells), 200)}" if cells else f"It gave {rows}."
        yield f"\nQuery {number}: {query['sql']}\n  {query['error'] or gave}"
    yield ""
    for source, since in report["watched_since"].items():
        reach = "begins on" if source.startswith("verdicts.") else "has been watched since"
        yield f"{source} {reach} {since.date()}." if since else f"Nothing of {source} is stored."
    cost = "cost unknown" if report["cost_usd"] is None else f"${report['cost_usd']:.4f}"
    yield f"{plural(report['calls'], 'new call')} to {report['model']}, {cost}."
