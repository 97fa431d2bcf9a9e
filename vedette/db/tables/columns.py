"""What the tables are made of."""

from datetime import UTC, datetime, timedelta
from typing import Any

import orjson
import sqlalchemy as sa
from sqlalchemy import Column, Index, Integer, Text

from vedette.core.domain import NORMAL_RANK
from vedette.db.packing import pack, unpack

Row = sa.Row[*tuple[Any, ...]]
Query = sa.Select[*tuple[Any, ...]]
_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class UtcTime(sa.TypeDecorator[datetime]):
    impl = sa.DateTime(timezone=True)
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.astimezone(UTC)

    def process_result_value(self, value: datetime | None, dialect: sa.Dialect) -> datetime | None:
        return value and value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC)


def micros(moment: datetime) -> int:
    return (moment - _EPOCH) // _MICROSECOND


class CompactTime(sa.TypeDecorator[datetime]):
    """Microseconds since 1970, for a table of many short rows: SQLite keeps any other time as 26 characters."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> int | None:
        return None if value is None else micros(value)

    def process_result_value(self, value: int | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND


class Hex(sa.TypeDecorator[str]):
    """A digest, in half the room."""

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> bytes | None:
        return None if value is None else bytes.fromhex(value)

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> str | None:
        return None if value is None else value.hex()


class PackedJson(sa.TypeDecorator[Any]):
    """For long values that SQL need not look into."""

    impl = sa.LargeBinary
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> bytes | None:
        return None if value is None else pack(orjson.dumps(value))

    def process_result_value(self, value: bytes | None, dialect: sa.Dialect) -> Any:
        return None if value is None else orjson.loads(unpack(value))


# In a statement that is built once, `NOW` stands for the parameter `now`.
NOW = sa.bindparam("now", type_=UtcTime)
Moment = datetime | sa.BindParameter[datetime]

# Only INTEGER numbers rows by itself on SQLite, where it has 64 bits anyway.
Id = sa.BigInteger().with_variant(Integer, "sqlite")
_IN_CODE_ORDER = Text().with_variant(Text(collation="C"), "postgresql")  # as Python and SQLite sort
Json = sa.JSON(none_as_null=True)

metadata = sa.MetaData(
    naming_convention={
        "pk": "pk_%(table_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "uq": "uq_%(table_name)s_%(column_0_name)s",
    }
)


def row_id() -> Column[int]:
    return Column("id", Id, primary_key=True)


def revision(table: str) -> Column[int]:
    """Counts a row's updates, for the export. SQLAlchemy adds it to each `update()`, but not to an upsert."""
    return Column("revision", Integer, onupdate=sa.text(f"coalesce({table}.revision, 0) + 1"))


def required(name: str, *kind: Any, default: Any = None) -> Column[Any]:
    return Column(name, *kind, nullable=False, default=default)


def index_where(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    """The condition is set only by `Index.create`, since `postgresql_where=` imports that whole dialect."""

    def restrict(index: Index, connection: sa.Connection, **_: object) -> None:
        index.dialect_options[connection.dialect.name]["where"] = sa.text(where)

    index = Index(name, *columns, unique=unique)
    sa.event.listen(index, "before_create", restrict)
    return index


def of_members(column: str) -> str:
    """SQL for: the name has a slash. Unlike LIKE, it is written alike for both databases and their drivers."""
    return f"replace({column}, '/', '') <> {column}"


def members_index(table: str, name: str, *others: str) -> Index:
    """Finds one member's rows among all others'. The config's own rows pay nothing for it."""
    return index_where(f"ix_{table}_members_{name}", name, *others, where=of_members(name))


def queue_columns(table: str, order: tuple[str, ...] = ("rank",)) -> list[sa.schema.SchemaItem]:
    """What a `Queue` needs. A row is in the queue for as long as it has a `due_at`.

    `order` starts the queue's index. With the columns that divide the queue in it, no claim steps over another's rows.
    """
    return [
        Column("due_at", UtcTime),
        required("rank", Integer, default=NORMAL_RANK),  # of its priority: the lowest goes first
        Column("lease_token", Text),
        Column("lease_expires_at", UtcTime),
        required("attempts", Integer, default=0),
        Column("last_error", Text),
        index_where(f"ix_{table}_due", *order, "due_at", "id", where="due_at IS NOT NULL"),
        index_where(f"ix_{table}_leased", "lease_token", where="lease_token IS NOT NULL"),
    ]


def turn_columns(table: str, *first: str) -> list[sa.schema.SchemaItem]:
    """What `Turns` needs: the member in whose turn a row is served, which is null for the config's own work."""
    is_queued = "turn IS NOT NULL AND due_at IS NOT NULL"
    return [
        Column("turn", _IN_CODE_ORDER),
        index_where(f"ix_{table}_turns", *first, "turn", "rank", "due_at", "id", where=is_queued),
    ]
