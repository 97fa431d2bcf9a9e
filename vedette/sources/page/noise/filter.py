"""The noise of one poll of a page: what its cursor remembers, what the mirror absorbs, and what `check` shows."""

from dataclasses import replace
from datetime import datetime

from vedette.core.domain import Item
from vedette.core.text import one_line, plural
from vedette.sources.base import Cursor, Fetch
from vedette.sources.page.noise.kinds import Choices, Noise
from vedette.sources.page.noise.memory import Memory
from vedette.sources.page.noise.side_lists import side_lists
from vedette.sources.page.noise.sieve import Sieve, kind_by_wording
from vedette.sources.page.noise.spots import spots_in
from vedette.sources.page.reader import PageReader, Part
from vedette.sources.web.documents import format_of

_MOST_SHOWN, _WIDTH = 5, 100


def calmed(fetch: Fetch) -> Cursor:
    """The cursor's part, after a poll that found the same text."""
    stored = fetch.earlier.get("noise")
    return {"noise": Memory.stored_as(stored).unchanged().stored() if stored[-1] else stored} if stored else {}


class NoiseFilter:
    """For the entries of a list, or with `whole` for a page."""

    def __init__(self, reader: PageReader, fetch: Fetch, whole: Part | None = None) -> None:
        choices, was = Choices.stored_as(fetch.noise), Memory.stored_as(fetch.earlier.get("noise"))
        lines = whole.text.splitlines() if whole else []
        # JSON is data, and a single line that a selector names is what its user wants to hear of.
        is_data = reader.config.path or format_of(reader.reply) == "JSON" or (reader.select and len(lines) == 1)
        if is_data or not reader.config.ignore_noise:
            choices = Choices(list(Noise), choices.lessons if reader.config.ignore_noise else [])
        roots = whole.roots if whole and not reader.config.ignore_order else ()
        self.memory = was.after(lines, side_lists(roots, lines, reader.text_again)) if whole else Memory()
        then = fetch.earlier.get("downloaded_at")
        self._sieve = Sieve(choices, datetime.fromisoformat(then) if then else fetch.now, fetch.now, was, self.memory)

    def sifted(self, stored: Item, item: Item) -> tuple[Item, set[Noise]]:
        body, kinds = self._sieve.sift(stored.body, item.body)
        # A page's title is no change by itself, and an entry's is part of its text.
        return replace(stored, body=body, title=item.title if kinds and body == item.body else stored.title), kinds

    def preview(self, item: Item) -> list[str]:
        lines = item.body.splitlines()
        found = [(kind, spot.text) for line in lines for spot in spots_in(line)[1] if (kind := kind_by_wording(spot))]
        found += [
            (Noise.SIDE_LIST, f"{plural(each.end - each.start, 'line')} from “{one_line(lines[each.start], 60)}”")
            for each in self.memory.lists
            if not each.place
        ]
        shown = []
        for kind in Noise:
            texts = [one_line(text, _WIDTH) for its, text in found if its == kind]
            if texts and kind not in self._sieve.choices.reported:
                more = f"; and {len(texts) - _MOST_SHOWN} more" * (len(texts) > _MOST_SHOWN)
                shown.append(f"  Noise, whose changes are ignored ({kind}): {'; '.join(texts[:_MOST_SHOWN])}{more}")
        return shown
