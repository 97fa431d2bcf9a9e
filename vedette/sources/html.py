"""The visible text of HTML."""

from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vedette.core.text import clean_text

_BLOCKS = (
    "address,article,aside,blockquote,br,caption,dd,details,div,dl,dt,figcaption,footer,form,"
    "h1,h2,h3,h4,h5,h6,header,hr,li,main,nav,ol,option,p,pre,section,summary,table,tr,ul"
)
_UNSEEN = "script,style,template,iframe,title"
_NAVIGATION = "nav,[role=navigation],[role=search],dialog,[role=dialog]"
_FRAME = ":is(header,footer,aside):not(article *,section *),[role=banner],[role=contentinfo],[role=complementary]"
_BREAK = "\ue002"  # line ends in HTML are only white space, so a block's edge needs a mark of its own
_LONGEST_SCRIPT_NOTICE = 300


def html_to_text(html: str) -> str:
    body = LexborHTMLParser(f"<body>{html}").body
    return text_of(body) if body else ""


def text_of(node: LexborNode, without: str = _UNSEEN) -> str:
    """A line for each block. The node is left as it was."""
    node = node.clone()
    for unseen in _inside(node, without):
        unseen.decompose(recursive=False)
    # A short one asks for scripts to be turned on. A long one is the content, for readers that run none.
    for fallback in _inside(node, "noscript"):
        if len(fallback.text(strip=True)) <= _LONGEST_SCRIPT_NOTICE:
            fallback.decompose(recursive=False)
    for listing in node.css("pre"):
        for part in [part for part in listing.traverse(include_text=True) if part.is_text_node]:
            part.replace_with(part.text().replace("\n", _BREAK))
    for block in _inside(node, _BLOCKS):
        block.insert_before(_BREAK)
        block.insert_after(_BREAK)
    for cell in _inside(node, "td,th,button"):
        cell.insert_after(" ")
    return tidy_lines(node.text().split(_BREAK))


def tidy_lines(lines: Iterable[str]) -> str:
    # Most lines are tidy already, and splitting them into words would take longer than parsing the page.
    stripped = filter(None, map(str.strip, lines))
    tidy = [line if "  " not in line and line.isprintable() else " ".join(line.split()) for line in stripped]
    return clean_text("\n".join(tidy))


def main_text(tree: LexborHTMLParser) -> str:
    """The part that the page marks as its content, or else all but its header, footer and menus."""
    for landmark in ("main,[role=main]", "article"):
        found = outermost(tree.css(landmark))
        if len(found) == 1 and (text := text_of(found[0], f"{_UNSEEN},{_NAVIGATION}")):
            return text
    return text_of(tree.body, f"{_UNSEEN},{_NAVIGATION},{_FRAME}") if tree.body else ""


def outermost(nodes: Iterable[LexborNode]) -> list[LexborNode]:
    """Of nodes in document order, each once, and none that is inside another."""
    kept: dict[int, LexborNode] = {}
    for node in nodes:
        above: LexborNode | None = node
        while above is not None and above.mem_id not in kept:
            above = above.parent
        if above is None:
            kept[node.mem_id] = node
    return list(kept.values())


def _inside(node: LexborNode, selector: str) -> list[LexborNode]:
    itself = node.mem_id
    return [found for found in node.css(selector) if found.mem_id != itself]
