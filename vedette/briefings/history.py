"""A watch's matches in a period, by one measure for all of it: the watch as it is worded now."""

import functools
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.briefings.periods import Period
from vedette.config.schema import Config
from vedette.config.watches import WatchConfig
from vedette.core.domain import GATE, MATCHING, Change, EvaluationStatus, Verdict
from vedette.db.erased import Erased, lacks_content
from vedette.db.items import CURRENT, StoredChange, changes_in, verdict_of, with_content, with_items
from vedette.db.tables import LIVE, Row, conditions, evaluations, imports, object_versions, objects, polls
from vedette.db.tables.columns import Query
from vedette.evaluators.rules.fields import list_names
from vedette.evaluators.rules.lists import UnreadableList
from vedette.evaluators.rules.reasons import reason_for
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.evaluators.rules.settled_cells import Settler
from vedette.mirror.dates import local_date
from vedette.mirror.versions import BASELINE

_versions = object_versions.c
_DECIDED = (*MATCHING, EvaluationStatus.FILTERED, EvaluationStatus.UNMATCHED, EvaluationStatus.UNSURE)


@dataclass(frozen=True)
class Found:
    evaluation_id: int | None  # None if only the rule, applied just now, says that it matches
    at: datetime
    stored: StoredChange
    verdict: Verdict | None  # None if it is not known whether it matches


def matches_in(connection: sa.Connection, config: Config, name: str, period: Period) -> Iterator[Found]:
    """Of the period and the one before, with the changes that nobody has judged.

    The rule costs nothing, so it stands in for a verdict where it can.
    """
    watch = config.watches[name]
    settler = Settler(connection, config, watch.source)
    rule = functools.cache(lambda: Rule(watch.where or "", config.lists))
    # Verdicts under this wording need no second look. But a list can change under a rule whose wording stays.
    standing = None if list_names(watch.where or "") else watch.condition_version
    imported = _imported_since(connection, period)
    query = with_content(_changes(config, name, period, standing, {source for source, _ in imported}))
    for rows in connection.execute(query.execution_options(yield_per=500)).partitions():
        for row, change in zip(rows, changes_in(connection, rows), strict=True):
            settled, stored = settler.settled(change, row.source), StoredChange(change, row.source, row.seen_at)
            own = local_date(config, row.source, settled.item) if row.is_from_before else None
            at: datetime = own or row.seen_at
            is_news = row.is_news or row.seen_at > imported.get((row.source, row.scope), row.seen_at)
            if not (is_news or own) or not period.before_since <= at < period.until:
                continue
            is_settled = row.lacks_content or (standing and row.condition_version == standing)
            try:
                matches = _matches(watch, row, None if is_settled else not watch.where or rule().holds(settled))
            except (RuleError, UnreadableList):
                matches = None
            if matches and row.status == EvaluationStatus.MATCHED:
                yield Found(row.id, at, stored, verdict_of(row))
            elif matches is not False:
                yield Found(None, at, stored, _by_rule(config, watch, settled) if matches else None)


def is_dated_back_to(connection: sa.Connection, config: Config, source: str, moment: datetime) -> bool:
    """Whether the source's objects reach back so far by their own dates."""
    if not config.sources[source].happened_at:
        return False
    dates = (
        local_date(config, source, item)
        for _, item in with_items(connection, CURRENT.where(objects.c.source == source))
    )
    return any(date and date < moment for date in dates)


def _imported_since(connection: sa.Connection, period: Period) -> dict[tuple[str, str], datetime]:
    """By source and scope. A baseline soon after an import is silent, but holds what has changed since its end."""
    firsts = sa.select(*polls.c["source", "scope"], sa.func.min(imports.c.first_at).label("first"))
    firsts = firsts.join_from(imports, polls).where(imports.c.last_at >= period.before_since - period.length)
    return {
        (row.source, row.scope): row.first for row in connection.execute(firsts.group_by(polls.c.source, polls.c.scope))
    }


def _matches(watch: WatchConfig, row: Row, passes: bool | None) -> bool | None:
    """`passes` is None if the rule was not applied again."""
    if passes is False or row.status == EvaluationStatus.REPEATED:
        return False
    if passes and not watch.condition:
        is_repeat_possible = watch.alert != "every_change" and row.change != "created"
        return None if is_repeat_possible and row.status != EvaluationStatus.MATCHED else True
    if row.status is None or (passes and row.status == EvaluationStatus.FILTERED):
        return None
    return bool(row.status == EvaluationStatus.MATCHED)


def _by_rule(config: Config, watch: WatchConfig, change: Change) -> Verdict:
    return Verdict(True, watch.urgency or "medium", reason_for(watch.where, config.lists, change), 1.0)


def _changes(config: Config, name: str, period: Period, standing: str | None, imported: Collection[str]) -> Query:
    """Each with its best verdict under the present condition: the live one, or else the latest of a backfill."""
    watch, live, any_one = config.watches[name], evaluations.alias("live"), evaluations.alias("any_one")

    def is_about(table: sa.FromClause) -> sa.ColumnElement[bool]:
        return (
            (table.c.object_id == _versions.object_id)
            & (table.c.version == _versions.version)
            & (table.c.watch == name)
        )

    alike = sa.select(conditions.c.condition_version).where(
        conditions.c.condition.is_not_distinct_from(watch.condition)
    )
    best = (
        sa.select(any_one.c.id)
        .where(is_about(any_one), any_one.c.status.in_(_DECIDED) | (any_one.c.stage == GATE))
        .where(any_one.c.condition_version.in_(alike) | (any_one.c.condition_version == watch.condition_version))
        .order_by(any_one.c.status == EvaluationStatus.FILTERED, any_one.c.backfill_id != LIVE, any_one.c.id.desc())
        .limit(1)
        .correlate(object_versions)
    )
    change, is_live = sa.func.coalesce(live.c.change, _versions.change), live.c.id.is_not(None)
    is_dated = objects.c.source.in_([source for source in watch.source if config.sources[source].happened_at])
    is_baseline = sa.func.coalesce(_versions.silent, "") == BASELINE
    is_news = _versions.silent.is_(None) | is_live
    is_from_before = is_dated & (change == "created") & (is_baseline | ~is_live)
    is_settled = (evaluations.c.condition_version == standing) & (evaluations.c.status != EvaluationStatus.MATCHED)
    return (
        sa.select(*evaluations.c["id", "status", "condition_version", "should_notify", "urgency", "reason"])
        .add_columns(*evaluations.c["confidence", "evidence", "extracted"], _versions.seen_at)
        .add_columns(*objects.c["source", "scope"], change.label("change"), is_news.label("is_news"))
        .add_columns(is_from_before.label("is_from_before"))
        .add_columns(lacks_content(_versions.object_id, _versions.version, change).label("lacks_content"))
        .select_from(object_versions.join(objects))
        .outerjoin(live, is_about(live) & (live.c.backfill_id == LIVE))
        .outerjoin(evaluations, evaluations.c.id == best.scalar_subquery())
        .where(objects.c.source.in_(watch.source), change.in_(watch.changes))
        .where(is_news | (is_baseline & (is_from_before | objects.c.source.in_(imported))))
        # What has its own date was seen no earlier than that day began anywhere, but perhaps much later.
        .where(_versions.seen_at >= period.before_since - timedelta(days=1))
        .where((_versions.seen_at < period.until) | is_from_before)
        .where(_versions.erased.is_distinct_from(Erased.FORGOTTEN), is_settled.is_not(True) if standing else sa.true())
    )
