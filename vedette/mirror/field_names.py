"""Notes which fields a source's records have."""

from collections.abc import Sequence

import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.mirror.seen_fields import FieldNames, add_names, keep_names
from vedette.sources.base import Record
from vedette.sources.files.settings import FilesConfig
from vedette.sources.json_settings import JsonRecords
from vedette.sources.settings import SourceConfig

_OWN_FIELDS = Item("").flat()


def note_fields(
    connection: sa.Connection, poll_id: int, settings: str, config: SourceConfig, records: Sequence[Record]
) -> None:
    if (seen := names_in(config, records)).items:
        # What was pushed does not come again after an edit, so its names stay.
        keep_names(connection, poll_id, settings if config.is_polled else None, seen)


def names_in(config: SourceConfig, records: Sequence[Record]) -> FieldNames:
    names, is_mapped = FieldNames(), bool(mapped_fields(config))
    for record in records:
        if record.deleted:
            continue
        names.items = names.items or {name: {} for name in _OWN_FIELDS}
        add_names(names.items, record.item.fields)
        add_names(names.items, record.item.unhashed)
        if is_mapped and isinstance(record.raw, dict):
            add_names(names.records, record.raw)
    return names


def mapped_fields(config: SourceConfig) -> list[tuple[str, str]]:
    """Each key of the config that fills a field, with its path or column. A query fails by itself on a wrong one."""
    if isinstance(config, JsonRecords):
        return [(f"fields.{name}", path) for name, path in config.fields.items()]
    if isinstance(config, FilesConfig):
        columns = config.columns
        named = [("title", columns.title), ("url", columns.url), *(("body", name) for name in columns.body or [])]
        return [(f"columns.{own}", name) for own, name in named if name]
    return []
