"""The day on which stored history begins, for Dagster's partitions."""

from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import sqlalchemy as sa
from pydantic import BaseModel, ValidationError

from vedette.config.load import ConfigFile
from vedette.core.text import digest
from vedette.db.items import OF_ITEM, with_items
from vedette.db.tables import imports, installation, object_versions, objects
from vedette.mirror.dates import own_date

_EARLIEST = date(1970, 1, 1)  # each day is a partition, and a misspelt year must not make a million
_versions = object_versions.c


class _Scan(BaseModel):
    """What has been read for own dates. Each of Dagster's runs asks again, and should not read it all."""

    settings: str
    last_id: int = 0
    versions: int = 0  # up to that id. If a late commit has added one, the scan starts again
    first: date = date.max


def first_day(connection: sa.Connection, file: ConfigFile, today: date) -> date:
    seen = sa.select(_versions.seen_at).order_by(_versions.id).limit(1)
    times: tuple[datetime | None, ...] = (
        connection.scalar(seen),
        connection.scalar(sa.select(sa.func.min(imports.c.first_at))),
    )
    return max(min(today, _first_own_day(connection, file), *(time.date() for time in times if time)), _EARLIEST)


def _first_own_day(connection: sa.Connection, file: ConfigFile) -> date:
    config, path = file.config, file.state_folder / "first_day.json"
    fields = {name: source.happened_at for name, source in config.sources.items() if source.happened_at}
    if not fields:
        return date.max
    zones = [str(config.timezone_of(name)) for name in fields]
    settings = digest([connection.scalar(sa.select(installation.c.database_id)), fields, zones])
    dated = sa.select().join_from(object_versions, objects).where(objects.c.source.in_(fields))
    scan = _earlier_scan(path) or _Scan(settings=settings)
    counted = connection.scalar(dated.add_columns(sa.func.count()).where(_versions.id <= scan.last_id))
    if (scan.settings, scan.versions) != (settings, counted):
        scan = _Scan(settings=settings)
    unread = dated.add_columns(_versions.id, objects.c.source, *OF_ITEM).where(_versions.id > scan.last_id)
    for row, item in with_items(connection, unread.order_by(_versions.id)):
        scan.last_id, scan.versions = row.id, scan.versions + 1
        if own := own_date(config, row.source, item):
            scan.first = min(scan.first, own.date())
    with suppress(OSError):
        path.write_text(scan.model_dump_json())
    return scan.first


def _earlier_scan(path: Path) -> _Scan | None:
    try:
        return _Scan.model_validate_json(path.read_bytes())
    except (OSError, ValidationError):
        return None
