"""`feedback --import`: many labels at once. A row that cannot be used stops no other."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from vedette.core.domain import EvaluationStatus
from vedette.core.errors import UsageError
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.db.tables import evaluations, feedback
from vedette.evaluators.evaluations import AWAITS_PERSON
from vedette.feedback.labels import STANDS
from vedette.feedback.table import LabelRow
from vedette.feedback.table_targets import objects_named, target_of
from vedette.feedback.targets import Target
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.operations.feedback import Labeller
from vedette.operations.unsure import settle
from vedette.sources.files.rows import BadRow

log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 200  # in one transaction, for which live work on SQLite waits
_PROGRESS_EVERY = 2000


@dataclass
class Imported:
    matches: int = 0
    others: int = 0
    unchanged: int = 0  # they had that label already
    blank: int = 0
    alerts: int = 0
    still_unsure: int = 0  # labelled as matches, and not sent
    refused: list[str] = field(default_factory=list)


def import_labels(project: Project, actor: Actor, rows: Sequence[LabelRow | BadRow], *, may_alert: bool) -> Imported:
    """A table is mostly about the past, so it makes an alert of an unsure change only if it `may_alert`."""
    require_admin(actor, "import a table of labels")
    result = Imported()
    wanted = list(_agreed(_targets(project, rows, result), result).items())
    for start in range(0, len(wanted), _ROWS_AT_ONCE):
        with project.write() as connection:
            labeller, before = Labeller(connection, project, actor), result.matches + result.others
            for target, row in wanted[start : start + _ROWS_AT_ONCE]:
                try:
                    _label(labeller, target, row, result, may_alert)
                except UsageError as error:
                    result.refused.append(f"{row.place}: {error}")
            labeller.finish(f"Imported {plural(result.matches + result.others - before, 'label')}.")
        if start and start % _PROGRESS_EVERY == 0:
            log.info("Imported %s of %s labels", f"{start:,}", f"{len(wanted):,}")
    return result


def _targets(project: Project, rows: Sequence[LabelRow | BadRow], result: Imported) -> dict[Target, list[LabelRow]]:
    found = defaultdict(list)
    with project.database.read() as connection:
        stored = objects_named(connection, project.config, [row for row in rows if isinstance(row, LabelRow)])
        for row in rows:
            if isinstance(row, BadRow):
                result.refused += [] if row.is_harmless else [f"{row.place}: {row.cause}"]
            elif row.is_match is None:
                result.blank += 1
            else:
                try:
                    found[target_of(connection, project, row, stored)].append(row)
                except UsageError as error:
                    result.refused.append(f"{row.place}: {error}")
    return found


def _agreed(found: dict[Target, list[LabelRow]], result: Imported) -> dict[Target, LabelRow]:
    agreed = {}
    for target, rows in found.items():
        if len({row.is_match for row in rows}) == 1:
            agreed[target] = rows[-1]
        else:
            places = " and ".join(row.place for row in rows)
            result.refused.append(f"{places}: they disagree about `{rows[0].id}`. Keep one of them.")
    return agreed


def _label(labeller: Labeller, target: Target, row: LabelRow, result: Imported, may_alert: bool) -> None:
    connection, is_match = labeller.connection, bool(row.is_match)
    standing = connection.execute(feedback.select().where(STANDS, target.rows_of(feedback))).first()
    if standing and standing.should_notify == is_match and row.note in ("", standing.note):
        result.unchanged += 1
    else:
        labeller.add(target, "match" if is_match else "no-match", row.note)
        result.matches += is_match
        result.others += not is_match
    if may_alert or not is_match:
        decided = settle(connection, labeller.project, labeller.actor, target, is_match)
        result.alerts += decided == EvaluationStatus.MATCHED
    else:
        waits = sa.exists().where(target.rows_of(evaluations), AWAITS_PERSON)
        result.still_unsure += bool(connection.scalar(sa.select(waits)))
