"""`sql`."""

import io
import json
import math
import sys
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import chain, islice
from typing import Any

import click

from vedette.cli.context import Invocation, json_option
from vedette.core.clock import stamp
from vedette.core.errors import UsageError
from vedette.core.text import clean_text, one_line, plural

Rows = Iterable[Sequence[Any]]
_MOST_TABLE_ROWS = 1000
_WIDEST_CELL = 80


@click.command()
@click.argument("query")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, in which no text becomes a formula.")
@click.option("--excel", is_flag=True, help="Print CSV with the byte-order mark that Excel needs.")
@json_option
@click.option("--no-refresh", is_flag=True, help="Read the marts as they are, even if they are behind.")
@click.pass_obj
def sql(invocation: Invocation, query: str, as_csv: bool, excel: bool, as_json: bool, no_refresh: bool) -> None:
    """Query mirror.SOURCE, history.SOURCE, verdicts.WATCH and the marts, which are brought up to date first.

    QUERY is one SELECT in DuckDB's SQL, or - to read it from standard input. Start with "show tables".
    """
    from vedette.analytics.query import select

    if as_json and (as_csv or excel):
        raise UsageError("Choose CSV or JSON, not both.")
    query = sys.stdin.read() if query == "-" else query
    with invocation.look() as project, select(project, query, refresh=not no_refresh) as result:
        columns = _distinct([column[0] for column in result.description])
        rows = chain.from_iterable(iter(lambda: result.fetchmany(1000), []))
        if as_csv or excel:
            _print_csv(columns, rows, excel)
        elif as_json:
            _print_json(columns, rows)
        else:
            click.echo("\n".join(_table(columns, rows)))


def _distinct(names: list[str]) -> list[str]:
    distinct: list[str] = []
    for name in names:
        while name in distinct:
            name += "_"
        distinct.append(name)
    return distinct


def _plain(value: Any) -> Any:
    """As JSON data."""
    match value:
        case None | int() | str():
            return value
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case datetime():
            return stamp(value) if value.tzinfo else value.isoformat()
        case list() | tuple():
            return [_plain(each) for each in value]
        case dict():
            return {str(key): _plain(each) for key, each in value.items()}
    return str(value)


def _flat(value: Any) -> Any:
    plain = _plain(value)
    return json.dumps(plain, ensure_ascii=False) if isinstance(plain, list | dict) else plain


def _print_csv(columns: list[str], rows: Rows, excel: bool) -> None:
    from vedette.formats.csv_rows import FILE_ENCODING, write_csv

    output = io.TextIOWrapper(sys.stdout.buffer, FILE_ENCODING if excel else "utf-8", newline="")
    try:
        write_csv(output, columns, (map(_flat, row) for row in rows))
    finally:
        output.detach()


def _print_json(columns: list[str], rows: Rows) -> None:
    opening = "["
    for row in rows:
        record = json.dumps(dict(zip(columns, map(_plain, row), strict=True)), ensure_ascii=False)
        sys.stdout.buffer.write(f"{opening}\n  {record}".encode())
        opening = ","
    sys.stdout.buffer.write(b"[]\n" if opening == "[" else b"\n]\n")


def _table(columns: list[str], rows: Rows) -> Iterator[str]:
    fetched = [list(map(_flat, row)) for row in islice(rows, _MOST_TABLE_ROWS + 1)]
    shown = fetched[:_MOST_TABLE_ROWS]
    is_number = [any(type(row[place]) in (int, float) for row in shown) for place in range(len(columns))]
    lines = [list(map(_cell, row)) for row in (columns, *shown)]
    widths = [max(map(_width, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        padded = (
            " " * (width - _width(cell)) + cell if to_right else cell + " " * (width - _width(cell))
            for cell, width, to_right in zip(line, widths, is_number, strict=True)
        )
        yield "  ".join(padded).rstrip()
    is_cut = len(fetched) > len(shown)
    yield f"The first {plural(len(shown), 'row')}. --csv and --json print all." if is_cut else plural(len(shown), "row")


def _cell(value: Any) -> str:
    text = "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)
    return one_line(clean_text(text), _WIDEST_CELL)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text if not unicodedata.combining(c))
