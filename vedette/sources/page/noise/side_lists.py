"""Finds the lists of links that stand beside a page's content, and its cookie banner.

A page whose content is a list has no such lists, unless it names them as something else, such as related articles.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from selectolax.lexbor import LexborNode

from vedette.core.text import digest
from vedette.sources.page.noise.positions import line_spans

_OTHERS = re.compile(
    r"^\W*(?:\w+ )?(?:related|similar)|(?<![a-z])(?:also (?:like|bought|viewed|read|enjoy)|see also"
    r"|(?:read|up) next|keep reading"
    r"|more (?:from|stories|articles|posts|like this)|other (?:articles|stories|posts)|might (?:like|be interested)"
    r"|recommended for you|ähnliche|verwandte|auch interess|lire aussi|similaires|connexes|relacionad|correlat)"
    r"|関連|相关",
    re.IGNORECASE | re.MULTILINE,
)
_PROMOTED = re.compile(r"popular|trending|recommend|suggested|most (?:read|viewed|shared)|meistgelesen", re.IGNORECASE)
_FRAME = re.compile(r"(?<![a-z])(?:footer|sidebar|breadcrumbs?|toc)(?![a-z])", re.IGNORECASE)
_CONSENT = ",".join(f"[{key}*={word} i]" for key in ("id", "class") for word in ("cookie", "consent", "onetrust"))
_ACCEPTS = re.compile(r"accept|agree|allow|got it|\bok\b|akzeptier|zustimm|acept|accett|aceit|同意", re.IGNORECASE)
_LANGUAGES = ",".join(f"select[{key}*={word} i]" for key in ("name", "id", "class") for word in ("lang", "locale"))
_LEGAL = re.compile(r"privacy|terms|legal|imprint|impressum|datenschutz|mentions|privacidad", re.IGNORECASE)
_PRICE = re.compile(r"[$€£¥] ?\d|\d ?[$€£¥円]")
_LINKS = "a[href],button"
_PLAIN_HEADINGS = ":is(h2,h3,h4,h5,h6):not(a *,button *):not(:has(a,button))"
_FEWEST_LINKS, _FEWEST_IN_FOOTER, _MOST_ENTRIES, _MOST_LINKS, _LEVELS = 3, 10, 12, 3000, 4
_MOST_LISTS = _MOST_IN_LIST = 150
_LONGEST_HEADING, _LONGEST_BANNER, _SHORTEST_PROSE, _SHORTEST_PARAGRAPH = 60, 1000, 300, 80


@dataclass(frozen=True)
class SideList:
    start: int  # of the page's lines
    end: int
    place: str = ""  # empty if the structure shows that it is noise. Otherwise only its history can
    entries: str = ""  # four characters of each one's digest


def side_lists(roots: Sequence[LexborNode], lines: list[str], read: Callable[[], str]) -> list[SideList]:
    """Among the lines that `read` gives from the roots, in their order."""
    widgets = [node for root in roots for node in _widgets(root)][:_MOST_LISTS]
    lists = [(node, root) for root in roots for node in _lists(root)][-_MOST_LISTS:]  # they mostly follow the content
    lists = [(node, root) for node, root in lists if _is_list(node)]
    spans, page = line_spans([*widgets, *(node for node, _ in lists)], lines, read), _Text(lines)
    found = [SideList(*spans[node.mem_id]) for node in widgets if node.mem_id in spans]
    found += filter(None, (page.side_list(*each, spans[each[0].mem_id]) for each in lists if each[0].mem_id in spans))
    apart: list[SideList] = []
    for each in sorted(found, key=lambda each: (each.start, -each.end)):
        if (not apart or each.start >= apart[-1].end) and each.end - each.start + 1 < len(lines):
            apart.append(each)
    return apart


class _Text:
    def __init__(self, lines: list[str]) -> None:
        self._lines = lines
        self._prose = sum(len(line) for line in lines if len(line) >= _SHORTEST_PARAGRAPH)

    def side_list(self, node: LexborNode, root: LexborNode, span: tuple[int, int]) -> SideList | None:
        links, size = _links(node), _size(node)
        own = self._lines[span[0] : span[1]]
        text, (names, headings) = "\n".join(own), _names(node, root)
        if "[file: " in text:  # a page's documents are part of what it says
            return None
        if _OTHERS.search("\n".join([*names.split(), names, headings])):
            return SideList(*span)
        prose = self._prose - sum(len(line) for line in own if len(line) >= _SHORTEST_PARAGRAPH)
        if prose < max(_SHORTEST_PROSE, len(text)) or _PRICE.search(text):
            return None
        if _PROMOTED.search(f"{names} {headings}"):
            return SideList(*span)
        # A box of links may also hold a status, so nothing but headings and separators can be beside them.
        headed = sum(map(_size, node.css(_PLAIN_HEADINGS)))
        if not headed and len(own) > 1 and not any(link in own[0] or own[0] in link for link in links):
            headed, span = len(own[0].replace(" ", "")), (span[0] + 1, span[1])  # which stays watched
        is_links = size - len("".join(links).replace(" ", "")) - headed <= len(links)
        is_last = not any(len(line) >= _SHORTEST_PARAGRAPH and "©" not in line for line in self._lines[span[1] :])
        if is_links and (_FRAME.search(names) or (is_last and prose > 5 * size and _is_in_footer(node, root))):
            return SideList(*span)
        are_titles = _FEWEST_LINKS <= len(links) <= _MOST_ENTRIES and len(" ".join(links).split()) >= 3 * len(links)
        if not (is_links and are_titles):
            return None
        place = digest([node.tag, self._lines[max(span[0] - 1, 0)]])[:8]
        return SideList(*span, place, "".join(digest(link)[:4] for link in links))


def _widgets(root: LexborNode) -> Iterator[LexborNode]:
    for node in root.css(f"{_LANGUAGES},{_CONSENT}"):
        if node.mem_id == root.mem_id or node.css_first("h1,table") is not None or _size(node) > _LONGEST_BANNER:
            continue
        if node.tag == "select" or any(_ACCEPTS.search(each.text()) for each in node.css("button,[role=button]")):
            yield node


def _lists(root: LexborNode) -> Iterator[LexborNode]:
    """The elements of which several children are links, or hold one."""
    holders: set[int] = set()
    children: Counter[int] = Counter()
    parents: dict[int, LexborNode] = {}
    for node in root.css(_LINKS)[-_MOST_LINKS:]:
        while node.mem_id != root.mem_id and node.mem_id not in holders and (parent := node.parent) is not None:
            holders.add(node.mem_id)
            children[parent.mem_id] += 1
            parents[parent.mem_id] = node = parent
    return (parents[key] for key, count in children.items() if count > 1 and key != root.mem_id)


def _links(node: LexborNode) -> list[str]:
    return [text for link in node.css(_LINKS) if (text := " ".join(link.text().split()))]


def _is_list(node: LexborNode) -> bool:
    if node.css_first("h1") is not None or len(node.css(_LINKS)) > _MOST_IN_LIST:
        return False
    return len("".join(_links(node)).replace(" ", "")) >= 0.6 * _size(node) or _has_cards(node)


def _is_in_footer(node: LexborNode, root: LexborNode) -> bool:
    """Of a page that marks none: one of several columns of short links, among which are the legal ones."""
    above = node.parent
    while root.tag == "body" and above is not None and above.css_first("h1") is None:
        if len(found := above.css("a[href]")) >= max(_FEWEST_IN_FOOTER, 2 * len(node.css("a"))):
            links = [link.text().split() for link in found] if len(found) <= _MOST_IN_LIST else []
            is_short = sum(map(len, links)) <= 2.5 * len(links)
            return is_short and any(_LEGAL.search(" ".join(words)) for words in links)
        above = above.parent
    return False


def _has_cards(node: LexborNode) -> bool:
    """Each with a link, and with a summary or a price that is none."""
    cards = [child for child in node.iter() if _size(child) > _LONGEST_HEADING or child.css_first("a") is not None]
    is_alike = len({card.tag for card in cards}) == 1 and cards[0].tag in ("li", "div", "article")
    return is_alike and all(_starts_with_link(card) for card in cards)


def _starts_with_link(card: LexborNode) -> bool:
    titles = [text for link in card.css("a") if (text := link.text(strip=True))]
    return bool(titles) and card.text(strip=True).startswith(titles[0]) and len(card.css("p")) <= 2


def _names(node: LexborNode, root: LexborNode) -> tuple[str, str]:
    """What the markup calls it and the boxes that hold little else, and what their headings do."""
    names, headings, size = [], list[LexborNode](), _size(node)
    first = next((child for child in node.iter() if _size(child)), None)
    above: LexborNode | None = node
    for level in range(4 * _LEVELS):
        if above is None or above.mem_id == root.mem_id or above.css_first("h1") is not None:
            break
        if above.tag in ("aside", "footer") or above.attributes.get("role") in ("complementary", "contentinfo"):
            names.append("sidebar")
        if level < _LEVELS and _size(above) <= size + _LONGEST_HEADING:
            names += [above.attributes.get(key) or "" for key in ("id", "class", "aria-label", "data-testid")]
            before = above.prev
            while before is not None and not _size(before):
                before = before.prev
            headings += [before] if before is not None and not headings else []
        above = above.parent
    said = (each.text() for each in (first, *headings) if each is not None and _is_heading(each))
    return " ".join(names).replace("_", " ").replace("-", " "), "\n".join(said)


def _is_heading(node: LexborNode) -> bool:
    return _size(node) <= _LONGEST_HEADING and not (node.is_element_node and node.css_first("a,h1") is not None)


def _size(node: LexborNode) -> int:
    return len("".join((node.text() or "").split()))
