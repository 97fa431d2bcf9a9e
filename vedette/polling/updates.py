"""A listing's updates of known objects, kept on disk until its end shows which are form and whether they flood."""

import pickle
import tempfile
from collections.abc import Iterator
from dataclasses import replace

from vedette.mirror.form import Survey
from vedette.mirror.objects import Update
from vedette.sources.base import Page

_IN_MEMORY = 4_000_000


class Updates:
    def __init__(self) -> None:
        self.survey = Survey()
        self.object_ids: set[int] = set()
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115
        self._pages = 0

    def __bool__(self) -> bool:
        return bool(self._pages)

    def add(self, updates: list[Update], page: Page) -> None:
        """With the page's cursor and events, which must not be stored before its updates are."""
        self.object_ids.update(update.object_id for update in updates)
        pickle.dump((updates, replace(page, records=(), unchanged_ids=())), self._file)
        self._pages += 1

    def __iter__(self) -> Iterator[tuple[list[Update], Page]]:
        self._file.seek(0)
        for _ in range(self._pages):
            yield pickle.load(self._file)

    def close(self) -> None:
        self._file.close()
