"""Enough about a text's language to choose the model that reads it."""

import re
import unicodedata
from collections import Counter

_SAMPLE = 9600  # characters
# Those of the languages on which the multilingual model was trained.
_READABLE_SCRIPTS = (
    *("LATIN", "CYRILLIC", "GREEK", "ARABIC", "HEBREW", "DEVANAGARI", "BENGALI", "TAMIL", "THAI"),
    *("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "HANGUL"),
)
_ENGLISH = """the of and to is are was were be been it that this for with on at by from not you your we our my i he she
they have has had will would can do does what how why when there but or"""
# Frequent words that English text lacks, a line for each language.
_FOREIGN = """der das und ist nicht ein eine einen mit von für auf zu sich wir ich sie wird sind wurde auch nach dem
le les des du une est pas pour dans sur avec nous vous je qui que ne sont au aux ce et
el los las una por para con del es se su al como pero está hay muy sin en la
il di che della sono gli una più anche nel alla questo
não uma os em foi são ao dos das você
het een van niet zijn voor op dat ik wordt naar ook
och att det är inte på för av som og ikke til
nie się jest że od dla
bir ve bu için ile değil
yang dan tidak ini itu dengan untuk dari saya
ja ei että oli ovat
kwa katika"""
_ENGLISH_WORDS, _FOREIGN_WORDS = frozenset(_ENGLISH.split()), frozenset(_FOREIGN.split())
_WORD = re.compile(r"(?<![^\s\"'(¿¡])[^\W\d_]+(?=[.,;:!?\"')]*(?:\s|$))")  # not a piece of an address or of code


def is_mostly_latin(text: str) -> bool:
    return _is_mostly(text, ("LATIN",))


def has_readable_script(text: str) -> bool:
    return _is_mostly(unicodedata.normalize("NFKC", text[:_SAMPLE]), _READABLE_SCRIPTS)


def is_english(text: str) -> bool:
    """Names, codes and slang count as English, so that it takes plain signs of another language to need its model."""
    sample = unicodedata.normalize("NFKC", text[:_SAMPLE])
    words = _WORD.findall(sample)
    english = sum(word.lower() in _ENGLISH_WORDS for word in words)
    foreign = [
        word.lower()
        for word in words
        if (word.lower() in _FOREIGN_WORDS and not word.isupper())
        or (len(word) > 1 and word.islower() and not word.isascii())
    ]
    # A Han character or a kana says about as much as an English word, and such text has no spaces.
    wide = sum(c.isalpha() and unicodedata.east_asian_width(c) == "W" for c in sample)
    is_other = (len(set(foreign)) >= 2 and len(foreign) > english) or wide > len(words)
    return is_mostly_latin(sample) and not is_other


def _is_mostly(text: str, scripts: tuple[str, ...]) -> bool:
    letters = Counter(filter(str.isalpha, text[:_SAMPLE]))
    within = sum(count for letter, count in letters.items() if unicodedata.name(letter, "").startswith(scripts))
    return within * 2 >= letters.total()
