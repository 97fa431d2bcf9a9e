"""Splits text into sentences. In doubt it joins two, since half a sentence can mislead and two cannot."""

import re

_STOP = re.compile(r"\n+|(?<=[.!?]) +|(?<=[。！？])")
_LONGEST_ABBREVIATION = 12
_ABBREVIATION = re.compile(
    r"""(?<![\w'’])(
        [^\W\d] | ([^\W\d]{1,2}\.)+[^\W\d]  # z. B., an initial, e.g., Ph.D.
        | inc|ltd|co|corp|llc|plc|pty|bros|dept|mr|mrs|ms|dr|prof|jr|sr|st|ave|vs|cf|viz|etc|al|seq|approx|incl|excl
        | resp|esp|civ|cal|stat|supp|fed|bzw|ggf|vgl|inkl|zzgl|gem|ca|usw|evtl|sog|bspw|insb|str|mme|sra|ej|ecc
    )\.\Z""",
    re.IGNORECASE | re.VERBOSE,
)
# These are words too, or may end a sentence, so they count only before a number.
_REFERENCE = re.compile(
    r"""\b(
        nos?|nr|núm|arts?|secs?|sect|subsec|paras?|par|cl|ch|chap|pt|pp|vol|fig|tab|app|sched|reg|dir|ref|rev|ver|ed
        | abs|ziff|lit|kap|rn|tel|ext|max|min|est
        | (?-i:[A-Z][a-z]{1,3})  # Jan. 5, Ste. 100
    )\.\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"[\d§(#$€£]|[IVX]+\b|[A-Z]\b[-.\d]")
_NUMBERING = re.compile(r"\s*((§|Art\.|Article|Section) ?)?(\d+(\.\d+)*|[IVX]+)\.")
_DAY = re.compile(r"\b\d\d?\.\Z")
_MONTH = re.compile(r"(Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember)\b")


def split_at_stops(text: str) -> list[str]:
    """At every full stop, even an abbreviation's."""
    return [piece for piece in _STOP.split(text) if piece.strip()]


def sentences(text: str) -> list[str]:
    found, start = [], 0
    for stop in _STOP.finditer(text):
        if not (stop[0].startswith(" ") and _goes_on(text, start, *stop.span())):
            found.append(text[start : stop.start()])
            start = stop.end()
    return [sentence for sentence in (*found, text[start:]) if sentence.strip()]


def _goes_on(text: str, start: int, end: int, following: int) -> bool:
    if text[end - 1] != ".":
        return False
    near = max(end - _LONGEST_ABBREVIATION, start)
    return bool(
        text[following : following + 1].islower()
        or _ABBREVIATION.search(text, near, end)
        or (_NUMBER.match(text, following) and _REFERENCE.search(text, near, end))
        or (_MONTH.match(text, following) and _DAY.search(text, near, end))
        or _NUMBERING.fullmatch(text, start, end)
    )
