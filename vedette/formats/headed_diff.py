"""The diff that people read: whole sentences, under the heading of their section."""

from collections.abc import Iterator

from vedette.core.domain import Item
from vedette.formats.diff import describe_changes, hunks, label_above, signed
from vedette.formats.sections import Sections, is_label
from vedette.formats.sentences import sentences

_LONGEST_SENTENCE = 1500


def headed_diff(previous: Item | None, item: Item) -> str:
    """As `describe_changes`, and a line that starts with `# ` is a heading."""
    return describe_changes(previous, item, _by_section)


class _Text:
    def __init__(self, text: str) -> None:
        self._lines = [line for line in text.splitlines() if line.strip()]
        self._sections = Sections(self._lines)
        numbered = [(number, each) for number, line in enumerate(self._lines) for each in sentences(line)]
        self._line_numbers = [number for number, _ in numbered]
        self.sentences = [each for _, each in numbered]

    def headings(self, sentence: int) -> tuple[str, ...]:
        line = self._line_numbers[sentence]
        above, below = (self._sections.headings(each, in_list=False) for each in (line, line + 1))
        # A heading that came or went belongs to its own section, and not to the one before.
        return below if above and below != above else self._sections.headings(line, in_list=is_label(self._lines[line]))


def _by_section(old_text: str, new_text: str) -> Iterator[str]:
    if old_text == new_text:
        return
    old, new = _Text(old_text), _Text(new_text)
    shown: tuple[str, ...] = ()
    growth = 0
    for start, removed, added in hunks(old.sentences, new.sentences, in_place=True):
        headings = new.headings(start) if added else old.headings(start - growth)
        growth += len(added) - len(removed)
        if headings != shown:
            yield f"# {' › '.join(headings) or '(no heading)'}"
            shown = headings
        yield from (f"  {line}" for line in label_above(new.sentences, start, removed, added) if line not in headings)
        yield from signed(removed, added, longest=_LONGEST_SENTENCE)
