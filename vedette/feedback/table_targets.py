"""Finds the version that a row of labels means. Only an id will do, since nobody is there to confirm a guess."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.config.values import suggest
from vedette.core.errors import UsageError
from vedette.core.text import one_line
from vedette.db.items import first_version
from vedette.db.project import Project
from vedette.db.tables import Row, objects
from vedette.feedback.table import LabelRow
from vedette.feedback.targets import Target, newest_seen

_AT_A_TIME = 2000


def objects_named(connection: sa.Connection, config: Config, rows: Sequence[LabelRow]) -> dict[str, list[Row]]:
    """By their ids without leading zeros, which a spreadsheet drops."""
    sources = {source for row in rows if row.watch in config.watches for source in config.watches[row.watch].source}
    names = sorted({each.lstrip("0") for row in rows for each in _spellings(row)})
    bare = sa.func.ltrim(objects.c.external_id, "0")
    stored = sa.select(bare.label("bare"), *objects.c["id", "source", "external_id", "version"])
    found = defaultdict(list)
    for start in range(0, len(names), _AT_A_TIME):
        named = stored.where(objects.c.source.in_(sources), bare.in_(names[start : start + _AT_A_TIME]))
        for each in connection.execute(named):
            found[each.bare].append(each)
    return dict(found)


def target_of(connection: sa.Connection, project: Project, row: LabelRow, stored: dict[str, list[Row]]) -> Target:
    watches, named = project.config.watches, f"`{one_line(row.id, 100)}`"
    if row.watch not in watches:
        raise UsageError(f"there is no watch `{one_line(row.watch, 100)}`. {suggest(row.watch[:100], list(watches))}")
    sources = [name for name in watches[row.watch].source if row.source in ("", name)]
    if not sources:
        raise UsageError(f"`{row.watch}` does not read the source `{one_line(row.source, 100)}`. Correct `source`.")
    near = [each for text in _spellings(row) for each in stored.get(text.lstrip("0"), []) if each.source in sources]
    found = [each for each in near if each.external_id in _spellings(row)]
    found = found or [each for each in near if row.id.isdecimal() and each.external_id.endswith(row.id)]
    if not found:
        raise UsageError(
            f"`{row.watch}` has no stored item {named}. Check the id, or let `vedette run` fetch it first."
        )
    if len(found) > 1:
        remedy = "Add a column `source`." if len({each.source for each in found}) > 1 else "Label it in the inbox."
        raise UsageError(f"{named} fits {len(found)} items. {remedy}")
    if row.version is None:
        return Target(row.watch, found[0].id, newest_seen(connection, project, row.watch, found[0].id))
    if not first_version(connection, found[0].id) <= row.version <= found[0].version:
        raise UsageError(f"{named} has no version {row.version}. `vedette explain` lists them.")
    return Target(row.watch, found[0].id, row.version)


def _spellings(row: LabelRow) -> set[str]:
    """An apostrophe keeps a spreadsheet from reading a cell as a formula, in the tables that Vedette writes too."""
    return {row.id, row.id.removeprefix("'")}
