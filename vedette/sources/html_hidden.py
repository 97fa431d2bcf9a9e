"""Which elements a reader cannot see. What a reader can open, such as a tab or an accordion, counts as seen."""

import re
from contextlib import suppress
from functools import cached_property, lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

_CLASSES = {"hidden", "d-none", "is-hidden", "hide", "invisible", "ng-hide"}
_MAY_BE_HIDDEN = ",".join(["[hidden]", "[style]", *(f".{name}" for name in sorted(_CLASSES))])
_HIDES = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.IGNORECASE)
_SHOWS = re.compile(r"(?<![\w-])(?:display\s*:\s*+(?!none)|visibility\s*:\s*visible)", re.IGNORECASE)
_SHOWN_ON_SOME_SCREENS = re.compile(r"(?::|\bd-\w\w+-)!?(?:block|flex|grid|inline|table|contents|visible)")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_OPENED = re.compile(r":(?:hover|focus|focus-within|checked|target)\b")
_MOST_RULES = 300

_POPUPS = ("menu", "listbox", "tooltip")
_POINTERS = ("aria-controls", "href", "data-target", "data-bs-target", "data-tab", "data-toggle")
_PANELS = re.compile(r"accordion|collaps|(?<![a-z])(?:tabs?|tabcontent|faqs?)(?![a-z])", re.IGNORECASE)
_PANEL = re.compile(rf"{_PANELS.pattern}|pane|answer|expand|spoiler|(?<![a-z])more|read-?more", re.IGNORECASE)
_OPENER = "[aria-expanded]"
_MAY_OPEN = "button,[onclick],[role=button],a[href^='#'],a[href^=javascript],summary,dt,h2,h3,h4,h5,h6"
_LONGEST_LABEL = 60  # such as "Sold out", which stands beside a button without being opened by it


def hidden_within(node: LexborNode) -> list[LexborNode]:
    page = _page_of(node.parser)
    found = node.css(f"{_MAY_BE_HIDDEN},{page.hiding}" if page.hiding else _MAY_BE_HIDDEN)
    return [each for each in found if each.mem_id != node.mem_id and page.hides(each)]


def struck_by_sheet(node: LexborNode) -> set[int]:
    """The elements of its page that the page's own styles strike out."""
    return _page_of(node.parser).struck


def is_hidden(node: LexborNode) -> bool:
    """By itself, or by an element around it."""
    page = _page_of(node.parser)
    above: LexborNode | None = node
    while above is not None and above.is_element_node:
        if page.hides(above):
            return True
        above = above.parent
    return False


def styling_around(node: LexborNode) -> list[dict[str, str | None]]:
    """The attributes of its ancestors."""
    found, above = [], node.parent
    while above is not None and above.is_element_node:
        found.append(above.attributes)
        above = above.parent
    return found


class _Page:
    def __init__(self, tree: LexborHTMLParser) -> None:
        self._tree = tree
        sheets = "".join(style.text() for style in tree.css("style:not(noscript *):not([media*=print])"))
        self.hiding, self._showing, self._striking = _selectors(sheets) if sheets else ("", "", "")

    def hides(self, node: LexborNode) -> bool:
        return self._is_styled_away(node) and not self._can_be_seen(node)

    def _is_styled_away(self, node: LexborNode) -> bool:
        attributes = node.attributes
        style, classes = attributes.get("style") or "", attributes.get("class") or ""
        if _HIDES.search(style) or ("hidden" in attributes and attributes["hidden"] != "until-found"):
            return True
        if _CLASSES.isdisjoint(classes.split()) and node.mem_id not in self._hidden_by_sheet:
            return False
        return not (_SHOWS.search(style) or _SHOWN_ON_SOME_SCREENS.search(classes) or node.mem_id in self._shown)

    def _can_be_seen(self, node: LexborNode) -> bool:
        attributes = node.attributes
        own_id, role = attributes.get("id") or "", attributes.get("role")
        if role in _POPUPS:
            return False
        if role in ("tabpanel", "region") or own_id in self._targets or _PANEL.search(_names(node)):
            return True
        # Scripts show a page once it has loaded, and move the parts that React streams into their places.
        if re.fullmatch(r"S:\w+", own_id) or node.css_first("body,main,h1") is not None:
            return True
        parent, before, after = node.parent, _beside(node, "prev"), _beside(node, "next")
        if before is not None and before.css_first(_OPENER) is not None:
            return True
        if len(node.text(strip=True)) <= _LONGEST_LABEL:
            return False
        is_in_panels = parent is not None and bool(_PANELS.search(_names(parent)))
        return is_in_panels or any(each and each.css_first(f"{_OPENER},{_MAY_OPEN}") for each in (before, after))

    @cached_property
    def struck(self) -> set[int]:
        return {node.mem_id for node in self._tree.css(self._striking)} if self._striking else set()

    @cached_property
    def _hidden_by_sheet(self) -> set[int]:
        return {node.mem_id for node in self._tree.css(self.hiding)} if self.hiding else set()

    @cached_property
    def _shown(self) -> set[int]:
        """By another rule. Which of the two wins is not worked out, so the text is read."""
        return {node.mem_id for node in self._tree.css(self._showing)} if self._showing else set()

    @cached_property
    def _targets(self) -> set[str]:
        """The ids that a control names."""
        ids = set()
        for control in self._tree.css(
            "[aria-controls],[href^='#'],[data-target],[data-bs-target],[data-tab],[onclick]"
        ):
            attributes = control.attributes
            ids |= {each.lstrip("#") for name in _POINTERS for each in (attributes.get(name) or "").split()}
            ids |= set(re.findall(r"""['"]#?([\w-]+)['"]""", attributes.get("onclick") or ""))
        return ids - {""}


_page_of = lru_cache(maxsize=1)(_Page)  # a list asks once for each of its entries


@lru_cache(maxsize=8)
def _selectors(sheets: str) -> tuple[str, str, str]:
    """Of the page's own styles: what is hidden on every screen, what may be shown on some, and what is struck out."""
    hiding, showing, striking, depth, selector = [], [], [], 0, ""
    for text, brace in re.findall(r"([^{}]*)([{}]|\Z)", _COMMENT.sub("", sheets)):
        if brace == "{":
            depth, selector = depth + 1, text.rpartition(";")[2].strip()
            continue
        if depth == 1 and "line-through" in text:
            striking.append(selector)
        if depth == 1 and _HIDES.search(text):
            hiding.append(selector)
        elif _SHOWS.search(text) and re.search(r"[.#\[]", selector):
            showing.append(_OPENED.sub("", selector))
        depth, selector = max(depth - 1, 0), ""
    if not hiding or len(hiding) > _MOST_RULES or len(showing) > 10 * _MOST_RULES:
        hiding = showing = []
    return _valid(hiding), _valid(showing), _valid(striking[:_MOST_RULES])


def _valid(selectors: list[str]) -> str:
    empty, valid = LexborHTMLParser(""), []
    for selector in filter(None, selectors):
        with suppress(SelectolaxError):
            empty.css(selector)
            valid.append(selector)
    return ",".join(valid)


def _names(node: LexborNode) -> str:
    attributes = node.attributes
    data = (name for name in attributes if name.startswith("data-"))
    return " ".join([attributes.get("id") or "", attributes.get("class") or "", *data])


def _beside(node: LexborNode, side: str) -> LexborNode | None:
    other: LexborNode | None = getattr(node, side)
    while other is not None and not other.is_element_node:
        other = getattr(other, side)
    return other
