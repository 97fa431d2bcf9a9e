"""The items of a trial, each with its label and every candidate's verdict. A candidate is a backfill."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from vedette.backfills.rows import of_backfill
from vedette.core.domain import MATCHING, UNDECIDED, EvaluationStatus
from vedette.db.tables import Row, evaluations, feedback, object_versions
from vedette.feedback.labels import STANDS

_MOST_UNJUDGED, _A_FEW = 0.05, 2  # a share, and a count for small sets
_NO_VERDICT = (*UNDECIDED, EvaluationStatus.SKIPPED)


@dataclass(frozen=True)
class Case:
    rows: tuple[Row, ...]  # its evaluation by each candidate
    label: bool | None
    is_recent: bool  # in the stretch of history that was judged whole, and so not picked for having a label

    @property
    def version(self) -> tuple[int, int]:
        """The object's id, and the number of its version."""
        return self.rows[0].object_id, self.rows[0].version

    @property
    def alerts(self) -> tuple[bool, ...]:
        """`unsure` alerts nobody."""
        return tuple(row.status in MATCHING for row in self.rows)

    @property
    def is_disputed(self) -> bool:
        return len(set(self.alerts)) > 1


@dataclass(frozen=True)
class Cases:
    judged: list[Case]  # by every candidate
    unjudged: int
    taught: int  # left out, because a candidate has them as examples

    @property
    def is_complete(self) -> bool:
        """A few items that a model will not answer must not hold up a result for ever."""
        return self.unjudged <= max(_MOST_UNJUDGED * len(self.judged), min(_A_FEW, len(self.judged) // 4))


def cases_of(connection: sa.Connection, candidates: Sequence[Row], without: Collection[int] = ()) -> Cases:
    """Newest first, and without those objects."""
    first, *others = (_verdicts(connection, candidate.id) for candidate in candidates)
    standing = feedback.select().where(STANDS, feedback.c.watch == candidates[0].watch)
    labels = {(label.object_id, label.version): label for label in connection.execute(standing)}
    examples = {
        text for each in candidates if each.brief for texts in each.brief["examples"].values() for text in texts
    }
    shared = [key for key in first if all(key in other for other in others)]
    latest = candidates[0].latest or len(shared)
    judged, unjudged, taught = [], 0, 0
    for place, key in enumerate(shared):
        rows, label = tuple(each[key] for each in (first, *others)), labels.get(key)
        if rows[0].object_id in without:
            continue
        if any(each.status in _NO_VERDICT for each in rows):
            unjudged += 1
        elif label and label.example in examples:
            taught += 1
        else:
            judged.append(Case(rows, label.should_notify if label else None, place < latest))
    return Cases(judged, unjudged, taught)


def _verdicts(connection: sa.Connection, backfill_id: int) -> dict[tuple[int, int], Row]:
    is_its = sa.and_(*(object_versions.c[name] == evaluations.c[name] for name in ("object_id", "version")))
    verdicts = sa.select(*evaluations.c["id", "object_id", "version", "status", "reason", "call_ids"])
    verdicts = verdicts.join(object_versions, is_its).where(
        of_backfill(backfill_id), object_versions.c.erased.is_(None)
    )
    rows = connection.execute(verdicts.order_by(object_versions.c.id.desc()))
    return {(row.object_id, row.version): row for row in rows}
