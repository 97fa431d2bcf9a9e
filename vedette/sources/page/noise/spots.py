"""Finds the parts of a line that may be noise: ages, dates, times of day and counts, each with the words around it."""

import re
from dataclasses import dataclass
from functools import lru_cache

from vedette.core.patterns import lazy_pattern

_LONGEST_LINE = 400
BLANK = "\0"  # which no stored text has

UNITS = {  # in seconds. The order tells `mo` from `m`, and `semaine` from `s`
    31_536_000: r"years?|yrs?|y|jahren?|jahr|années?|ans?|años?|ann[oi]|anos?|jaar|год\w*|лет|年|년",
    2_592_000: r"months?|mos?|monat(?:en)?|mois|mes(?:es|[ei])?|mês|maand(?:en)?|месяц\w*|[かヶヵカ个個]月|개월",
    604_800: r"weeks?|wks?|w|wochen?|semaines?|semanas?|settiman[ae]|weken|недел\w+|週間|周|週|주",
    86_400: r"days?|d|tag(?:en)?|jours?|d[ií]as?|giorn[oi]|dag(?:en)?|дн\w+|день|日|天|일",
    3600: r"hours?|hrs?|h|stunden?|std\.?|heures?|horas?|or[ae]|uur|час\w*|時間|小[时時]|시간",
    60: r"minut\w*|mins?|m|минут\w*|分[钟鐘]?|분",
    1: r"se[ckg][ou]nd\w*|secs?|s|moments?|секунд\w*|秒|초",
}
UNIT = "|".join(UNITS.values())
_SOME = r"(?:an?|one|a few|few|a couple of|several|eine[mr]|une?|una?|uma?|een) "
_SPAN = rf"(?:(?:(?<![\d.,])\d{{1,3}}\+? ?|\b{_SOME})(?:{UNIT})(?:,? (?:and )?\d{{1,2}} ?(?:{UNIT})){{0,3}})"
_ABOUT = r"(?:\b(?:about|over|almost|around|nearly|(?:less|more) than|etwa|environ) )?"
_AGE = (
    rf"{_ABOUT}{_SPAN}(?: (?:ago|geleden|fa|atrás|назад)\b| ?[前전])|\b(?:vor|il y a|hace|há) {_ABOUT}{_SPAN}\b"
    r"|\b(?:just now|moments ago|gerade eben|à l['’]instant)\b|たった今|刚刚"
)
_DAY = (
    r"\b(?:(?:earlier )?today|yesterday|(?:this|last) (?:week|month|year)|in the (?:last|past) (?:hour|day|week)"
    r"|heute|gestern|aujourd['’]hui|hoy|ayer)\b"
)
TIMER = r"(?<![\d:])(\d{1,3}):([0-5]\d):([0-5]\d)"
_TO_GO = rf"(?:{TIMER}|{_SPAN})"
_LEFT = rf"(?:(?<=ends in )|(?<=closes in )|(?<=starts in )){_TO_GO}\b|{_TO_GO}(?= (?:left|remaining)\b)"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?:{'|'.join(MONTHS)})[a-z]{{0,6}}\.?"
_DATE = (
    r"(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?(?:(?<![\d.])(?:\d{4}-\d\d-\d\d|\d\d?[./]\d\d?[./]\d{4}"
    rf"|\d{{4}}[/年]\d\d?[/月]\d\d?日?|\d\d?(?:st|nd|rd|th|\.)? {_MONTH},? \d{{4}})"
    rf"|\b{_MONTH} \d\d?(?:st|nd|rd|th)?,? \d{{4}})"
)
TIME = r"(?<![\d:])([012]?\d):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?(?!\d)(?: ?([ap])\.?m\b)?"
_COUNTED = (
    r"(?:page ?)?views?|likes?|comments?|repl(?:y|ies)|shares|followers?|subscribers?|(?:up)?votes?|points?|stars|forks"
    r"|visit(?:or)?s|hits|reads|downloads|reactions?|reviews?|ratings|claps|aufrufe|kommentare?|besucher|vues"
    r"|commentaires?|visitas|vistas|comentarios?|visualizzazioni"
)
PRESENT = (
    r"(?:(?:other )?(?:people|users|members|guests|visitors|others|customers) )?(?:are )?(?:currently )?"
    r"(?:online|viewing|watching|looking at|found this)"
)
_NUMBER = r"(?<![\d.,$€£¥])\d+(?:[.,]\d+)*(?: ?[km]\b)?"
_SPOT = lazy_pattern(
    rf"(?P<age>{_AGE})|(?P<day>{_DAY}(?:,? (?:at )?{TIME})?)|(?P<left>{_LEFT})"
    rf"|(?P<moment>{_DATE}(?:(?:T|,? (?:at |um )?){TIME})?|{TIME}(?:,? (?:on )?{_DATE})?)"
    rf"|(?P<took>(?:(?<=generated in )|(?<=rendered in )|(?<=loaded in ))[\d.,]+ ?(?:ms|s|secs?|seconds)\b)"
    rf"|(?P<count>{_NUMBER} ?(?:{PRESENT}|{_COUNTED})\b"
    rf"|\b(?:{_COUNTED}|(?:users |members )?online)(?::| ?\(| ) ?{_NUMBER}\)?"
    rf"|\b(?:this \w+ (?:has been|was) )?(?:read|viewed|visited|downloaded|shared) {_NUMBER} times\b"
    rf"|\bvisitor (?:number|no\.|#) ?{_NUMBER})",
    re.IGNORECASE,
)
_MAY_HAVE_SPOT = re.compile(
    r"\d|ago|now|day|week|month|year|hour|vor |il y a|hace |há |eben|instant"
    r"|heute|gestern|hui|hoy|ayer| fa|geleden|[今刚]",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"[|·•—–()\[\]]| [-/] |(?<=[^\W\d][.!?])\s")
_WORD = re.compile(r"[\u3040-\u9fff]{1,3}|[^\W_]+(?:['’][^\W_]+)?")


@dataclass(frozen=True)
class Spot:
    form: str  # the name of its group in the pattern
    text: str
    before: str  # as far as its sentence or the next separator, in lower case, with other spots blank
    after: str
    has_company: bool  # its line has other spots, as a byline does

    @property
    def words(self) -> int:
        return len(_WORD.findall(f"{self.before} {self.after}"))

    @property
    def is_in_sentence(self) -> bool:
        return self.after.rstrip().endswith((".", "!", "?", "。", ";"))


@lru_cache(maxsize=4096)
def spots_in(line: str) -> tuple[str, tuple[Spot, ...]]:
    """The line with a blank for each spot, and the spots."""
    if len(line) > _LONGEST_LINE or not _MAY_HAVE_SPOT.search(line):
        return line, ()
    found = list(_SPOT.finditer(line))
    blanked = _SPOT.sub(BLANK, line) if found else line
    pieces, spots = blanked.lower().split(BLANK), []
    for number, match in enumerate(found, 1):
        before, after = BLANK.join(pieces[:number]), BLANK.join(pieces[number:])
        around = _SEPARATOR.split(before)[-1], _SEPARATOR.split(after)[0]
        spots.append(Spot(match.lastgroup or "", match[0], *around, has_company=len(found) > 1))
    return blanked, tuple(spots)


def filled(blanked: str, texts: list[str]) -> str:
    return "".join(piece + text for piece, text in zip(blanked.split(BLANK), [*texts, ""], strict=True))
