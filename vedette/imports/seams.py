"""Where two stretches of history meet, the later one's first listing may differ from the earlier only in form."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from vedette.core.domain import Absorbed
from vedette.evaluators.rules.fields import RuleFields
from vedette.imports.contents import Contents
from vedette.imports.timeline import Entry
from vedette.mirror.comparison import Difference, Stored, compare
from vedette.mirror.form import Form, Survey
from vedette.mirror.versions import BASELINE, RESAVED
from vedette.sources.base import Record, Source


class Seams:
    def __init__(self, source: Source[Any], rules: Sequence[RuleFields]) -> None:
        self._source, self._rules = source, rules
        self._form = Form()  # the last batch may be too small to show it again

    def absorb(self, contents: Contents, timelines: Sequence[Sequence[Entry]]) -> None:
        pairs = [pair for timeline in timelines for pair in pairwise(timeline) if _is_seam(*pair)]
        if not pairs:
            return
        survey = Survey()
        survey.listed = len(pairs) + sum(entry.is_moved for timeline in timelines for entry in timeline)
        for difference in self._compared(contents, pairs, Form()):
            survey.add(difference.suspects)
        self._form |= survey.form(survey.listed, lambda _: 0, max(after.at for _, after in pairs))
        for (_, after), difference in zip(pairs, self._compared(contents, pairs, self._form), strict=True):
            if not difference.changed:
                after.silent, after.absorbed = RESAVED, difference.absorbed or {"": Absorbed.SPELLING}

    def _compared(self, contents: Contents, pairs: Sequence[tuple[Entry, Entry]], form: Form) -> Iterator[Difference]:
        before, after = (contents.read(side) for side in zip(*pairs, strict=True))
        for old, new in zip(before, after, strict=True):
            yield compare(Stored(*old, ()), Record(*new), self._source, self._rules, form)


def _is_seam(before: Entry, after: Entry) -> bool:
    is_first_seen = after.change == "updated" and after.silent == BASELINE
    return bool(is_first_seen and before.origin != after.origin and before.hash and after.hash)
