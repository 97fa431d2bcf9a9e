"""Running counts of the changes of form that the mirror has absorbed."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

import sqlalchemy as sa

from vedette.core.domain import Absorbed
from vedette.db.tables import absorbed

ANY = ""  # as a kind, it counts versions, of which each may have several kinds and fields
_MOST_FIELDS = 50  # of one page: where an object's keys are data, there is no end of them


def count_absorbed(
    connection: sa.Connection, poll_id: int, versions: Sequence[Mapping[str, Absorbed]], now: datetime
) -> None:
    """Only the holder of the poll's lease writes its rows."""
    if not versions:
        return
    counts = Counter((str(kind), path[:200]) for version in versions for path, kind in version.items())
    for (kind, path), count in [((ANY, ""), len(versions)), *counts.most_common(_MOST_FIELDS)]:
        which = {"poll_id": poll_id, "kind": kind, "field": path}
        adding = absorbed.update().filter_by(**which).values(total=absorbed.c.total + count, last_at=now)
        if not connection.execute(adding).rowcount:
            connection.execute(absorbed.insert().values(**which, total=count, last_at=now))
