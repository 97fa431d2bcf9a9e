"""Snapshots in a folder, dated by their names."""

import re
from collections import defaultdict
from datetime import UTC, datetime, tzinfo
from functools import partial
from pathlib import Path, PurePath
from typing import IO

from dateutil.parser import isoparse

from vedette.core.errors import UsageError
from vedette.core.text import clean_text, digest, one_line, plural
from vedette.imports.snapshots import Archive, SavedFile, Snapshot, Unreadable, plain_name

_YEAR = r"(?<!\d)(?P<year>(?:19|20)\d\d)"
_DAY = re.compile(
    rf"{_YEAR}(?P<mark>[-_./]?)(?P<month>\d\d)(?P=mark)(?P<day>\d\d)"
    r"(?:(?:[-_T /]| at )?(?!20\d\d(?:[-_./]?\d\d){2}(?!\d))"  # a time may follow, or another date
    r"(?P<hour>[01]\d|2[0-3])(?P<colon>[-_.:h]?)(?P<minute>[0-5]\d)"
    r"(?:(?:(?P=colon)|m)(?P<second>\d\d)(?:\.\d+|\d{3})?)?(?P<zone>Z|\+\d\d[-:]?\d\d|(?<=\d\d)-\d\d:?\d\d(?=\.))?"
    r"|T(?P<only_hour>\d\d))?(?!\d)",
    re.ASCII,
)
_MONTH = re.compile(rf"{_YEAR}[-_./](?P<month>\d\d)(?![-_./]?\d)", re.ASCII)
_UNIX_TIME = re.compile(r"(?<!\d)(1\d{9})(\d{3})?(?!\d)", re.ASCII)
_RENAME = "Put a date such as 2027-01-31 or 2027-01-31T0800 in each name, or go by --file-times."


def in_folder(
    folder: Path, pattern: str | None, zone: tzinfo, day_zone: tzinfo, *, by_file_times: bool, has_parts: bool
) -> Archive:
    """With `has_parts`, the files of one time are one snapshot."""
    if not folder.is_dir():
        raise UsageError(f"There is no folder {folder}. Check --folder.")
    by_time: dict[datetime, list[Path]] = defaultdict(list)
    undated: list[Path] = []
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        is_hidden = any(part.startswith((".", "~$")) for part in name.parts)
        if is_hidden or not path.is_file() or (pattern and not name.match(pattern)):
            continue
        at = datetime.fromtimestamp(path.stat().st_mtime, UTC) if by_file_times else time_in(name, zone, day_zone)
        (by_time[at] if at else undated).append(name)
    if not by_time:
        if undated:
            raise UsageError(f"No file in {folder} has a date in its name: the first is `{undated[0]}`. {_RENAME}")
        raise UsageError(f"{folder} has no file{f' that fits `{pattern}`' * bool(pattern)}. Check --folder and --path.")

    archive, kinds = Archive(), {_kind(name) for names in by_time.values() for name in names}
    for at, names in sorted(by_time.items()):
        if len(names) == 1 or has_parts:
            archive.snapshots.append(_snapshot(folder, names, at))
        else:
            fault = "These files have the same time. Choose one with --path, or put the hour in their names."
            archive.unreadable.append(Unreadable(_named(names), fault))
    archive.unreadable += [Unreadable(_named([n]), f"It has no date. {_RENAME}") for n in undated if _kind(n) in kinds]
    if others := [name for name in undated if _kind(name) not in kinds]:
        archive.notes.append(f"Passed over {plural(len(others), 'file')} of other kinds, undated: {_named(others)}")
    return archive


def time_in(name: PurePath, zone: tzinfo, day_zone: tzinfo) -> datetime | None:
    """The file's own name counts before its folder's.

    `zone` is that of a time which names none. A date alone is that day both in `day_zone` and in UTC.
    """
    for pattern in (_DAY, _UNIX_TIME, _MONTH):
        for found in reversed(list(pattern.finditer(name.as_posix()))):
            if pattern is _UNIX_TIME:
                return datetime.fromtimestamp(int(found[1]), UTC)
            if at := _time_of({part: text for part, text in found.groupdict().items() if text}, zone, day_zone):
                return at
    return None


def _time_of(parts: dict[str, str], zone: tzinfo, day_zone: tzinfo) -> datetime | None:
    day = f"{parts['year']}-{parts['month']}-{parts.get('day', '01')}"
    hour = parts.get("hour") or parts.get("only_hour")
    offset = re.sub(r"(?<=\d)[-:]", "", parts.get("zone", ""))
    try:
        at = isoparse(f"{day}T{hour or '00'}:{parts.get('minute', '00')}:{parts.get('second', '00')}{offset}")
    except ValueError:
        return None
    if not hour:
        return max(at.replace(tzinfo=UTC), at.replace(tzinfo=day_zone).astimezone(UTC))
    return at.replace(tzinfo=at.tzinfo or zone).astimezone(UTC)


def _snapshot(folder: Path, names: list[Path], at: datetime) -> Snapshot:
    states = [(folder / name).stat() for name in names]
    mark = digest([_named(names), [(state.st_size, state.st_mtime_ns) for state in states]])
    return Snapshot(_named(names), at, mark, [SavedFile(str(n), partial(_open, folder / n)) for n in names])


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _kind(name: Path) -> str:
    return PurePath(plain_name(name.name)).suffix.lower()


def _named(names: list[Path]) -> str:
    return one_line(clean_text(", ".join(map(str, names))), 200)
