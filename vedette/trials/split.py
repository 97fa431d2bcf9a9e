"""Halves a watch's labels: one half to learn from, and one that only scores what was learnt."""

from collections.abc import Mapping
from dataclasses import dataclass

import sqlalchemy as sa

from vedette.core.errors import UsageError
from vedette.core.text import digest
from vedette.db.tables import Row, feedback
from vedette.evaluators.judge.prompt import item_text
from vedette.feedback.examples import example_of
from vedette.feedback.labels import STANDS, marked_change

_FEWEST_OF_A_KIND = 4


@dataclass(frozen=True)
class Split:
    studied: list[Row]
    seen: frozenset[int]  # the objects that a proposal may know of
    held_out: frozenset[int]  # the other labelled objects


@dataclass(frozen=True)
class Lesson:
    """A labelled item, and how the judge did on it."""

    label_id: int
    object_id: int
    text: str
    example: str  # as it would stand in the config
    is_match: bool
    is_mistake: bool
    note: str | None


def split_labels(connection: sa.Connection, watch: str) -> Split:
    """Each half gets half of the matches and half of the rest. The same labels always give the same halves."""
    labels = connection.execute(feedback.select().where(STANDS, feedback.c.watch == watch, feedback.c.excerpt != ""))
    shuffled = sorted(labels, key=lambda label: digest([label.excerpt, label.object_id, label.version]))
    matches, others = ([each for each in shuffled if each.should_notify is kind] for kind in (True, False))
    if min(len(matches), len(others)) < _FEWEST_OF_A_KIND:
        raise UsageError(
            f"`improve` needs labels on at least {_FEWEST_OF_A_KIND} matches and {_FEWEST_OF_A_KIND} other items, and "
            f"works better with 50 or more. `{watch}` has {len(matches)} and {len(others)}. "
            "Add some with `vedette feedback`."
        )
    studied = matches[::2] + others[::2]
    # Another version of a studied item is no fresh test, and neither is a copy of its text or an example.
    texts = {label.excerpt for label in studied}
    seen = frozenset(label.object_id for label in shuffled if label.excerpt in texts or label.example)
    return Split(studied, seen, frozenset(label.object_id for label in shuffled) - seen)


def lessons_in(connection: sa.Connection, split: Split, alerts: Mapping[tuple[int, int], bool]) -> list[Lesson]:
    """`alerts` says whether the judge matched each version, by object and number."""
    lessons = []
    for label in split.studied:
        if (did_alert := alerts.get((label.object_id, label.version))) is not None:
            change = marked_change(connection, label.watch, label.object_id, label.version)
            texts, is_match = (item_text(change), example_of(change)), label.should_notify
            lessons.append(Lesson(label.id, label.object_id, *texts, is_match, did_alert != is_match, label.note))
    return lessons
