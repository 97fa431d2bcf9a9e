"""`vedette` on the shared clock of its folder, with short waits for a locked database."""

from datetime import timedelta
from pathlib import Path

import pytest

from tests.support.clock import SharedClock
from vedette.cli import main
from vedette.cli.context import Invocation
from vedette.db import database


def shorten_lock_waits(patch):
    patch.setattr(database, "_SQLITE_WAIT_SECONDS", 0.2)
    patch.setattr(database, "_SHORTEST_PAUSE", timedelta(0))


if __name__ == "__main__":
    shorten_lock_waits(pytest.MonkeyPatch())
    main(obj=Invocation(clock=SharedClock(Path.cwd())))
