"""Words for the state that a reader sees without any: of a control, an icon, a struck-out price or a linked file."""

import re
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from vedette.core.text import one_line

STRUCK_START = "[struck out: "
STRUCK = re.compile(r"\[struck out: (?:[^\[\]]|\[[^\[\]]*\])*\]")
MARKS = re.compile(rf"{STRUCK.pattern}|\[(?:disabled|checked|selected|hidden|(?:icon|file|level): [^\]]*)\]")

# A first sieve, in the parser's own code, since most elements show no state.
MAY_BE_MARKED = (
    "del,s,strike,sup,[style],button,input,select,option,progress,meter,img,svg,i,[role],[aria-disabled],.disabled,"
    ".line-through,.strike,.strikethrough,.text-decoration-line-through,span:empty,div[class]:empty,"
    "a[href*='.'],a[href*='?'],a[download]"
)
_STRUCK_CLASSES = {"line-through", "strike", "strikethrough", "text-decoration-line-through"}
_CONTROLS = ("button", "input", "select", "option", "a")
_STATES = {"checked": ("checked", "aria-checked", "aria-pressed"), "selected": ("selected", "aria-selected")}
_IS_ICON = re.compile(r"icon|\b(?:fa|bi|mdi|lucide)-|status|indicator|\bdot\b|badge")
_MEANINGS = re.compile(
    r"(?<![a-z])(?:check(?:mark)?|tick|cross|times|xmark|(?<=[a-z]-)x(?![-\d])|close|minus|ban|yes|no(?!-)|ok|success"
    r"|warning|error|danger|(?:un)?lock(?:ed)?|(?:un)?available|online|offline|green|red|amber|yellow|orange)(?![a-z])"
)
_IS_LIGHT = re.compile(r"status|indicator|\bdot\b")
_COLOUR = re.compile(r"(?<![\w-])(?:background|background-color|color|fill)\s*:\s*(#?\w+(?:\([^()]*\))?)")
_LARGEST_ICON, _LONGEST_ICON_LABEL = 64, 40
_FILE = re.compile(r"[^/=?&]+\.(?:pdf|docx?|xlsx?|pptx?|od[tsp]|rtf|csv|epub|zip)(?=$|[?&;#])", re.IGNORECASE)
_SAYS_FILE = re.compile(r"\b(?:PDF|DOCX?|XLSX?|CSV)\b")
_EDITION = re.compile(r"[?&]((?:v|ver|version|rev|revision|year)=[\w.-]{1,7})(?=$|[&#])", re.IGNORECASE)
_DOCUMENT = re.compile(r"[?&]((?:id|doc|document|file)(?:_?id)?=[\w.-]{1,40})(?=$|[&#])", re.IGNORECASE)
_DATED_FOLDER = re.compile(r"[a-z]{0,8}[-_]?\d[\d._-]{0,9}", re.IGNORECASE)


def is_struck(node: LexborNode) -> bool:
    attributes = node.attributes
    is_styled = "line-through" in (attributes.get("style") or "")
    is_styled |= not _STRUCK_CLASSES.isdisjoint((attributes.get("class") or "").split())
    return (is_styled or node.tag in ("del", "s", "strike")) and bool(node.text(strip=True))


def marks_of(node: LexborNode) -> str:
    """What follows the element's own text."""
    tag, attributes = node.tag, node.attributes
    if tag == "input" and attributes.get("type") == "hidden":
        return ""
    if tag == "button" and not node.text(strip=True):  # such as a carousel's arrow
        return ""
    marks = [name for name, keys in _STATES.items() if _is_on(attributes, keys) and attributes.get("role") != "tab"]
    is_control = tag in _CONTROLS or "role" in attributes
    if _is_on(attributes, ("disabled", "aria-disabled")) or (is_control and "disabled" in _classes(node).split()):
        marks.append("disabled")
    if tag == "a":
        marks += [f"file: {name}"] if (name := _file(node)) else []
    elif tag in ("progress", "meter"):
        marks.append(f"level: {attributes.get('value') or 'unknown'}")
    elif tag in ("img", "svg", "i", "span", "div") and (meaning := _icon(node)):
        marks.append(f"icon: {meaning}")
    label = attributes.get("value") if tag == "input" and attributes.get("type") in ("submit", "button") else ""
    return " ".join(filter(None, [label, *(f"[{mark.replace(']', ')')}]" for mark in marks)]))


def _is_on(attributes: dict[str, str | None], names: tuple[str, ...]) -> bool:
    return any(name in attributes and (attributes[name] == "true" or "-" not in name) for name in names)


def _classes(node: LexborNode) -> str:
    return (node.attributes.get("class") or "").lower()


def _icon(node: LexborNode) -> str:
    """Its label, or else what its name means. One in a link or a button only decorates that."""
    tag, attributes = node.tag, node.attributes
    if tag != "svg" and (node.text(strip=True) or node.css_first("img,svg") not in (None, node)):
        return ""
    above = node.parent
    while above is not None:
        if above.tag in ("a", "button", "summary", "picture", "figure", "svg"):
            return ""
        above = above.parent
    width = attributes.get("width") or ""
    if tag == "img" and ("srcset" in attributes or (width.isdecimal() and int(width[:9]) > _LARGEST_ICON)):
        return ""
    title, use = (node.css_first("title"), node.css_first("use")) if tag == "svg" else (None, None)
    label = attributes.get("alt") or attributes.get("aria-label") or attributes.get("title") or (title and title.text())
    if label and len(label) <= _LONGEST_ICON_LABEL and (tag != "div" or _IS_ICON.search(_classes(node))):
        return one_line(label)
    source = attributes.get("src") or ""
    names = [_classes(node), attributes.get("data-icon"), *(use.attributes.values() if use else ())]
    names.append("" if source.startswith("data:") else source.partition("?")[0].rpartition("/")[2])
    name = " ".join(filter(None, names)).lower()
    is_icon = tag in ("i", "svg", "img") or _IS_ICON.search(name)
    colours = _COLOUR.findall((attributes.get("style") or "").lower()) if _IS_LIGHT.search(name) else []
    return " ".join(dict.fromkeys([*_MEANINGS.findall(name), *colours])) if is_icon else ""


def _file(link: LexborNode) -> str:
    """What tells one document from another. The rest of an address may be new at each visit."""
    href = unquote(link.attributes.get("href") or "").strip()[:2000]
    if found := _FILE.search(href):
        folders = href[: found.start()].partition("?")[0].split("/")[3 if "//" in href else 0 :]
        name, query = "/".join([*filter(_DATED_FOLDER.fullmatch, folders), found[0]]), _EDITION.findall(href)
    elif "download" in link.attributes or ("?" in href and _SAYS_FILE.search(link.text())):
        name = re.split("[?#;]", href)[0].rpartition("/")[2] if not href.startswith(("data:", "blob:")) else ""
        query = _DOCUMENT.findall(href) + _EDITION.findall(href)
    else:
        return ""
    name = one_line(f"{name}?{'&'.join(query)}" if query else name, 200)
    return "" if name == link.text(strip=True) else name
