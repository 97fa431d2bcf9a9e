"""Relative times and countdowns. One that is part of what the text says, such as a term of a policy, is no noise."""

import re
from datetime import timedelta

from vedette.core.patterns import lazy_pattern
from vedette.sources.page.noise.spots import BLANK, TIMER, UNIT, UNITS, Spot

_VERB = (
    r"(?:posted|updated|published|edited|modified|created|added|asked|answered|submitted|commented|replied|opened"
    r"|reviewed|written|uploaded|checked|refreshed|synced|seen|active|joined|released|listed|update|activity"
    r"|aktualisiert|veröffentlicht|publié|mis à jour|publicado|actualizado|atualizado|aggiornato|pubblicato)"
)
_STAMP = lazy_pattern(rf"^\W*(?:\w+ )?{_VERB}(?!\w)|\b(?:was|were|last) {_VERB}(?!\w)|更新|投稿|发布")
_JUST_THE_VERB = lazy_pattern(rf"{_VERB}(?: on)?:? ?$")
_BYLINE = re.compile(rf"^\W*$|^\W*(?:(?:by|in|on|via|from|at|von|par|por)\b|{BLANK})")
_THRESHOLD = re.compile(r"\b(?:than|least|most|within|to|before|after|since|until|from)\b")
_AMOUNT = lazy_pattern(rf"(?:(\d+)\+? ?|\s)({UNIT})(?![a-zà-ÿ])", re.IGNORECASE)
_DAY, _MOST_WORDS, _MOST_WORDS_OF_STAMP = 86_400, 3, 10


def is_age(spot: Spot) -> bool:
    """By the words around it."""
    if spot.form == "left":
        return spot.words <= _MOST_WORDS + 1 and not (spot.is_in_sentence and "!" not in spot.after)
    if spot.form == "day":  # "Ships today" is a status
        return _is_stamp(spot) and bool(_JUST_THE_VERB.search(spot.before))
    if spot.form != "age":
        return False
    if _is_stamp(spot):
        return True
    if _THRESHOLD.search(" ".join([*spot.before.split()[-1:], spot.text.lower()])) and spot.words:
        return False
    if spot.is_in_sentence:
        return spot.words == 0
    return spot.words <= _MOST_WORDS or not spot.before.strip() or bool(_BYLINE.search(spot.after))


def has_only_aged(old: Spot, new: Spot, elapsed: timedelta) -> bool:
    if "moment" in (old.form, new.form):  # many sites give the date once a thing is old
        age = new if old.form == "moment" else old
        return age.form != "left" and is_age(age) and (_is_stamp(age) or (age is old and not age.words))
    if "day" in (old.form, new.form) and not old.words:
        return new.form == "day" if old.form == "age" else _seconds(new)[0] >= _DAY  # "1 day" after "yesterday"
    if not (is_age(old) and is_age(new)) or (old.form == "left") != (new.form == "left"):
        return False
    (was, unit), (now, new_unit) = _seconds(old), _seconds(new)
    slack = elapsed.total_seconds() + max(unit, new_unit)
    if old.form == "left":
        return 0 <= was - now <= slack
    if _is_stamp(old):
        return True
    if now < was:  # "Last incident: 20 days ago" starts again because something has happened
        return was < 3600 and not old.words
    return not old.words or old.has_company or now < _DAY or now - was <= slack


def _is_stamp(spot: Spot) -> bool:
    is_brief = spot.words <= _MOST_WORDS_OF_STAMP and bool(_BYLINE.search(spot.after))
    return is_brief and bool(_STAMP.search(spot.before))


def _seconds(spot: Spot) -> tuple[int, int]:
    """And its smallest unit."""
    if timer := re.fullmatch(TIMER, spot.text):  # its seconds are no more exact than the time of a poll
        return int(timer[1]) * 3600 + int(timer[2]) * 60 + int(timer[3]), 60
    amounts = [
        (int(count or 1), next(size for size, names in UNITS.items() if re.fullmatch(names, name, re.IGNORECASE)))
        for count, name in _AMOUNT.findall(spot.text)
    ]
    return sum(count * size for count, size in amounts), min((size for _, size in amounts), default=1)
