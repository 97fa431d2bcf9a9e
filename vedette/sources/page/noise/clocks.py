"""Dates and times that only say when the page was made. Opening hours and deadlines are no noise."""

import re
from datetime import datetime, timedelta

from vedette.sources.page.noise.spots import MONTHS, TIME, Spot

_TIME = re.compile(TIME, re.IGNORECASE)
_IS_NOW = re.compile(
    r"\b(?:(?:current|server|local|system) (?:date|time)|time (?:is )?now|(?:it is|it['’]s|right) now|the time is"
    r"|today is|today['’]s date|generated|rendered|retrieved|served|refreshed|last (?:checked|check|sync(?:ed)?)"
    r"|all times are|aktuelle (?:uhr)?zeit|serverzeit|generiert)\b|^\W*(?:now|clock)\W*$|現在時刻|当前时间"
)
_IS_FRESH = re.compile(r"\b(?:updated?|as of|checked|stand|aktualisiert)\b|現在|更新")
_IS_TERM = re.compile(r"\b(?:next|will|effective|until|every|daily|is|are|by|must)\b")
_MOST_WORDS, _MOST_WORDS_OF_LABEL = 3, 6
_LAG, _ZONE_STEP, _DAY = 120, 1800, 86_400


def is_clock(spot: Spot) -> bool:
    """By its label."""
    if spot.form != "moment" or spot.words > _MOST_WORDS_OF_LABEL:
        return spot.form == "took"
    return bool(_IS_NOW.search(spot.before)) and not _IS_TERM.search(_IS_NOW.sub("", spot.before))


def may_tick(spot: Spot) -> bool:
    """It is a clock if the page's history shows that it moves at every poll."""
    time = _TIME.search(spot.text) if spot.form == "moment" else None
    return bool(time and (spot.words == 0 or (time[3] and spot.words <= _MOST_WORDS)))


def has_only_ticked(old: Spot, new: Spot, then: datetime, now: datetime) -> bool:
    if old.form != new.form or is_clock(old):
        return old.form == new.form
    if old.form != "moment" or old.words > _MOST_WORDS_OF_LABEL:
        return False
    was, time = _TIME.search(old.text), _TIME.search(new.text)
    old_date, date = (_TIME.sub("", spot.text) for spot in (old, new))
    if not (was and time):
        return not (was or time or old.words) and _is_date_of(old_date, then) and _is_date_of(date, now)
    if date != old_date and not _is_date_of(date, now):
        return False
    if _IS_FRESH.search(old.before + old.after) and not _IS_TERM.search(old.before):
        return True
    # With no label, it has kept time, in any zone. Round times are those of a schedule, which polls may share.
    start, end = _seconds(was), _seconds(time)
    has_kept_time = _is_near(end - start - (now - then).total_seconds(), _DAY if time[4] else _DAY // 2)
    is_round = start % 900 == end % 900 == 0
    return old.words <= _MOST_WORDS and has_kept_time and _is_near(end - now.timestamp(), _ZONE_STEP) and not is_round


def _seconds(time: re.Match[str]) -> int:
    hour = int(time[1]) % 12 + 12 * (time[4].lower() == "p") if time[4] else int(time[1])
    return hour * 3600 + int(time[2]) * 60 + int(time[3] or 0)


def _is_near(seconds: float, period: int) -> bool:
    return (seconds + _LAG) % period <= 2 * _LAG


def _is_date_of(text: str, moment: datetime) -> bool:
    """In some zone, and in any order."""
    numbers = [int(digits) for digits in re.findall(r"\d+", text)]
    numbers += [number for number, month in enumerate(MONTHS, 1) if month in text.lower()]
    days = (moment + timedelta(hours=hours) for hours in (-12, 0, 14))
    return any(sorted(numbers) == sorted([day.year, day.month, day.day]) for day in days)
