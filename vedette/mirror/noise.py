"""What was ignored on a page as noise, and what people have decided about it."""

from datetime import datetime
from typing import TypedDict

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import Absorbed
from vedette.core.text import plural
from vedette.db.tables import Row, absorbed, polls
from vedette.db.tables.columns import Query
from vedette.sources.page.noise.kinds import Choices, Noise
from vedette.sources.page.settings import PageConfig


class NoiseReport(TypedDict):
    kind: str
    is_ignored: bool
    count: int  # of the changes that were ignored
    last_at: datetime | None
    marked_versions: list[int]  # of this item, which have taught it
    message: str


def poll_of(source: str, scope: str) -> Query:
    return polls.select().where(polls.c.source == source, polls.c.scope == scope)


def noise_of(connection: sa.Connection, config: Config, poll: Row, object_id: int | None = None) -> list[NoiseReport]:
    """Each kind that has occurred or been decided about."""
    if not isinstance(source := config.sources.get(poll.source), PageConfig):
        return []
    choices = Choices.stored_as(poll.noise)
    counting = absorbed.select().filter_by(poll_id=poll.id, kind=Absorbed.NOISE)
    counts = {row.field: row for row in connection.execute(counting)}
    taught = [lesson.version for lesson in choices.lessons if lesson.object_id == object_id]
    reports: list[NoiseReport] = []
    for kind in Noise:
        is_ignored = bool(choices.lessons) if kind == Noise.MARKED else kind not in choices.reported
        if kind in counts or is_ignored == (kind == Noise.MARKED):
            count, last_at = (counts[kind].total, counts[kind].last_at) if kind in counts else (0, None)
            is_ignored &= source.ignore_noise
            state = "Still ignored" if is_ignored else "Reported now"
            reports.append(
                {
                    "kind": kind.value,
                    "is_ignored": is_ignored,
                    "count": count,
                    "last_at": last_at,
                    "marked_versions": taught if kind == Noise.MARKED else [],
                    "message": f"Noise ({kind}): {plural(count, 'change')} ignored so far. {state}.",
                }
            )
    return reports
