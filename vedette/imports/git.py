"""Snapshots in a git repository: one file, in each commit of the current branch that changed it."""

import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from vedette.core.errors import UsageError
from vedette.core.text import one_line
from vedette.imports.snapshots import Archive, SavedFile, Snapshot
from vedette.sources.base import SourceError

_LOG = ("log", "--first-parent", "-m", "--follow", "--raw", "-z", "--no-abbrev", "--no-color", "--no-show-signature")
# A commit with its two times, and the file's new content and name. A renamed file has its old name in between.
_COMMIT = re.compile(
    r"(?P<id>\w+) (?P<written>\d+) (?P<committed>\d+)\0\n"
    r":\d+ \d+ \w+ (?P<blob>\w+) (?:[RC]\d*\0[^\0]+|(?P<status>\w))\0(?P<name>[^\0]+)\0"
)


def in_repository(repository: Path, path: str, now: datetime) -> Archive:
    if not shutil.which("git"):
        raise UsageError("`git` is not installed. Install it, or save the snapshots in a folder and use --folder.")
    if not repository.is_dir():
        raise UsageError(f"There is no folder {repository}. Clone the repository, and give its folder to --git.")
    if (repository / path).is_dir():
        raise UsageError(f"`{path}` is a folder. Give --path one file in it.")
    log = _ask(repository, *_LOG, "--format=%H %at %ct", "--", path)
    archive, last = Archive(), datetime.min.replace(tzinfo=UTC)
    for commit in reversed(list(_COMMIT.finditer(log))):
        name = f"commit {commit['id'][:10]}"
        if commit["status"] == "D":
            archive.notes.append(f"The file is absent from {name}, which is not taken for deletions.")
            continue
        # The order of the commits counts, whatever their authors' clocks said.
        times = [datetime.fromtimestamp(min(int(commit[each]), 2**37), UTC) for each in ("written", "committed")]
        if min(times) > now:
            at = min(times)
        else:
            at = last = times[0] if last < times[0] <= now else _soon_after(last, times, now)
        saved = SavedFile(PurePosixPath(commit["name"]).name, partial(_blob, repository, commit["blob"]))
        archive.snapshots.append(Snapshot(f"{name} of {at:%Y-%m-%d}", at, commit["blob"], [saved]))
    if not archive.snapshots:
        raise UsageError(f"No commit in {repository} has the file `{path}`. Write its path from that folder.")
    if _ask(repository, "rev-parse", "--is-shallow-repository").strip() == "true":
        archive.notes.append("The clone is shallow. For older commits, run `git fetch --unshallow` and import again.")
    archive.snapshots.sort(key=lambda snapshot: snapshot.at)
    return archive


def _soon_after(last: datetime, times: list[datetime], now: datetime) -> datetime:
    """A commit of the same second follows at once. One that was rebased or picked counts from then."""
    is_same_second = times[0] == last.replace(microsecond=0)
    return times[1] if not is_same_second and last < times[1] <= now else last + timedelta(microseconds=1)


def _command(repository: Path, *arguments: str) -> list[str]:
    return ["git", "--literal-pathspecs", "-c", "log.showRoot=true", "-C", str(repository), *arguments]


def _ask(repository: Path, *arguments: str) -> str:
    ran = subprocess.run(_command(repository, *arguments), capture_output=True, check=False)
    if ran.returncode:
        said = one_line(ran.stderr.decode(errors="replace"), 300)
        raise UsageError(f"git cannot read {repository} ({said}). Check --git and --path.")
    return ran.stdout.decode(errors="replace")


@contextmanager
def _blob(repository: Path, blob: str) -> Iterator[IO[bytes]]:
    command = _command(repository, "cat-file", "blob", blob)
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as git:
        assert git.stdout
        try:
            yield git.stdout
        except SourceError:
            git.stdout.close()
            if git.wait() <= 0:  # or else it is empty because git has failed
                raise
    if git.returncode:
        raise SourceError("git cannot give its content. Check the clone with `git fsck`, or clone it again.")
