"""Dagster's event log on SQLite, for `up`."""

from contextlib import AbstractContextManager
from functools import cached_property
from typing import Any, Self

import sqlalchemy as sa
from dagster._core.storage.event_log import SqliteEventLogStorage

_SHARED_FILES = ("index", "")  # of all runs, and of the events outside runs


class EventLog(SqliteEventLogStorage):
    """Keeps the shared files open. Dagster's makes an engine for each statement, which triples an event's cost."""

    @classmethod
    def from_config_value(cls, inst_data: Any, config_value: Any) -> Self:
        return cls(inst_data=inst_data, **config_value)

    @cached_property
    def supports_asset_checks(self) -> bool:
        return bool(super().supports_asset_checks)

    @cached_property
    def _engines(self) -> dict[str, sa.Engine]:
        return {}

    def _connect(self, shard: str) -> AbstractContextManager[sa.Connection]:  # type: ignore[override]
        if shard not in _SHARED_FILES:
            return super()._connect(shard)
        if shard not in self._engines:
            with super()._connect(shard):  # it makes the tables
                self._engines[shard] = sa.create_engine(self.conn_string_for_shard(shard), connect_args={"timeout": 30})
        return self._engines[shard].begin()

    def dispose(self) -> None:
        for engine in self._engines.values():
            engine.dispose()
        super().dispose()
