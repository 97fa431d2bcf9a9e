"""A poll's transactions. Once its source has made its last request, all that is left shares one."""

from contextlib import AbstractContextManager, ExitStack, nullcontext

import sqlalchemy as sa

from vedette.db.project import Project


class Transactions(ExitStack):
    def __init__(self, project: Project, *, may_share: bool) -> None:
        super().__init__()
        self._project = project
        self._may_share, self._is_shared = may_share, False
        self.last: sa.Connection | None = None  # it commits when this context ends

    def share_the_rest(self) -> None:
        self._is_shared = self._may_share

    def read(self) -> AbstractContextManager[sa.Connection]:
        return nullcontext(self.last) if self.last else self._project.database.read()

    def write(self) -> AbstractContextManager[sa.Connection]:
        if self._is_shared and not self.last:
            self.last = self.enter_context(self._project.write())
        return nullcontext(self.last) if self.last else self._project.write()
