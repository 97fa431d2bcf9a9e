"""A person's labels: whether a version of an item should alert."""

from dataclasses import dataclass, field

import sqlalchemy as sa

from vedette.config.edit import save_config, with_example
from vedette.config.load import ConfigFile, load_config
from vedette.core.domain import Change, EvaluationStatus
from vedette.core.errors import Forbidden, NotFound, UsageError
from vedette.core.names import is_members
from vedette.core.text import clean_text
from vedette.db import activity
from vedette.db.database import advisory_lock
from vedette.db.project import Project
from vedette.db.tables import Row, evaluations, feedback, object_versions
from vedette.evaluators.evaluations import reopen_unsure
from vedette.feedback.examples import example_of
from vedette.feedback.labels import STANDS, marked_change
from vedette.feedback.quality import LabelReport, labels_where
from vedette.feedback.targets import SAYS_MATCH, Mark, Target
from vedette.operations.access import acting, require_admin
from vedette.operations.alert_cursor import ITEM
from vedette.operations.audit_log import About, Actor
from vedette.operations.names import require_known
from vedette.operations.unsure import settle
from vedette.users.views import View

_LONGEST_NOTE = 2000


class LabelReceipt(LabelReport):
    decided: EvaluationStatus | None  # what became of a change that the judge was unsure of


@dataclass
class Labeller:
    """The labels of one transaction, which `finish` must end."""

    connection: sa.Connection
    project: Project
    actor: Actor
    _watches: set[str] = field(default_factory=set)
    _edited: ConfigFile | None = None

    def __post_init__(self) -> None:
        advisory_lock(self.connection, "feedback")

    def add(
        self, target: Target, mark: Mark, note: str | None, seen: Change | None = None, *, as_example: bool = False
    ) -> int:
        """Replaces an earlier label on the same version. Unless `as_example`, a `UsageError` changes nothing.

        `seen` is the change as a member has it, to whom its earlier text may be hidden.
        """
        from vedette.evaluators.judge.local import first_part

        should_notify, note = mark in SAYS_MATCH, clean_text(note or "")
        if len(note) > _LONGEST_NOTE:
            raise UsageError(f"The note is over the limit of {_LONGEST_NOTE:,} characters. Shorten it.")
        version = sa.select(object_versions.c.erased).filter_by(object_id=target.object_id, version=target.version)
        if erased := self.connection.scalar(version):
            raise UsageError(f"The content of that version is {erased}, so a mark has nothing to teach.")
        change = seen or marked_change(self.connection, target.watch, target.object_id, target.version)
        earlier = self.withdraw(target, unless_it_says=should_notify)
        example = earlier.example if earlier and earlier.should_notify == should_notify else None
        if as_example:
            example = example or example_of(change)
            self._edit(target.watch, example, should_notify, is_wanted=True)
        adding = feedback.insert().values(
            **vars(target),
            mark=mark,
            should_notify=should_notify,
            excerpt=first_part(change),
            example=example,
            note=note or None,
            marked_by=self.actor.stored_name,
            marked_at=self.project.now(),
        )
        label_id: int = self.connection.execute(adding.returning(feedback.c.id)).scalar_one()
        return label_id

    def withdraw(self, target: Target, unless_it_says: bool | None = None) -> Row | None:
        """Ends the standing label. Its example and its no go with it, unless the next label says the same."""
        self._watches.add(target.watch)
        is_standing = STANDS & target.rows_of(feedback)
        label = self.connection.execute(feedback.select().where(is_standing)).first()
        if label and label.should_notify != unless_it_says:
            if label.example:  # first, since it can be refused
                self._edit(target.watch, label.example, label.should_notify, is_wanted=False)
            reopen_unsure(self.connection, target.rows_of(evaluations))
        if label:
            ended = {"undone_at": self.project.now(), "undone_by": self.actor.stored_name}
            self.connection.execute(feedback.update().where(is_standing).values(ended))
        return label

    def finish(self, summary: str, target: Target | None = None) -> None:
        """An example edits the config file, which the caller reloads."""
        config = self.project.config
        for watch in sorted(name for name in self._watches if config.watches[name].recall):
            from vedette.evaluators.gate.memory import hurry

            hurry(self.connection, config, watch)
        activity.mark_marts_stale(self.connection, self.project.now())
        about = About(item=target.object_id, version=target.version) if target else None
        self.actor.record(self.connection, self.project, summary, about)
        if self._edited:
            save_config(self._edited)

    def _edit(self, watch: str, example: str, should_notify: bool, *, is_wanted: bool) -> None:
        file = self._edited or load_config(self.project.file.path)
        self._edited = with_example(file, watch, example, should_notify=should_notify, is_wanted=is_wanted)


def add_label(
    project: Project,
    actor: Actor,
    target: Target,
    mark: Mark,
    note: str | None = None,
    *,
    as_example: bool = False,
    may_alert: bool = True,
) -> LabelReceipt:
    """It also decides a change that the judge was unsure of: a no always, and a match if it `may_alert`."""
    view = acting(project, actor)
    project, (stored, seen) = view.own, _find(view, target)
    if as_example:
        require_admin(actor, "add an example to the config")
    if as_example and project.config.watches[target.watch].condition is None:
        raise UsageError(f"`{target.watch}` has no `condition:` for an example to illustrate. Leave out --example.")
    is_match = mark in SAYS_MATCH
    with project.write() as connection:
        labeller = Labeller(connection, project, actor)
        label_id = labeller.add(stored, mark, note, seen, as_example=as_example)
        decided = settle(connection, project, actor, stored, is_match) if may_alert or not is_match else None
        alerted = " It is now an alert." * (decided == EvaluationStatus.MATCHED)
        labeller.finish(f"Marked {mark}: {_named(view, target)}.{alerted}", target)
    return _receipt(view, label_id, decided)


def undo_label(project: Project, actor: Actor, target: Target) -> LabelReceipt:
    """Also takes out the example that the label added. What it had made a no is unsure again."""
    view = acting(project, actor)
    project, (stored, _) = view.own, _find(view, target)
    with project.write() as connection:
        labeller = Labeller(connection, project, actor)
        if (undone := labeller.withdraw(stored)) is None:
            raise UsageError("That version has no mark. `vedette feedback` lists the marks.")
        labeller.finish(f"No longer marked {undone.mark}: {_named(view, target)}.", target)
    return _receipt(view, undone.id, None)


def _find(view: View, target: Target) -> tuple[Target, Change | None]:
    """In the engine's terms, and for a member with the change that they see."""
    if is_members(target.watch) and not view.member:
        raise Forbidden("The labels of a member's watch are their own.")
    if not view.member:
        return target, None
    require_known("watch", target.watch, view.config.watches)
    version = sa.select(object_versions.c.id).filter_by(object_id=target.object_id, version=target.version)
    with view.database.read() as connection:
        if not connection.scalar(version):
            raise NotFound("There is no such item, or it has no such version.")
        seen = marked_change(connection, target.watch, target.object_id, target.version)
    skipped = view.skipped([target.object_id])[target.object_id]
    return Target(view.stored(target.watch), target.object_id, target.version + skipped), seen


def _receipt(view: View, label_id: int, decided: EvaluationStatus | None) -> LabelReceipt:
    with view.database.read() as connection:
        return {**labels_where(connection, feedback.c.id == label_id)[0], "decided": decided}


def _named(view: View, target: Target) -> str:
    """By the object's number, since its own id is the source's text."""
    return f"version {target.version} of item {view.public(ITEM, target.object_id)} for `{target.watch}`"
