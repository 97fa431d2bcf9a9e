"""An update as the places that changed, each with its headings and the text around it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from vedette.core.domain import Item
from vedette.formats.diff import changed_fields, excerpts, has_lines, hunks, is_long, lines_of, show_value
from vedette.formats.sections import Sections, is_label
from vedette.formats.sentences import sentences

_SENTENCES_AROUND = 3
_AROUND_IN_A_LINE = 120
_OVERLAP_BYTES = 200


@dataclass(frozen=True)
class Passage:
    field: str | None  # None for the body
    removed: list[str]
    added: list[str]
    headings: tuple[str, ...] = ()
    before: tuple[str, ...] = ()
    after: tuple[str, ...] = ()

    def pieces(self, size: int) -> Iterator["Passage"]:
        """With at most `size` bytes of changed lines each. Both sides advance together, so old and new stay near."""
        if sum(map(_size, self.removed + self.added)) <= size:
            yield self
            return
        room = size // 2 if self.removed and self.added else size
        sides = (packed(lines, room) for lines in (self.removed, self.added))
        pairs = list(zip_longest(*sides, fillvalue=list[str]()))
        for number, (removed, added) in enumerate(pairs, 1):
            before, after = self.before if number == 1 else (), self.after if number == len(pairs) else ()
            yield replace(self, removed=removed, added=added, before=before, after=after)


def changed_passages(previous: Item, item: Item) -> Iterator[Passage]:
    for name, old, new in changed_fields(previous, item):
        is_text = has_lines(old, new) or is_long(old, new)
        found = list(_in_text(name, lines_of(old), lines_of(new))) if is_text else []
        went, came = (" ".join(show_value(each).splitlines()) for each in (old, new))
        yield from found or _narrowed(Passage(name, [went], [came]))
    yield from _in_text(None, previous.body.splitlines(), item.body.splitlines())


def packed(lines: list[str], size: int) -> Iterator[list[str]]:
    """Runs of whole lines within `size` bytes. Only a line that is longer by itself is cut."""
    run: list[str] = []
    used = 0
    for line in (piece for whole in lines for piece in split_text(whole, size - _size(""))):
        if run and used + _size(line) > size:
            yield run
            run, used = [], 0
        run.append(line)
        used += _size(line)
    if run:
        yield run


def split_text(text: str, size: int) -> Iterator[str]:
    """Pieces of at most `size` bytes. They overlap, so a sentence on a border is whole in one of them."""
    encoded, overlap = text.encode(), min(_OVERLAP_BYTES, size // 2)
    for start in range(0, max(len(encoded) - overlap, 1), size - overlap):
        yield encoded[start : start + size].decode(errors="ignore")


def _in_text(field: str | None, old_lines: list[str], new_lines: list[str]) -> Iterator[Passage]:
    lines = [line for line in new_lines if line.strip()]
    numbered = [(number, sentence) for number, line in enumerate(lines) for sentence in sentences(line)]
    old, new = sentences("\n".join(old_lines)), [sentence for _, sentence in numbered]
    found = list(hunks(old, new, in_place=True))
    sections = Sections(lines)
    shown = 0  # context is unchanged text, so it stops at the neighbouring changes
    for (start, removed, added), following in zip_longest(found, [start for start, _, _ in found[1:]]):
        end, line = start + len(added), numbered[start][0] if start < len(new) else len(lines)
        headings = sections.headings(line, in_list=is_label(lines[line] if added else removed[0]))
        before = tuple(new[max(start - _SENTENCES_AROUND, shown) : start])
        after = tuple(new[end:following][:_SENTENCES_AROUND])
        yield from _narrowed(Passage(field, removed, added, headings, before, after))
        shown = end


def _narrowed(passage: Passage) -> Iterator[Passage]:
    """Text that has no sentence ends is cut down to the stretches that differ."""
    if passage.removed and passage.added and is_long(*passage.removed, *passage.added):
        for removed, added in excerpts(passage.removed, passage.added, _AROUND_IN_A_LINE):
            yield replace(passage, removed=removed, added=added)
    else:
        yield passage


def _size(line: str) -> int:
    return len(line.encode()) + len("+ \n")
