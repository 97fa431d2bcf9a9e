"""What the commands that spend money share: asking first, and writing their results to a table."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

import click

from vedette.cli.context import print_json
from vedette.core.errors import UsageError
from vedette.formats.csv_rows import FILE_ENCODING, write_csv

yes_option = click.option(
    "--yes", "-y", is_flag=True, help="Go on without asking. Paid calls need it where there is no terminal."
)


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def agrees_to_pay(yes: bool, as_json: bool, estimate: Mapping[str, object]) -> bool:
    """After a no, or with nobody to ask, the JSON that is printed is the `estimate`."""
    if yes or (has_terminal() and click.confirm("Go on?", err=True)):
        return True
    if as_json:
        print_json({"ok": has_terminal(), **estimate})
    if not has_terminal():
        raise UsageError("Nothing was judged, because there is no terminal to ask on. Add --yes to go on.")
    return False


def csv_option(purpose: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def in_a_folder(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
        if path and not path.parent.is_dir():
            raise click.BadParameter(f"there is no folder {path.parent}.")
        return path

    file = click.Path(dir_okay=False, writable=True, path_type=Path)
    return click.option("--csv", "csv_path", type=file, callback=in_a_folder, help=purpose)


def write_table(path: Path, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    try:
        with path.open("w", encoding=FILE_ENCODING, newline="") as file:
            write_csv(file, columns, rows)
    except OSError as error:
        raise UsageError(
            f"Cannot write {path}: {error.strerror}. Give --csv another file; no answer is paid for twice."
        ) from None
