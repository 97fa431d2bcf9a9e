"""Polls snapshots in turn, each at its own time, into a database of their own. It is kept until they are stored."""

import gc
import logging
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.domain import PollStatus
from vedette.core.errors import UsageError
from vedette.core.text import digest
from vedette.db.database import Database
from vedette.db.leases import Lease
from vedette.db.migrations import migrate
from vedette.db.project import Project
from vedette.db.tables import IMPORTED, Row, installation, polls
from vedette.imports.snapshots import Snapshot
from vedette.polling.beginnings import Beginning
from vedette.polling.poll_run import PollRun
from vedette.sources.base import Fetch, Record, SourceError

log = logging.getLogger(__name__)
SECONDS_BETWEEN_REPORTS = 2
# The readers word their remedies for a poll.
_POLL_REMEDY = re.compile(r"Check the address|It will be tried again[^.]*")
_TOKEN = "import"
readings = sa.Table(
    "readings",
    sa.MetaData(),
    sa.Column("number", sa.Integer, primary_key=True),  # of the snapshot
    sa.Column("key", sa.Text),
    sa.Column("is_read", sa.Boolean),  # with an error too, it was read in part
    sa.Column("error", sa.Text),
    sa.Column("warning", sa.Text),
    sa.Column("is_complete", sa.Boolean),
    sa.Column("proves_absence", sa.Boolean),
)


@contextmanager
def open_scratch(project: Project, poll: Row, keys: Sequence[str]) -> Iterator[Project]:
    """It goes on from an earlier import whose snapshots had the first of these keys. An interruption leaves it."""
    from filelock import FileLock, Timeout  # slow to import

    folder, name = project.file.imports_folder, digest([poll.source, poll.scope])[:16]
    try:
        lock = FileLock(project.file.state_folder / f"import-{name}.lock").acquire(blocking=False)
    except Timeout:
        raise UsageError(f"Another import of {poll.source} is running. Wait until it has ended.") from None
    with lock:
        with closing(_database(folder / name)) as database, database.read() as connection:
            done: Sequence[str] = connection.scalars(sa.select(readings.c.key).order_by(readings.c.number)).all()
        if list(done) != list(keys[: len(done)]):
            shutil.rmtree(folder / name)
        with closing(_database(folder / name)) as database:
            file = _quiet(project.file, poll.source)
            with database.write() as connection:
                connection.execute(installation.update().values(config_digest=file.digest))
                own = {"source": poll.source, "scope": poll.scope, "noise": poll.noise, "lease_token": _TOKEN}
                usual = {"status": PollStatus.ACTIVE, "settings_digest": "", "due_reason": _TOKEN}
                if not connection.execute(polls.update().values(own)).rowcount:
                    connection.execute(polls.insert().values(own | usual))
            yield Project(file, database, project.clock)
        shutil.rmtree(folder / name, ignore_errors=True)  # `forget` may have been first


def replay(scratch: Project, snapshots: Sequence[Snapshot], keys: Sequence[str], max_size: int) -> Sequence[Row]:
    """Gives a row of `readings` for each."""
    with scratch.database.read() as connection:
        done = connection.execute(sa.select(sa.func.count()).select_from(readings)).scalar_one()
    if done:
        log.info("Going on after %s of %s snapshots", f"{done:,}", f"{len(snapshots):,}")
    folder, told_at = Path(scratch.database.url.database or "").with_name("snapshot"), time.monotonic()
    records: dict[str, Record] = {}
    for number in range(done, len(snapshots)):
        snapshot = snapshots[number]
        shutil.rmtree(folder, ignore_errors=True)
        records = _Replay(scratch, snapshot).take(folder, max_size, records, {"number": number, "key": keys[number]})
        gc.collect(1)  # a source is a cycle that holds its records, and the command collects seldom
        if number == done or number + 1 == len(snapshots) or time.monotonic() - told_at >= SECONDS_BETWEEN_REPORTS:
            log.info("Read %s of %s snapshots, up to %s", f"{number + 1:,}", f"{len(snapshots):,}", snapshot.at.date())
            told_at = time.monotonic()
    with scratch.database.read() as connection:
        return connection.execute(readings.select().order_by(readings.c.number)).all()


class _Replay(PollRun):
    """A poll that reads a snapshot in place of its source. All of it is one transaction, so none is read twice."""

    def __init__(self, scratch: Project, snapshot: Snapshot) -> None:
        with scratch.database.read() as connection:
            lease = Lease(polls, _TOKEN, [connection.execute(polls.select()).one()])
        self._snapshot = snapshot
        then = replace(scratch, clock=lambda: snapshot.at)
        super().__init__(then, lease, Beginning(IMPORTED, snapshot.at, (), None), lambda *_, **__: None)

    def _prepare_fetch(self) -> Fetch:
        return replace(super()._prepare_fetch(), wants_everything=True)

    def take(
        self, folder: Path, max_size: int, records: dict[str, Record], reading: dict[str, object]
    ) -> dict[str, Record]:
        """It takes and gives `Fetch.records_read`."""
        fetch, error = self._fetch, None
        fetch.records_read = records
        with self._transactions:
            self._transactions.share_the_rest()
            try:
                fetch.snapshot = self._snapshot.unpack(folder, max_size)
            except SourceError as fault:
                error = fault
            error = error or self._take_all()
            ending = self._ending(error)

            def said(message: str | None) -> str | None:
                own = str(folder.relative_to(self._project.file.folder))
                text = message and self._project.safe_message(message).replace(f"{own}/", "")
                return text and _POLL_REMEDY.sub("Check the snapshot", text).replace("The response", "The snapshot")

            outcome = {
                "is_read": not error,
                "error": said(ending.finding.message) if error or ending.status == "partial" else None,
                "warning": said(next(iter(fetch.warnings.lines()), None)),
                "is_complete": fetch.is_complete,
                "proves_absence": fetch.proves_absence and not error,
            }
            with self._transactions.write() as connection:
                self._lease.update(connection, **{"listed_completely": False} | ending.columns)
                connection.execute(readings.insert().values(reading | outcome))
        return fetch.records_read


def _database(folder: Path) -> Database:
    folder.mkdir(parents=True, exist_ok=True)
    database = Database(sa.URL.create("sqlite", database=str(folder / "replay.db")))
    migrate(database)
    with database.write() as connection:
        readings.create(connection, checkfirst=True)
    return database


def _quiet(file: ConfigFile, name: str) -> ConfigFile:
    """No change is queued. The rules stay, since they bear on what is taken for a change of form."""
    config = file.config
    watches = {each: watch.model_copy(update={"changes": []}) for each, watch in config.watches_of(name).items()}
    sources = {name: config.sources[name].model_copy(update={"states": []})}
    return replace(file, config=config.model_copy(update={"sources": sources, "watches": watches}))
