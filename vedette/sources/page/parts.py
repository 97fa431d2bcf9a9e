"""The parts of a page that someone is likely to want to watch, each with a selector that should outlast a redesign."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vedette.core.text import one_line
from vedette.sources.html import outermost, text_of

_FRAME = "nav,footer,dialog,[role=navigation],[role=contentinfo],[role=dialog],[id*=cookie i],[class*=cookie i]"
_NAMED = "[itemprop={0}],[id*={0} i],[class*={0} i]"
# Each with what its text must hold, and its greatest length.
_KINDS = [
    ("Price", _NAMED.format("price"), r"\d", 120),
    ("Availability", ",".join(map(_NAMED.format, ("availability", "stock"))), r"\w", 200),
    ("Status", _NAMED.format("status"), r"\w", 400),
    ("Main content", "main,[role=main],article", r"\w", None),
    ("Table", "table", r"\w", None),
    ("Section", "section,div[id],ul[id],ol[id],ul[class],ol[class],dl,p[id],span[id]", r"\w", None),
]
_MOST_OF_KIND, _MOST_TRIED, _MOST_PARTS = 4, 30, 10
_MOST_ALIKE = 12  # a selector may match a few, such as the prices of all plans
_MOST_ELEMENTS = 30_000  # each selector that is tried goes through them all
_LONGEST_SAMPLE = 200
_LASTING_NAME = re.compile(r"(?!css-|sc-|jsx-)(?!.*\d.*\d.*\d)[A-Za-z][\w-]{1,39}", re.ASCII)  # no build made it up
_OF_STYLE = re.compile(
    r"\.(.*-\d+|(flex|grid|list|border|table|text|col|row|items|justify|bg|[mp][xytblr]?|[wh])(-.*)?)"
)


@dataclass(frozen=True)
class Part:
    select: str
    label: str
    sample: str  # the page's own text


def likely_parts(tree: LexborHTMLParser) -> list[Part]:
    if len(tree.css("*")) > _MOST_ELEMENTS:
        return []
    frame = {each.mem_id for each in tree.css(_FRAME) if each.tag not in ("html", "body")}
    by_text: dict[str, Part] = {}
    for label, candidates, needed, longest in _KINDS:
        found = 0
        inside = (node for node in tree.css(candidates) if frame.isdisjoint(each.mem_id for each in _upwards(node)))
        for node in islice(inside, _MOST_TRIED):
            if not (selector := _selector(tree, node, label.lower() if longest else None)):
                continue
            texts = [text_of(each) for each in outermost(tree.css(selector))]
            text = " ".join(texts)
            if text not in by_text and re.search(needed, text) and not (longest and max(map(len, texts)) > longest):
                heading = None if longest else node.css_first("caption,h1,h2,h3")
                named = f"{label}: {one_line(text_of(heading), 60)}" if heading else label
                by_text[text] = Part(selector, named.removesuffix(": "), one_line(text, _LONGEST_SAMPLE))
                if (found := found + 1) == _MOST_OF_KIND:
                    break
    return list(by_text.values())[:_MOST_PARTS]


def _selector(tree: LexborHTMLParser, node: LexborNode, word: str | None) -> str | None:
    """With a `word`, the names that hold it come first, and a few others of the same name may match too."""
    own = sorted(_names(node), key=lambda name: word is not None and word not in name.lower())
    own = [name for name in own if (word and word in name.lower()) or not _OF_STYLE.fullmatch(name)]
    above = [name for each in islice(_upwards(node), 1, 6) for name in _names(each) if name[0] == "#" or name == "main"]
    for selector in (*own[:4], *(f"{outer} {name}" for outer in above[:2] for name in own[:2])):
        if len(tree.css(selector)) <= (_MOST_ALIKE if word else 1):
            return selector
    return None


def _names(node: LexborNode) -> Iterator[str]:
    for attribute, form in (("id", "#{}"), ("itemprop", "[itemprop={}]"), ("class", ".{}")):
        written = node.attributes.get(attribute) or ""
        names = written.split() if attribute == "class" else [written]
        yield from (form.format(name) for name in names if _LASTING_NAME.fullmatch(name))
    if node.tag in ("main", "article", "table", "section", "dl"):
        yield node.tag


def _upwards(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.is_element_node:
        yield node
        node = node.parent
