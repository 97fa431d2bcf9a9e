"""A version's content: its item and its raw form, which are one line of JSON in a block."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import orjson
import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.db.blocks import edit_lines, read_lines
from vedette.db.erased import Erased
from vedette.db.leases import Condition
from vedette.db.tables import object_versions

_AT_ONCE = 1000


class Content(NamedTuple):
    item: Item
    raw: Any = None


# The object's id, and the version's `block_id`, `line` and `erased`
Reference = tuple[str, Any, Any, str | None]


def line_of(item: Item, raw: Any) -> bytes:
    return orjson.dumps((item.title, item.body, item.url, item.fields, item.unhashed, raw))


def read_contents(connection: sa.Connection, references: Iterable[Reference]) -> list[Content]:
    """An erased one has only a title that says so. An object without a version has only its id."""
    wanted = list(references)
    lines = read_lines(connection, ((block, line) for _, block, line, _ in wanted if block))
    contents = []
    for external_id, block, line, erased in wanted:
        if text := lines.get((block, line)):
            contents.append(_parsed(external_id, text))
        else:  # with a block, it has expired since its row was read
            contents.append(Content(Item(external_id, Erased(erased or "expired").label if erased or block else "")))
    return contents


def edit_contents(connection: sa.Connection, which: Condition, edit: Callable[[Content], Content]) -> None:
    _edit(connection, which, lambda line: line_of(*edit(_parsed("", line))))


def erase_contents(connection: sa.Connection, which: Condition, why: Erased) -> None:
    _edit(connection, which, lambda _: b"")
    connection.execute(
        object_versions.update().where(which).values(block_id=None, line=None, has_raw=False, erased=why)
    )


def _edit(connection: sa.Connection, which: Condition, edit: Callable[[bytes], bytes]) -> None:
    versions = object_versions.c
    places = sa.select(versions.block_id, versions.line).where(which, versions.block_id.is_not(None))
    found = connection.execute(places.order_by(versions.block_id).execution_options(yield_per=_AT_ONCE))
    for rows in found.partitions():
        edit_lines(connection, [(row[0], row[1]) for row in rows], edit)


def _parsed(external_id: str, line: bytes) -> Content:
    *parts, raw = orjson.loads(line)
    return Content(Item(external_id, *parts), raw)
