"""The `write_file` step: the whole file or none of it, and never outside its folder."""

import os
from pathlib import Path
from typing import Any

from vedette.destinations.base import Delivery, Outcome
from vedette.ledger.protocol import Safety
from vedette.workflows.context import Context, Scope
from vedette.workflows.effects import carry_out
from vedette.workflows.steps.base import Input, Step
from vedette.workflows.steps.settings import WriteFileConfig
from vedette.workflows.templates import fill, in_file_name


class WriteFile(Step[WriteFileConfig]):
    def prepare(self, scope: Scope) -> Input:
        path = self._start + fill(self.config.path_in_folder, scope, in_file_name)
        return {"path": path, "content": fill(self.config.content, scope)}

    def perform(self, given: Input, context: Context) -> Any:
        return carry_out(context, given, Safety.REPEATABLE, lambda key: self._write(given, key))

    def obstacle(self) -> str | None:
        nearest = next(each for each in (self.config.folder, *self.config.folder.parents) if each.exists())
        is_open = nearest.is_dir() and os.access(nearest, os.W_OK)
        return None if is_open else f"Cannot write in {self.config.folder}. Check `path:` and the permissions."

    @property
    def _start(self) -> str:
        return self.config.path.removesuffix(self.config.path_in_folder)

    def _write(self, given: Input, key: str) -> Delivery:
        folder, content = self.config.folder.resolve(), given["content"].encode()
        path = (folder / given["path"].removeprefix(self._start)).resolve()
        if folder not in path.parents:
            return Delivery(
                Outcome.REFUSED, f"`{given['path']}` is no file inside {folder}. Check `path:` and any links."
            )
        try:
            if not (path.is_file() and path.read_bytes() == content):
                _replace(path, content, path.with_name(f".{key}.part"))
        except OSError as error:
            return Delivery(Outcome.NOT_SENT, f"Could not write {given['path']} ({error.strerror}).")
        return Delivery(Outcome.SENT, f"Wrote {given['path']}.", result={"path": given["path"], "bytes": len(content)})


def _replace(path: Path, content: bytes, part: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with part.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
