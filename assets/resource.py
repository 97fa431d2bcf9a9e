"""Gives the user's assets what Vedette holds. It only reads, and imports the engine on first use."""

from __future__ import annotations

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import dagster as dg
from pydantic import Field

if TYPE_CHECKING:
    import pandas as pd

    from vedette.db.project import Project


class VedetteResource(dg.ConfigurableResource):  # type: ignore[type-arg]
    """A source's records and a watch's verdicts as DataFrames, with a typed column for each field."""

    config: str = Field(default="vedette.yaml", description="The project's config, from the working directory.")

    def records(self, source: str) -> pd.DataFrame:
        """The source's objects as they stand: `mirror.SOURCE`."""
        from vedette.analytics.table_names import Table
        from vedette.analytics.warehouse import read_frame

        with self._open() as project:
            return read_frame(project, Table("mirror", source))[0]

    def verdicts(self, watch: str) -> pd.DataFrame:
        """The rows of `verdicts.WATCH` that are matched, repeated, unmatched or unsure."""
        return self.verdicts_since(watch, None)[0]

    def records_since(self, source: str, cursor: str | None) -> tuple[pd.DataFrame, str]:
        """The rows of `history.SOURCE` that were stored since the cursor, deletions included, and the next cursor."""
        from vedette.analytics.following import read_since
        from vedette.analytics.table_names import Table

        with self._open() as project:
            return read_since(project, Table("history", source), cursor)

    def verdicts_since(self, watch: str, cursor: str | None) -> tuple[pd.DataFrame, str]:
        """The verdicts that were reached or changed since the cursor, and the next cursor."""
        from vedette.analytics.following import read_since
        from vedette.analytics.table_names import Table

        with self._open() as project:
            return read_since(project, Table("verdicts", watch), cursor)

    def _open(self) -> AbstractContextManager[Project]:
        from vedette.config.last_good import load_last_good
        from vedette.db.project import open_read_only

        return open_read_only(load_last_good(Path(self.config).expanduser()))
