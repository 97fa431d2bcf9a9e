"""The title and link of an entry in a list."""

from urllib.parse import urljoin

from selectolax.lexbor import LexborNode

from vedette.core.text import clean_text, one_line
from vedette.sources.html import written_text

_HEADINGS = "h1,h2,h3,h4,h5,h6"
_LONGEST_LINK_WORDING = 15  # such as "Read more" or "PDF, 120 KB"


def title_and_link(entry: LexborNode, base: str) -> tuple[str, str]:
    """Either may be empty."""
    heading = entry.css_first(_HEADINGS)
    links = (heading and _links(heading, base)) or _links(entry, base)
    around = entry.parent
    while not links and around is not None:
        links, around = _links(around, base) if around.tag == "a" else [], around.parent
    # Categories, authors and pictures are linked too, in fewer words than the entry itself.
    words, link = max(links, key=lambda found: len(found[0]), default=("", ""))
    if heading:
        return one_line(written_text(heading)), link
    is_title = len(words) > _LONGEST_LINK_WORDING or len(words) * 2 >= len(written_text(entry))
    return one_line(words) if is_title else "", link


def absolute(base: str, href: str | None) -> str:
    """A web address, or nothing."""
    href = clean_text(href or "")
    try:
        link = urljoin(base, href) if href not in ("", "#") else ""
    except ValueError:
        return ""
    return link if link.lower().startswith(("http://", "https://")) else ""


def _links(node: LexborNode, base: str) -> list[tuple[str, str]]:
    return [(written_text(a), link) for a in node.css("a[href]") if (link := absolute(base, a.attributes["href"]))]
