"""Turns a kind of a page's noise back on, and teaches a page what else is noise."""

from dataclasses import asdict, replace

import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.core.errors import UsageError
from vedette.core.text import one_line
from vedette.db.contents import Content
from vedette.db.items import CURRENT, OF_ITEM, contents_of, items_of
from vedette.db.project import Project
from vedette.db.tables import Row, object_versions, objects, polls
from vedette.feedback.targets import one_object
from vedette.mirror.noise import NoiseReport, noise_of, poll_of
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.sources.page.noise.kinds import Choices, Lesson, Noise
from vedette.sources.page.noise.lessons import learn
from vedette.sources.page.noise.memory import Memory, text_digest
from vedette.sources.page.noise.side_lists import SideList
from vedette.sources.page.settings import PageConfig

_MOST_LESSONS, _MOST_CHANGES = 50, 10
_CHANGING = "change what a page ignores"  # for all who watch it


def page_named(project: Project, wanted: str, source: str | None) -> int:
    """The object's number. It is named as for `explain`."""
    with project.database.read() as connection:
        object_id: int = one_object(connection, wanted, source).id
        return object_id


def page_noise(project: Project, object_id: int) -> list[NoiseReport]:
    with project.database.read() as connection:
        return noise_of(connection, project.config, _poll(connection, project, object_id), object_id)


def set_noise(project: Project, actor: Actor, object_id: int, kind: Noise, *, is_ignored: bool) -> None:
    """For the page that the object is, or is listed on. To report what was marked is to forget the marks."""
    require_admin(actor, _CHANGING)
    if kind == Noise.MARKED and is_ignored:
        raise UsageError("Mark an alert as noise to have such changes ignored: `vedette feedback ITEM --noise`.")
    with project.write() as connection:
        poll = _poll(connection, project, object_id, to_edit=True)
        choices = Choices.stored_as(poll.noise)
        if kind == Noise.MARKED:
            choices = replace(choices, lessons=[])
        else:
            choices = replace(choices, reported=sorted({*choices.reported} - {kind} | {*[kind] * (not is_ignored)}))
        _store(connection, poll, choices)
        state = "ignored" if is_ignored else "reported"
        actor.record(
            connection,
            project,
            f"Noise of the kind `{kind}` is {state} on the page of item {object_id}.",
            {"item": object_id},
        )


def mark_noise(project: Project, actor: Actor, object_id: int, version: int) -> None:
    """Changes like that version's are ignored on its page from now on."""
    require_admin(actor, _CHANGING)
    with project.write() as connection:
        poll = _poll(connection, project, object_id, to_edit=True)
        choices, config = Choices.stored_as(poll.noise), project.config.sources[poll.source]
        if not (isinstance(config, PageConfig) and config.ignore_noise):
            raise UsageError(f"`{poll.source}` has `ignore_noise: false`, so nothing would be ignored. Remove that.")
        lessons = [each for each in choices.lessons if (each.object_id, each.version) != (object_id, version)]
        if len(lessons) >= _MOST_LESSONS:
            raise UsageError(f"The page has {_MOST_LESSONS} marks, which is the limit. Give it `select:` or `ignore:`.")
        old, new = _change(connection, object_id, version)
        lesson = _lesson(Lesson(object_id, version), old.item, new.item, _lists(connection, poll, object_id, new.item))
        _store(connection, poll, replace(choices, lessons=[*lessons, lesson]))
        actor.record(
            connection,
            project,
            f"Marked as noise: version {version} of item {object_id}.",
            {"item": object_id, "version": version},
        )


def _lists(connection: sa.Connection, poll: Row, object_id: int, marked: Item) -> list[SideList]:
    """Only the latest version's are known. They stand in the same lines of one that is as long."""
    [latest] = items_of(connection, connection.execute(CURRENT.where(objects.c.id == object_id)).all())
    lines, memory = latest.body.splitlines(), Memory.stored_as((poll.cursor or {}).get("noise"))
    return memory.lists if memory.text == text_digest(lines) and len(lines) == len(marked.body.splitlines()) else []


def _lesson(lesson: Lesson, old: Item, new: Item, lists: list[SideList]) -> Lesson:
    for name in old.fields | new.fields:
        if old.fields.get(name) != new.fields.get(name):
            raise UsageError(f"The value `{one_line(name, 60)}` changed, and no value is noise. Give the watch a rule.")
    learn(lesson, old.body.splitlines(), new.body.splitlines(), lists)
    changes = len(lesson.shapes) + len(lesson.lists) + sum(gap.most_lines for gap in lesson.gaps) / 3
    if not changes or changes > _MOST_CHANGES or any(not (gap.after or gap.before) for gap in lesson.gaps):
        raise UsageError(
            "Too much of the text changed, or none, to learn what is noise from it. Mark a smaller change, or give "
            "the source `ignore:`."
        )
    return lesson


def _change(connection: sa.Connection, object_id: int, version: int) -> list[Content]:
    """Before and after."""
    numbers = object_versions.c.version
    reading = sa.select(*OF_ITEM, object_versions.c.change).join_from(object_versions, objects).order_by(numbers)
    reading = reading.where(objects.c.id == object_id, numbers.between(version - 1, version))
    rows = connection.execute(reading).all() if abs(version) < 2**31 - 1 else []
    if len(rows) < 2 or rows[1].change != "updated":
        raise UsageError(f"Version {version} is no update, and only what changed in one can be noise.")
    if any(row.erased for row in rows):
        raise UsageError(f"What version {version} changed is no longer stored, so a mark has nothing to teach.")
    return contents_of(connection, rows)


def _poll(connection: sa.Connection, project: Project, object_id: int, *, to_edit: bool = False) -> Row:
    stored = connection.execute(sa.select(objects.c.source, objects.c.scope).filter_by(id=object_id)).first()
    if stored is None or not isinstance(project.config.sources.get(stored.source), PageConfig):
        raise UsageError("Only a `page` source has noise. For another, use `ignore:` or mark the alert as wrong.")
    finding = poll_of(stored.source, stored.scope)
    return connection.execute(finding.with_for_update(key_share=True) if to_edit else finding).one()


def _store(connection: sa.Connection, poll: Row, choices: Choices) -> None:
    connection.execute(polls.update().filter_by(id=poll.id).values(noise=asdict(choices)))
