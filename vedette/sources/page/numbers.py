"""Numbers as shops write them."""

import math
import re
import unicodedata

from price_parser import Price

from vedette.sources.html_marks import MARKS

_MINUS = r"(?<![\w%])[-−▲△][$€£¥]?"
_MYRIADS = re.compile(r"(?:\d[\d,]*(?:\.\d+)?(?:千?[兆億万]|千))+(?:\d[\d,]*)?")
_PERCENTAGE = re.compile(r"\d[\d.,]* ?%")
_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4, "千": 10**3, "": 1}
_LONGEST_TEXT = 1000
_RAISED_CENTS = re.compile(r"(\d(?:[\d.,' \xa0]*\d)?)[.,]? ?([$€£]?) ?([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])")
_FOOTNOTE = re.compile("[⁰¹²³⁴-⁹]+")


def read_number(text: str, decimal: str | None) -> tuple[float | None, bool]:
    """The number, and whether its one mark could be either a decimal or a thousands mark."""

    text = MARKS.sub(" ", text)[:_LONGEST_TEXT].strip()
    if cents := _RAISED_CENTS.search(text):
        whole = re.sub(r"\D", "", cents[1])
        text, decimal = f"{text[: cents.start()]}{whole}.{unicodedata.normalize('NFKC', cents[3])}{cents[2]}", "."
    text = unicodedata.normalize("NFKC", _FOOTNOTE.sub("", text)).replace("’", "'")
    if text.casefold() in ("free", "無料"):
        return 0.0, False
    if not re.search(r"\d", text):
        return None, False  # the library would read "free shipping" as a price of 0
    # A percentage counts only where there is no other number, since beside a price it is a discount.
    others = _PERCENTAGE.sub(" ", text)
    text = others if re.search(r"\d", others) else text.replace("%", " ")
    price = Price.fromstring(text, decimal_separator=decimal)
    if price.amount is None or not price.amount_text or not re.search(r"\d", price.amount_text):
        return None, False

    written, amount = price.amount_text, float(price.amount)
    start = max(text.find(written), 0)
    is_unclear = False
    if myriads := _MYRIADS.match(text, start):
        amount = _sum_of_myriads(myriads[0])
    elif not decimal and re.fullmatch(r"(0|\d{4,})[.,]\d{3}", written):
        amount = float(written.replace(",", "."))  # no group of thousands starts like this
    elif not decimal and re.fullmatch(r"\d+[.,]\d{3}", written):
        is_unclear = "." in written or not price.currency
    if re.search(f"{_MINUS}$", text[:start]):
        amount = -amount
    return amount if math.isfinite(amount) else None, is_unclear


def _sum_of_myriads(written: str) -> float:
    total = group = 0.0
    for digits, unit in re.findall(r"([\d.]*)([兆億万千]?)", written.replace(",", "")):
        group += float(digits or 0) * (_UNITS[unit] if unit == "千" else 1)
        if unit != "千":
            total, group = total + group * _UNITS[unit], 0.0
    return round(total, 6)
