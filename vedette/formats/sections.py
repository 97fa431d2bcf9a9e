"""Which headings a line of plain text stands under. Stored text has no markup, so they are told by their form."""

import re

_LONGEST_LABEL = 80
_SENTENCE_ENDS = tuple(".!?,;:。！？、：")
_MARKED = re.compile(
    r"#{1,6} |\d+(\.\d+)+\.? [A-Z]|(§|Article|Section|Chapter|Annex|Appendix) ?[\dA-Z]+\b|第.{1,5}[条章]"
)
_NUMBERED = re.compile(r"\d+\. ")
_ENTRY = re.compile(r"^\s*[-*•|]|[$€£¥]")


def is_label(line: str) -> bool:
    """A heading, an entry of a list or a cell, and not prose."""
    return len(line) <= _LONGEST_LABEL and not line.rstrip().endswith(_SENTENCE_ENDS)


class Sections:
    def __init__(self, lines: list[str]) -> None:
        self._above: list[tuple[str, ...]] = []
        self._of_list: list[tuple[str, ...]] = []
        is_markdown = any(line.startswith("#") and _MARKED.match(line) for line in lines)
        heading: tuple[str, ...] = ()
        of_list, previous = heading, "."
        for line, following in zip(lines, [*lines[1:], ""], strict=False):
            self._above.append(heading)
            self._of_list.append(of_list)
            if is_markdown:
                heading = of_list = (line.lstrip("# "),) if line.startswith("#") else heading
            elif _may_head(line):
                is_numbered = _NUMBERED.match(line) and not any(map(_NUMBERED.match, (previous, following)))
                if is_numbered or _MARKED.match(line) or not is_label(following):
                    heading = of_list = (line,)
                elif not is_label(previous) and not previous.endswith((":", "：")):
                    of_list = (*heading, line)  # the list's own heading, or else its first entry
            previous = line
        self._above.append(heading)
        self._of_list.append(of_list)

    def headings(self, line: int, *, in_list: bool) -> tuple[str, ...]:
        """Those before the line of this number, in the text's order."""
        return (self._of_list if in_list else self._above)[line]


def _may_head(line: str) -> bool:
    return is_label(line) and not _ENTRY.search(line) and any(map(str.isalpha, line))
