from contextlib import contextmanager

from tests.contracts.sources.world import BaseWorld
from tests.support.workspace import TICKETS


class World(BaseWorld):
    config = TICKETS
    deletes = True

    def put(self, number, text):
        self.project.export([number, text], name=f"exports/{number}.csv")

    def remove(self, number):
        (self.project.folder / f"exports/{number}.csv").unlink()

    @contextmanager
    def failing_midway(self):
        half_written = self.project.write("exports/2 more.csv", 'id,title\n99,"cut o')
        yield
        half_written.unlink()

    @contextmanager
    def listing_nothing(self):
        exports = {path: path.read_bytes() for path in (self.project.folder / "exports").iterdir()}
        for path in exports:
            path.write_text("id,title\n")
        yield
        for path, content in exports.items():
            path.write_bytes(content)
