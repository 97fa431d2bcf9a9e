"""Checks the figures in what a model wrote against the counts and the items.

Figures in digits are checked in any language. The words for a rise, a fall and a period are known in English.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from vedette.briefings.counts import Count, Counts
from vedette.formats.figures import Figure, figures_in, folded

_SENTENCE = re.compile(r"[.!?]\s+|[。;]")
_CLAUSE = re.compile(r",\s+|、|\s(?:and|but|while|whereas)\s")
_PERIOD = r"(?:period|week|month|day|year|edition|briefing|time)"
_PAST = re.compile(rf"\b(?:(?:last|previous|prior) {_PERIOD}|{_PERIOD}s? (?:before|earlier|ago)|yesterday)\b")
_EARLIER = re.compile(rf"{_PAST.pattern}|\b(?:before|previously|earlier)\b")
_OF_ALL = re.compile(r"\b(?:total|overall|all|altogether)\b")
_OF_EACH = re.compile(r"\b(?:each|both|apiece)\b")
_DIRECTIONS = {
    1: re.compile(r"\b(?:r[io]s(?:e[ns]?|ing)|up|increas\w+|gr[eo]w\w*|more|higher|jump\w*|surg\w+|climb\w*)\b"),
    -1: re.compile(r"\b(?:f[ae]ll\w*|down|decreas\w+|drop\w*|declin\w+|fewer|less|lower)\b"),
    0: re.compile(r"\b(?:unchanged|same|steady|flat|stable)\b"),
}
_LONG_WORD = re.compile(r"\w{4,}")
_ID = re.compile(r"[a-z].*\d|\d\.\d+\.")


def fault_in_trend(text: str, counts: Counts, of_items: Collection[str]) -> str | None:
    """Why it must not be sent, if so. Only an id or a version may come from the items."""
    ids = {each for each in of_items if _ID.match(each)}
    faults = (_fault(clause, about or [counts["total"]], counts, ids) for clause, about in _clauses(text, counts))
    return next(filter(None, faults), None)


def fault_in_story(text: str, counts: Counts, of_items: Collection[str], items_text: str) -> str | None:
    """The items are those that it cites. A clause may use the counts if it names a group or an earlier period."""
    for clause, about in _clauses(text, counts):
        new = [figure for figure in figures_in(clause) if not figure.is_among(of_items)]
        if any(phrase not in folded(items_text) for phrase in _PAST.findall(clause)):
            fault = fault_in_trend(clause, counts | {"total": about[0]} if about else counts, of_items)
        elif new and about:
            fault = _fault(clause, about, counts, of_items)
        else:
            fault = f"`{new[0].text}` is in none of the items that it cites." if new else None
        if fault:
            return fault
    return None


def is_about_another(text: str, cited: Iterable[str], others: Iterable[str]) -> bool:
    """A small model mixes the items' numbers up. Its words then come, by far, from an item that it does not cite."""
    words = set(_LONG_WORD.findall(folded(text)))
    own, other = (
        max((len(words.intersection(_LONG_WORD.findall(folded(item)))) for item in items), default=0)
        for items in (cited, others)
    )
    return other > max(2 * own + 1, 2)


def _clauses(text: str, counts: Counts) -> Iterator[tuple[str, list[Count]]]:
    """Each without the names in it, and with the groups that it is about: those last named in its sentence."""
    longest_first = sorted(counts["groups"], key=lambda count: -len(count["value"] or ""))
    text = re.sub(rf"(last )?(?<![\d.,]){counts['length']}", "period", folded(text))
    # A name may hold a comma or a figure, so one private character stands in for it.
    for place, count in enumerate(longest_first):
        if (name := folded(count["value"] or "")) and not name.isdecimal():
            text = re.sub(rf"(?<![a-z0-9]){re.escape(name)}(?![a-z0-9])", chr(0xE000 + place), text)
    for sentence in _SENTENCE.split(text):
        about: list[Count] = []
        has_claimed = False
        for clause in _CLAUSE.split(sentence):
            named = [count for place, count in enumerate(longest_first) if chr(0xE000 + place) in clause]
            if named or _OF_ALL.search(clause):
                about, has_claimed = named if has_claimed or not named else about + named, False
            has_claimed |= any(figures_in(clause)) or any(words.search(clause) for words in _DIRECTIONS.values())
            yield clause, about


def _fault(clause: str, about: Sequence[Count], counts: Counts, given: Collection[str]) -> str | None:
    directions = {sign for sign, words in _DIRECTIONS.items() if words.search(clause)}
    if (directions or _PAST.search(clause)) and any(count["before"] is None for count in about):
        return "It compares with a period that is not known."
    if directions and directions != {_sign(count["now"] - (count["before"] or 0)) for count in about}:
        return "The counts went another way."
    holds = all if _OF_EACH.search(clause) else any
    for figure in figures_in(clause):
        is_share = figure.before.endswith((" of ", " of the ")) and figure.is_among([str(counts["total"]["now"])])
        fits = (figure.is_among(_meant(figure, clause, count, counts["total"])) for count in about)
        if not (figure.is_among(given) or is_share or holds(fits)):
            return f"`{figure.text}` does not agree with the counts."
    return None


def _meant(figure: Figure, clause: str, count: Count, total: Count) -> set[str]:
    """What a figure may be, at its place in the clause."""
    now, before = count["now"], count["before"]
    if re.match(r" ?(%|per ?cent)", figure.after):
        part, whole = (now, total["now"]) if re.match(r"\D{1,10} of ", figure.after) else (now - (before or 0), before)
        return {f"{abs(100 * part / whole):.{digits}f}" for digits in (0, 1)} if whole else set()
    if before is None:
        return {str(now)}
    if re.search(r"\b(by|up|down|(increase|decrease|rise|fall|drop) of) $", figure.before) or re.match(
        r" (more|fewer|less)\b", figure.after
    ):
        return {str(abs(now - before))}
    if re.search(r"\b(from|against|compared (to|with)|versus|vs\.?|than) (the |just |only )?$", figure.before):
        return {str(before)}
    ratio = {f"x{now / before:g}"} if before else set()
    if figure.before.endswith(" to ") or re.match(r"[a-z ]{0,20} (now|this)\b", figure.after):
        return {str(now), *ratio}
    others = [each for each in figures_in(clause) if each != figure]
    if any(each.is_among([str(now)]) for each in others):
        return {str(before), str(now), *ratio}
    return {str(before if _EARLIER.search(clause) and not others else now), *ratio}


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)
