"""Exports the state, builds the dbt marts on it, makes the typed tables, and queries them all."""

from __future__ import annotations

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pandas as pd


def dataframe(query: str, config: str | PathLike[str] = "vedette.yaml", *, refresh: bool = True) -> pd.DataFrame:
    """The result of one SELECT. The marts that it reads are brought up to date first, unless `refresh` is off."""
    from vedette.analytics.query import select
    from vedette.config.load import load_config
    from vedette.db.project import open_read_only

    with open_read_only(load_config(Path(config))) as project, select(project, query, refresh=refresh) as result:
        return result.df()
