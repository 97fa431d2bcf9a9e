"""The text of HTML: as it is written, and as a reader sees it."""

import re
from collections.abc import Callable, Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from vedette.core.text import clean_text
from vedette.sources.html_hidden import hidden_within, struck_by_sheet
from vedette.sources.html_marks import MAY_BE_MARKED, STRUCK_START, is_struck, marks_of

_BLOCKS = (
    "address,article,aside,blockquote,br,caption,dd,details,div,dl,dt,figcaption,footer,form,"
    "h1,h2,h3,h4,h5,h6,header,hr,li,main,nav,ol,option,p,pre,section,summary,table,tr,ul"
)
_UNSEEN = "script,style,template,iframe,title"
_NAVIGATION = "nav,[role=navigation],[role=search],dialog,[role=dialog]"
_FRAME = ":is(header,footer,aside):not(article *,section *),[role=banner],[role=contentinfo],[role=complementary]"
_BREAK = "\ue002"  # line ends in HTML are only white space, so a block's edge needs a mark of its own
_LONGEST_SCRIPT_NOTICE = 300
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOSCRIPT = re.compile(r"<noscript\b.*?(?:</noscript|\Z)", re.DOTALL | re.IGNORECASE)
_IFRAME = re.compile(r"</?iframe\b[^<>]*>", re.IGNORECASE)

Reading = Callable[..., str]  # `text_of` or `written_text`


def parse(html: str) -> LexborHTMLParser:
    """A browser skips `noscript`, so an `iframe` that is left open in one must not swallow the page."""
    return LexborHTMLParser(_NOSCRIPT.sub(lambda found: _IFRAME.sub("", found[0]), html))


def html_to_text(html: str) -> str:
    body = LexborHTMLParser(f"<body>{html}").body
    return written_text(body) if body else ""


def text_of(node: LexborNode, without: str = _UNSEEN) -> str:
    """Without what is hidden, and with words for the state that a reader sees. The node is left as it was."""
    hidden = {each.mem_id for each in hidden_within(node)}
    shown = {each.mem_id: each for each in _inside(node, MAY_BE_MARKED)}
    marks = {key: mark for key, each in shown.items() if (mark := marks_of(each))}
    struck = {key for key, each in shown.items() if is_struck(each)} | (struck_by_sheet(node) - {node.mem_id})
    raised = {key for key, each in shown.items() if each.tag == "sup" and each.text(strip=True).isdecimal()}
    copy = node.clone()
    if edited := {*hidden, *marks, *struck, *raised}:
        pairs = zip(node.css("*"), copy.css("*"), strict=True)
        for key, each in reversed([(own.mem_id, each) for own, each in pairs if own.mem_id in edited]):
            if key in hidden:
                each.decompose(recursive=False)
            elif key in raised:
                each.replace_with(each.text(strip=True).translate(_RAISED))
            else:
                _mark(each, marks.get(key, ""), is_struck=key in struck)
    return f"{_lines(copy, without)} {marks_of(node)}".strip()


def written_text(node: LexborNode, without: str = _UNSEEN) -> str:
    """With no regard to styles or state, as feeds and mail are read."""
    return _lines(node.clone(), without)


def _mark(node: LexborNode, marks: str, *, is_struck: bool) -> None:
    if is_struck:
        words = [part for part in node.traverse(include_text=True) if part.is_text_node and part.text().strip()]
        if words:
            words[0].insert_before(f" {STRUCK_START}")
            words[-1].insert_after("] ")
    if marks:
        (node.insert_after if node.tag in ("input", "img") else node.insert_child)(f" {marks} ")


def _lines(node: LexborNode, without: str) -> str:
    """A line for each block. It takes the node apart."""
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


def main_text(tree: LexborHTMLParser, read: Reading = text_of) -> str:
    """The part that the page marks as its content, or else all but its header, footer and menus."""
    return main_part(tree, read)[1]


def main_part(tree: LexborHTMLParser, read: Reading = text_of) -> tuple[LexborNode | None, str]:
    for landmark in ("main,[role=main]", "article"):
        found = outermost(tree.css(landmark))
        if len(found) == 1 and (text := read(found[0], f"{_UNSEEN},{_NAVIGATION}")):
            return found[0], text
    return tree.body, read(tree.body, f"{_UNSEEN},{_NAVIGATION},{_FRAME}") if tree.body else ""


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
