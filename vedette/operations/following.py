"""For a program that follows watches: their alerts, doubts and troubles, and its feedback, all by public ids."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from vedette.core.domain import EvaluationStatus
from vedette.core.errors import BadField, Conflict, UsageError
from vedette.db.project import Project
from vedette.db.tables import evaluations
from vedette.evaluators.evaluations import AWAITS_PERSON
from vedette.feedback.targets import Mark, Target, newest_seen, require_fit
from vedette.health.problems import concerns, problems_in
from vedette.health.unsure import unsure_counts
from vedette.operations.access import acting
from vedette.operations.alert_cursor import Alert, AlertPage, alerts_after, in_full, latest_alerts
from vedette.operations.audit_log import Actor
from vedette.operations.feedback import add_label, undo_label
from vedette.operations.items import object_of, verdict_behind
from vedette.operations.manage.inputs import Input
from vedette.operations.names import require_known

NOW = "now"
Short = Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]
Version = Annotated[int, Field(gt=-(2**31), lt=2**31)]


class Feedback(Input):
    mark: Literal[Mark, "undo"]
    """`right` or `wrong` for an alert, `missed` if none came, `match` or `no-match` for any change, or `undo`."""
    alert: Short | None = None
    """The alert's id."""
    item: Short | None = None
    """Or else an item's id, with `watch`."""
    watch: Short | None = None
    version: Version | None = None
    """With `item`. Default: the newest that the watch has seen."""
    note: Annotated[str, Field(max_length=2000)] | None = None
    """Why, in a person's words."""


@dataclass(frozen=True)
class FeedbackReceipt:
    watch: str
    item: str
    version: int
    mark: str
    is_now_an_alert: bool  # the judge had been unsure of it


@dataclass(frozen=True)
class Trouble:
    problems: list[str]
    unsure: int


def alerts(project: Project, watch: str | None, after: str | None, limit: int) -> AlertPage:
    return latest(project, watch, 0) if after == NOW else alerts_after(project, _names(project, watch), after, limit)


def latest(project: Project, watch: str | None, limit: int) -> AlertPage:
    return latest_alerts(project, _names(project, watch), limit)


def unsure(project: Project, watch: str | None, limit: int) -> list[Alert]:
    """Likeliest first."""
    found = evaluations.select().where(AWAITS_PERSON, evaluations.c.watch.in_(_names(project, watch)))
    likeliest = found.order_by(evaluations.c.confidence.desc(), evaluations.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return in_full(connection, connection.execute(likeliest).all())


def trouble(project: Project, watch: str | None) -> Trouble:
    """Why silence may not mean that nothing happened."""
    watches = _names(project, watch)
    with project.database.read() as connection:
        own = (
            each
            for each in problems_in(connection, project)
            if concerns(project.config, watches, each.stage, each.name)
        )
        problems = [f"{each.label}: {each.message}" for each in own]
        return Trouble(problems, sum(unsure_counts(connection, watches).values()))


def give_feedback(project: Project, actor: Actor, given: Feedback) -> FeedbackReceipt:
    view = acting(project, actor)
    watch, item, version = given.watch, given.item, given.version
    if given.alert is not None:
        watch, item, version = verdict_behind(view, given.alert)
    if watch is None or item is None:
        raise BadField("alert", "Give `alert`, or else `item` and `watch`.")
    require_known("watch", watch, view.config.watches)
    target = _fitting(view, watch, object_of(view, item), version, given.mark)
    if given.mark == "undo":
        done = undo_label(view, actor, target)
    else:
        done = add_label(view, actor, target, given.mark, given.note)
    return FeedbackReceipt(watch, item, target.version, given.mark, done["decided"] == EvaluationStatus.MATCHED)


def _fitting(project: Project, watch: str, object_id: int, version: int | None, mark: str) -> Target:
    with project.database.read() as connection:
        newest = newest_seen(connection, project, watch, object_id)
    target = Target(watch, object_id, newest if version is None else version)
    try:
        require_fit(project, target, mark)
    except UsageError:
        raise Conflict(
            f"`{mark}` does not fit that change. `right` and `wrong` are for one that alerted, "
            "`missed` for one that did not, and `undo` for one that has a label."
        ) from None
    return target


def _names(project: Project, watch: str | None) -> list[str]:
    """An admin's are those of the config, and so leave out the members'."""
    require_known("watch", watch, project.config.watches)
    return list(project.config.watches) if watch is None else [watch]
