"""The time of an entry: the right one, or none."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

import dateutil.parser

# dateutil reads GMT+1 as POSIX does: an hour behind.
_ZONE_BEFORE_OFFSET = re.compile(r"(GMT|UTC)(?=[+-]\d)|(?<=:\d\d) ?[A-Z]{2,5} ?(?=[+-]\d)")
_NO_DATE = datetime.min  # noqa: DTZ901
_NAMES_BY_HOURS = {
    -10: "HST",
    -9: "AKST",
    -8: "PST AKDT",
    -7: "MST PDT",
    -6: "CST MDT",
    -5: "EST CDT",
    -4: "EDT",
    -3.5: "NST",
    -3: "ADT ART BRT",
    -2.5: "NDT",
    0: "UT WET",
    1: "BST CET MET MEZ WAT WEST",
    2: "CAT CEST EET MESZ MEST SAST",
    3: "EAT EEST IDT MSK TRT",
    5: "PKT",
    5.75: "NPT",
    7: "ICT WIB",
    8: "AWST HKT MYT PHT SGT WITA",
    9: "JST KST WIT",
    9.5: "ACST",
    10: "AEST",
    10.5: "ACDT",
    11: "AEDT",
    12: "NZST",
    13: "NZDT",
}
_HOURS = {name: hours for hours, names in _NAMES_BY_HOURS.items() for name in names.split()}


def read_date(text: str, zone: ZoneInfo) -> datetime | None:
    """A date that cannot be read costs the entry its date and nothing else."""
    names: list[str] = []

    def offset_only(name: str | None, offset: int | None) -> int | None:
        names.extend([name] if name else [])
        return offset

    try:
        # Without a default, dateutil fills what is missing from today's date.
        moment = dateutil.parser.parse(_ZONE_BEFORE_OFFSET.sub(" ", text[:100]), default=_NO_DATE, tzinfos=offset_only)
        meant = moment.tzinfo or (_named(names[0], moment.year, zone) if names else zone)
        return moment.replace(tzinfo=meant).astimezone(UTC) if meant and moment.year > _NO_DATE.year else None
    except (ValueError, OverflowError):
        return None


def _named(name: str, year: int, zone: ZoneInfo) -> tzinfo | None:
    """The source's zone settles a name that several places use, such as `IST`."""
    for season in (datetime(year, month, 15, tzinfo=zone) for month in (1, 7)):
        if season.tzname() == name:
            return timezone(season.utcoffset() or timedelta())
    if name in _HOURS:
        return timezone(timedelta(hours=_HOURS[name]))
    return None if zone.key in ("UTC", "Etc/UTC") else zone
