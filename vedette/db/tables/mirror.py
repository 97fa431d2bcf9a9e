"""The sources' objects and their history."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, LargeBinary, Table, Text, UniqueConstraint

from vedette.db.tables.columns import (
    CompactTime,
    Hex,
    Id,
    Json,
    UtcTime,
    index_where,
    metadata,
    required,
    revision,
    row_id,
)

IMPORTED = 0  # the `poll_run_id` of a version that came from a snapshot

objects = Table(
    "objects",
    metadata,
    row_id(),
    revision("objects"),
    required("source", Text),
    required("scope", Text),
    required("external_id", Text),
    # Its content is its latest version's, which `db/items.py` reads. These two are copies, to find and name it by.
    required("title", Text),
    required("url", Text),
    Column("unhashed", Json),  # null unless they were listed again since the latest version
    required("content_hash", Hex),  # its first 128 bits
    required("recipe", Hex),  # the extraction settings and normaliser version behind the hash
    Column("fingerprint", Text),  # finds the object again if the source changes its id
    Column("written_hash", BigInteger),  # of the record before it was parsed, so that it need not be again
    Column("external_updated_at", UtcTime),
    required("version", Integer),
    Column("missing_fields", Json),  # the paths that the source no longer has, whose last known values it keeps
    Column("missing_since", UtcTime),  # absent from one complete listing
    Column("deleted_at", UtcTime),
    Column("forgotten_at", UtcTime),  # from then on the mirror ignores it
    Column("is_unpolled", Boolean),  # it is known only from snapshots
    UniqueConstraint("source", "scope", "external_id"),
    index_where("ix_objects_fingerprint", "fingerprint", where="fingerprint IS NOT NULL"),
    index_where("ix_objects_missing", "source", "scope", where="missing_since IS NOT NULL"),
)

object_versions = Table(
    "object_versions",
    metadata,
    row_id(),
    revision("object_versions"),
    required("object_id", Id, ForeignKey("objects.id")),
    required("version", Integer),  # consecutive, in the order of time. Those imported before the first count back
    required("change", Text),
    Column("silent", Text),  # why it is no news: baseline, rehash or resaved
    Column("absorbed", Json),  # the kind of each change of form, by the field's path
    Column("block_id", Id),  # where its content is
    Column("line", Integer),
    required("has_raw", Boolean),
    Column("external_updated_at", UtcTime),
    required("seen_at", CompactTime),
    required("poll_run_id", Id),
    Column("erased", Text),  # why its content is gone
    UniqueConstraint("object_id", "version"),
)

blocks = Table(
    "blocks",
    metadata,
    row_id(),
    Column("base_id", Id),  # the block that it is a difference from
    required("packed", LargeBinary),
    index_where("ix_blocks_base", "base_id", where="base_id IS NOT NULL"),
)

absorbed = Table(
    "absorbed",
    metadata,
    Column("poll_id", Id, ForeignKey("polls.id"), primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("field", Text, primary_key=True),
    required("total", BigInteger),
    required("last_at", UtcTime),
)

imports = Table(
    "imports",
    metadata,
    row_id(),
    required("poll_id", Id, ForeignKey("polls.id")),
    Column("digest", Text),  # of its snapshots and settings, once all of them are stored
    required("first_at", UtcTime),
    required("last_at", UtcTime),
    required("times", Json),  # of every snapshot that could be read, changed or not, as ISO text
)

holds = Table(
    "holds",
    metadata,
    row_id(),
    required("key", Text),
    required("poll_id", Id, ForeignKey("polls.id")),
    required("known", Integer),  # objects, before the poll
    required("opened_at", UtcTime),
    Column("closed_at", UtcTime),  # its poll has ended
    Column("held_at", UtcTime),  # null unless it waits for a person
    Column("decision", Text),
    Column("decided_at", UtcTime),
)
