"""The floods that wait for a decision: what their changes have in common, samples, and the cost of judging them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.core.domain import SHORT_ID, Change, Stage
from vedette.core.problem import Problem
from vedette.core.text import one_line, plural
from vedette.db.items import changes_of
from vedette.db.project import Project
from vedette.db.tables import Row, evaluations, holds, polls
from vedette.db.turns import of_config
from vedette.evaluators.evaluations import IS_HELD
from vedette.evaluators.judge.estimates import Estimate
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.formats.diff import describe_changes, show_value
from vedette.formats.short_diff import first_lines

_LOOKED_AT, _PRICED, _SHOWN = 100, 10, 3
_SAMPLE_LINES = 4
_MOST_KEPT = 100
_WEIGHED_WITHIN = timedelta(minutes=15)  # or else its poll or its rules are stuck, and a person may as well decide


@dataclass(frozen=True)
class Sample:
    id: str
    label: str
    change: str
    diff: str

    def __str__(self) -> str:
        lines = ", ".join(f"`{one_line(line, 200)}`" for line in self.diff.splitlines())
        return f"{one_line(self.id, 40)} ({lines or self.change})"


@dataclass(frozen=True)
class Held:
    id: str
    source: str
    scope: str
    since: datetime
    changes: int
    known: int
    watches: dict[str, int]
    in_common: str
    samples: list[Sample]
    calls: int
    cost_usd: float | None  # None if a model's price is unknown

    @property
    def cost(self) -> str:
        if not self.calls:
            return "Judging them needs no paid call, and each match is an alert."
        price = "at an unknown price" if self.cost_usd is None else f"for about ${max(self.cost_usd, 0.01):,.2f}"
        return f"Judging them takes about {plural(self.calls, 'call')}, {price}."


_described: dict[object, Held] = {}


def is_waiting(now: datetime) -> sa.ColumnElement[bool]:
    is_ripe = holds.c.held_at.is_not(None) | (holds.c.opened_at < now - _WEIGHED_WITHIN)
    return is_ripe & sa.exists().where(evaluations.c.hold_id == holds.c.id, IS_HELD)


def held_floods(connection: sa.Connection, project: Project) -> list[Held]:
    waiting = sa.select(holds, polls.c.source, polls.c.scope).join(polls).where(is_waiting(project.now()))
    waiting = waiting.where(of_config(polls, project.config), sa.exists().where(_held_in(holds.c.id, project)))
    return [_describe(connection, project, hold) for hold in connection.execute(waiting.order_by(holds.c.id)).all()]


def hold_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    """Each watch that waits has the problem, and all share its id."""
    for held in held_floods(connection, project):
        samples = "; ".join(map(str, held.samples))
        message = (
            f"One poll of {f'{held.source} {held.scope}'.strip()} changed {held.changes:,} of {held.known:,} objects, "
            f"so those changes are held. {held.in_common} For example, {samples}. {held.cost} "
            f"Run `vedette resolve {held.id[:SHORT_ID]}` with `--judge` or `--skip`."
        )
        for watch, count in held.watches.items():
            yield Problem(Stage.JUDGMENTS, watch, "held", count, message, held.id)


def _held_in(hold_id: int | sa.Column[int], project: Project) -> sa.ColumnElement[bool]:
    return (evaluations.c.hold_id == hold_id) & IS_HELD & of_config(evaluations, project.config)


def _describe(connection: sa.Connection, project: Project, hold: Row) -> Held:
    own = _held_in(hold.id, project)
    by_watch = sa.select(evaluations.c.watch, sa.func.count()).where(own).group_by(evaluations.c.watch)
    watches = {row[0]: row[1] for row in connection.execute(by_watch.order_by(evaluations.c.watch))}
    key = (hold.key, project.file.digest, project.config.member, *watches.items())
    if (held := _described.get(key)) is None:  # health is asked for every few seconds, and a flood can be large
        if len(_described) >= _MOST_KEPT:
            _described.clear()
        held = _described[key] = _look_into(connection, project, hold, watches)
    return held


def _look_into(connection: sa.Connection, project: Project, hold: Row, watches: dict[str, int]) -> Held:
    own = _held_in(hold.id, project)
    looked_at = {name: _spread(connection, own & (evaluations.c.watch == name), watches[name]) for name in watches}
    changes = looked_at[max(watches, key=watches.__getitem__)] if watches else []
    costs = [_cost(connection, project, name, looked_at[name], count) for name, count in watches.items()]
    return Held(
        id=hold.key,
        source=hold.source,
        scope=hold.scope,
        since=hold.opened_at,
        changes=connection.execute(
            sa.select(sa.func.count(evaluations.c.object_id.distinct())).where(own)
        ).scalar_one(),
        known=hold.known,
        watches=watches,
        in_common=_in_common(changes),
        samples=[_sample(change) for change in changes[:: max(len(changes) // _SHOWN, 1)][:_SHOWN]],
        calls=sum(calls for calls, _ in costs),
        cost_usd=None if any(usd is None for _, usd in costs) else sum(usd or 0 for _, usd in costs),
    )


def _spread(connection: sa.Connection, which: sa.ColumnElement[bool], count: int) -> list[Change]:
    """Some changes from all over the listing."""
    place = sa.func.row_number().over(order_by=evaluations.c.id).label("place")
    numbered = sa.select(evaluations.c.id, place).where(which).subquery()
    spread = sa.select(numbered.c.id).where((numbered.c.place - 1) % max(count // _LOOKED_AT, 1) == 0)
    found = changes_of(connection, connection.scalars(spread.limit(2 * _LOOKED_AT)).all())
    return [found[each].change for each in sorted(found)]


def _in_common(changes: Sequence[Change]) -> str:
    fields: dict[str, Counter[tuple[str, str]]] = {}
    for change in changes:
        if change.kind != "updated" or change.previous is None:
            fields.setdefault("were deleted" if change.kind == "deleted" else "came back", Counter())["", ""] += 1
            continue
        old, new = (
            {**item.fields, "title": item.title, "body": item.body, "url": item.url}
            for item in (change.previous, change.item)
        )
        for name in sorted(old.keys() | new.keys()):
            if old.get(name) != new.get(name):
                step = (show_value(old.get(name)), show_value(new.get(name)))
                fields.setdefault(f"changed `{one_line(name, 60)}`", Counter())[step] += 1
    said = []
    for what, steps in sorted(fields.items(), key=lambda pair: -pair[1].total())[:_SHOWN]:
        before, after = ({one_line(step[side], 40) for step in steps} for side in (0, 1))
        is_alike = len({new for _, new in steps}) == 1 and after != {""} and before != after
        how = (f" from {min(before)}" * (len(before) == 1) + f" to {min(after)}") * is_alike
        said.append(f"{'all' if steps.total() == len(changes) else steps.total()} {what}{how}")
    return f"In a sample of {len(changes)}, {', '.join(said)}."


def _sample(change: Change) -> Sample:
    diff = describe_changes(change.previous, change.item) if change.kind == "updated" else ""
    return Sample(change.item.id, change.item.label, change.kind, "\n".join(first_lines(diff, _SAMPLE_LINES)))


def _cost(
    connection: sa.Connection, project: Project, watch: str, changes: Sequence[Change], count: int
) -> tuple[int, float | None]:
    config = project.config
    if not (changes and watch in config.watches and (brief := brief_of(config, watch)) and config.model_of(watch)):
        return 0, 0.0
    estimate = Estimate(connection, open_judge(config.model_of(watch), brief), brief)
    priced = changes[:: max(len(changes) // _PRICED, 1)]
    for change in priced:
        estimate.add(change)
    usd, scale = estimate.cost_usd(project.now(), is_batch=False), count / len(priced)
    return round(estimate.calls * scale), usd and usd * scale
