"""A field's values as the points of a chart."""

import math
import re
from collections.abc import Sequence
from datetime import datetime

from vedette.config.schema import Config
from vedette.formats.cells import LONGEST_TYPED, Conventions, clue_in, readings
from vedette.sources.files.settings import FilesConfig

Points = list[tuple[datetime, float]]
_UNIT = r"[A-Z]{0,2}[$¢-¥₠-⃀]|[円元%]|USD|EUR|GBP|JPY|CHF|CAD|AUD|CNY|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč"
_AMOUNT = re.compile(rf"([-−(]?)({_UNIT})?\s?([-−]?[\d.][\d.,'’\s]*?)\s?({_UNIT})?\)?")
_WITH_A_POINT = {"$", "US$", "USD", "£", "GBP", "¥", "円", "JPY"}  # so that $1,299 is over a thousand


class Series:
    """A number may be stored as text, with a currency or a percent sign. Only the latest such unit is charted."""

    def __init__(self, config: Config, source: str, values: Sequence[tuple[datetime, object]]) -> None:
        amounts = [(moment, *amount) for moment, value in values if (amount := _amount(value))]
        self.unit = next((unit for _, unit, _ in reversed(amounts) if unit), "")
        written = [(moment, number) for moment, unit, number in amounts if unit in ("", self.unit)]
        shown = {clue.choice for _, text in written if isinstance(text, str) and (clue := clue_in(text))} - {None}
        settings = config.sources.get(source)
        decimal: str | None = settings.decimal if isinstance(settings, FilesConfig) else None
        decimal = decimal or (shown.pop() if len(shown) == 1 else "." if self.unit in _WITH_A_POINT else None)
        self.points: Points = []
        self.unclear: str | None = None  # a value that can be read in two ways
        for moment, number in written:
            meanings = _meanings(number, decimal, self.unit) if isinstance(number, str) else [number]
            if len(meanings) > 1:
                self.unclear = f"{number} {self.unit}".strip()
            elif meanings and abs(meanings[0]) < 1e100:
                self.points.append((moment, float(meanings[0])))


def _amount(value: object) -> tuple[str, str | float] | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "", value
    if not isinstance(value, str) or len(value) > LONGEST_TYPED:
        return None
    if found := _AMOUNT.fullmatch(value.strip()):
        return found[2] or found[4] or "", "-" * bool(found[1]) + found[3]
    return "", value


def _meanings(text: str, decimal: str | None, unit: str) -> list[float]:
    if not unit and decimal != ",":  # as an API writes a decimal
        try:
            return [number] if math.isfinite(number := float(text)) else []
        except ValueError:
            pass
    found = readings(text, Conventions(decimal)) or readings(text, Conventions())
    return [each for each in found if type(each) in (int, float)]
