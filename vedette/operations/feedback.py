"""A person's labels: an alert was wrong or right, or an item was missed."""

import re
from typing import Literal

import sqlalchemy as sa

from vedette.config.edit import save_config, with_example
from vedette.config.load import ConfigFile, load_config
from vedette.core.domain import Change
from vedette.core.errors import UsageError
from vedette.core.text import clean_text, one_line
from vedette.db import activity
from vedette.db.database import advisory_lock
from vedette.db.project import Project
from vedette.db.tables import Row, feedback, object_versions
from vedette.evaluators.judge.prompt import item_text
from vedette.feedback.labels import STANDS, marked_change
from vedette.feedback.quality import LabelReport, labels_where
from vedette.feedback.targets import Target
from vedette.operations.audit_log import Actor

Mark = Literal["wrong", "right", "missed"]
_LONGEST_EXAMPLE = 300
_LONGEST_NOTE = 2000
_PRIVATE_CHARACTERS = re.compile("[\ue000-\uf8ff]")  # the config's reader takes some for its own


def add_label(
    project: Project, actor: Actor, target: Target, mark: Mark, note: str | None = None, *, as_example: bool = False
) -> LabelReport:
    """Replaces an earlier mark on the same version. An example edits the config file, which the caller reloads."""
    from vedette.evaluators.judge.local import first_part

    should_notify, note = mark != "wrong", clean_text(note or "")
    if len(note) > _LONGEST_NOTE:
        raise UsageError(f"The note is over the limit of {_LONGEST_NOTE:,} characters. Shorten it.")
    if as_example and project.config.watches[target.watch].condition is None:
        raise UsageError(f"`{target.watch}` has no `condition:` for an example to illustrate. Leave out --example.")
    with project.write() as connection:
        advisory_lock(connection, "feedback")
        _require_content(connection, target)
        change = marked_change(connection, target.watch, target.object_id, target.version)
        earlier = _withdraw(connection, project, target, actor)
        example = earlier.example if earlier and earlier.should_notify == should_notify else None
        file = before = load_config(project.file.path)
        if earlier and not example:
            file = _without_example(file, earlier)
        if as_example:
            example = example or _example_of(change)
            file = with_example(file, target.watch, example, should_notify=should_notify)
        adding = feedback.insert().values(
            watch=target.watch,
            object_id=target.object_id,
            version=target.version,
            mark=mark,
            should_notify=should_notify,
            excerpt=first_part(change),
            example=example,
            note=note or None,
            marked_by=actor.stored_name,
            marked_at=project.now(),
        )
        mark_id = connection.scalar(adding.returning(feedback.c.id))
        _tell_gate(connection, project, target.watch)
        actor.record(connection, project, f"Marked {mark}: {_named(target)}.")
        if file is not before:
            save_config(file)
        return labels_where(connection, feedback.c.id == mark_id)[0]


def undo_label(project: Project, actor: Actor, target: Target) -> LabelReport:
    """Also takes out the example that the mark added."""
    with project.write() as connection:
        advisory_lock(connection, "feedback")
        undone = _withdraw(connection, project, target, actor)
        if undone is None:
            raise UsageError("That version has no mark. `vedette feedback` lists the marks.")
        _tell_gate(connection, project, target.watch)
        actor.record(connection, project, f"No longer marked {undone.mark}: {_named(target)}.")
        if undone.example:
            save_config(_without_example(load_config(project.file.path), undone))
        return labels_where(connection, feedback.c.id == undone.id)[0]


def _require_content(connection: sa.Connection, target: Target) -> None:
    version = sa.select(object_versions.c.erased).filter_by(object_id=target.object_id, version=target.version)
    if erased := connection.scalar(version):
        raise UsageError(f"The content of version {target.version} is {erased}, so a mark has nothing to teach.")


def _tell_gate(connection: sa.Connection, project: Project, watch: str) -> None:
    if project.config.watches[watch].recall:
        from vedette.evaluators.gate.memory import hurry

        hurry(connection, project.config, watch)


def _withdraw(connection: sa.Connection, project: Project, target: Target, actor: Actor) -> Row | None:
    activity.mark_marts_stale(connection, project.now())
    standing = feedback.update().where(
        STANDS,
        feedback.c.watch == target.watch,
        feedback.c.object_id == target.object_id,
        feedback.c.version == target.version,
    )
    return connection.execute(
        standing.values(undone_at=project.now(), undone_by=actor.stored_name).returning(feedback)
    ).first()


def _without_example(file: ConfigFile, mark: Row) -> ConfigFile:
    if mark.example is None:
        return file
    return with_example(file, mark.watch, mark.example, should_notify=mark.should_notify, is_wanted=False)


def _example_of(change: Change) -> str:
    item = change.item
    prose = change.kind != "updated" and " ".join(filter(None, [item.title, item.body]))
    return one_line(_PRIVATE_CHARACTERS.sub("", prose or item_text(change)), _LONGEST_EXAMPLE) or item.id


def _named(target: Target) -> str:
    """By the object's number, since its own id is the source's text."""
    return f"version {target.version} of item {target.object_id} for `{target.watch}`"
