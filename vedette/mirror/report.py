"""What the mirror has absorbed, so that nothing is ignored unseen."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import Absorbed, PollStatus, Stage
from vedette.core.problem import Problem
from vedette.core.text import one_line, plural
from vedette.db.project import Project
from vedette.db.tables import absorbed, polls
from vedette.evaluators.rules.fields import RuleFields
from vedette.mirror.absorbed import ANY

_MOST_NOTES = 10
_MOST_NAMES = 8
_OF_FIELDS = {
    Absorbed.SPELLING: "only the spelling of {} changed",
    Absorbed.TIMESTAMP: "{} moved, which is the export's own timestamp",
    Absorbed.NEW_FIELD: "the field {} is new",
    Absorbed.MISSING_FIELD: "the field {} went missing, and its last known value is kept",
    Absorbed.RETURNED_FIELD: "the field {} came back",
    Absorbed.RENAMED_FIELD: "the field {} got another name",
    Absorbed.SETTINGS: "{} reads differently after an edit or an upgrade",
    Absorbed.RENUMBERED: "{} moved with its id",
    Absorbed.NOISE: "a change of {} was ignored as noise",
}
_OF_OBJECTS = {
    Absorbed.SPELLING: "it was only written in another way",
    Absorbed.SETTINGS: "it was read again after an edit or an upgrade",
    Absorbed.RENUMBERED: "it got a new id or link",
    Absorbed.RETURNED: "it came back after a bad listing",
}


@dataclass(frozen=True)
class Note:
    kind: str
    field: str
    count: int
    last_at: datetime
    message: str


@dataclass
class Absorptions:
    count: int = 0  # of versions
    notes: list[Note] = field(default_factory=list)  # the latest first


def absorbed_by_source(connection: sa.Connection) -> dict[str, Absorptions]:
    """Any source can be looked up."""
    found: dict[str, Absorptions] = defaultdict(Absorptions)
    last_at, group = sa.func.max(absorbed.c.last_at).label("at"), (polls.c.source, absorbed.c.kind, absorbed.c.field)
    summed = sa.select(*group, sa.func.sum(absorbed.c.total).label("total"), last_at).join_from(absorbed, polls)
    for row in connection.execute(summed.group_by(*group).order_by(last_at.desc(), *group)):
        own, total = found[row.source], int(row.total)
        if row.kind == ANY:
            own.count = total
        elif len(own.notes) < _MOST_NOTES:
            message = f"{plural(total, 'time')}, {_said(Absorbed(row.kind), [row.field])}."
            own.notes.append(Note(row.kind, row.field, total, row.at, message))
    return found


def describe_absorbed(kinds: Mapping[str, str]) -> str:
    """For one version's kinds, by path."""
    paths: dict[tuple[Absorbed, bool], list[str]] = defaultdict(list)
    for path, kind in sorted(kinds.items()):
        paths[Absorbed(kind), bool(path)].append(path)
    return f"Absorbed: {'; '.join(_said(kind, names) for (kind, _), names in paths.items())}."


def missing_field_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    """A rule that reads a last known value would otherwise go blind without a word."""
    back = absorbed.alias("back")
    is_back = sa.exists().where(
        back.c.poll_id == absorbed.c.poll_id,
        back.c.field == absorbed.c.field,
        back.c.kind.in_([Absorbed.RETURNED_FIELD, Absorbed.RENAMED_FIELD]),
        back.c.last_at > absorbed.c.last_at,
    )
    missing = sa.select(polls.c.source, absorbed.c.field, sa.func.min(absorbed.c.last_at).label("since")).join_from(
        absorbed, polls
    )
    missing = missing.where(absorbed.c.kind == Absorbed.MISSING_FIELD, polls.c.status != PollStatus.PARKED, ~is_back)
    for row in connection.execute(missing.group_by(polls.c.source, absorbed.c.field)).all():
        source, path, since = row.source, row.field, row.since
        for name, watch in project.config.watches_of(source).items():
            if RuleFields(watch.where, watch.stop.when).names(path):
                message = (
                    f"{source} has lacked the field `{one_line(path, 60)}` since {stamp(since)}, so the rule sees only "
                    "its last known values. Bring the field back, or take it out of the rule."
                )
                yield Problem(Stage.RULES, name, "missing field", 1, message)


def _said(kind: Absorbed, paths: list[str]) -> str:
    if paths == [""]:
        return _OF_OBJECTS[kind]
    names = ", ".join(f"`{one_line(path, 60)}`" for path in paths[:_MOST_NAMES])
    return _OF_FIELDS[kind].format(names + f" and {len(paths) - _MOST_NAMES} more" * (len(paths) > _MOST_NAMES))
