"""The file that `urls_from:` names: an OPML export, or a CSV with a selector and labels for each address."""

import io
import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from vedette.config.values import web_url
from vedette.core.text import clean_text, field_name, one_line
from vedette.formats.csv_rows import SEPARATORS, BrokenCsv, Cells, FlawedCells, split_each, split_rows

_LARGEST_FILE = 50_000_000
_MOST_ROWS = 200_000
_HEADER_WITHIN_ROWS = 50
_URL_HEADINGS = ("url", "urls", "feed_url", "xmlurl", "link", "address", "website")
_SELECT_HEADINGS = ("select", "selector", "css_selector")
_ITEMS_OWN_FIELDS = {"id", "title", "body", "url", "author", "tags", "published", "enclosure", "feed", "summary"}
_BARE_AMPERSAND = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);)")
_FEED_SCHEME = re.compile(r"^feed:(//)?(?=https?:)|^(feed)(?=://)")


class BadList(Exception):
    """No row of the file can be trusted."""


@dataclass(frozen=True, slots=True)
class Listed:
    url: str
    select: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    problem: str | None = None


def read_url_list(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise BadList(f"it cannot be read ({error.strerror}). Check the path and its permissions.") from None
    if len(content) > _LARGEST_FILE:
        raise BadList("it is over the limit of 50 MB. Split it over several sources.")
    return content


def parse_url_list(content: bytes, *, has_selectors: bool) -> list[Listed]:
    is_xml = content.lstrip(b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n").startswith(b"<")
    too_long = BadList(f"it is over the limit of {_MOST_ROWS:,} addresses. Split it over several sources.")
    if not is_xml and min(content.count(b"\n"), content.count(b"://")) > _MOST_ROWS + 1:
        raise too_long  # without checking each
    rows = list(itertools.islice(_opml_rows(content) if is_xml else _csv_rows(content, has_selectors), _MOST_ROWS + 1))
    if len(rows) > _MOST_ROWS:
        raise too_long
    return rows


def _listed(url: str, where: str, select: str, labels: dict[str, str]) -> Listed:
    try:
        if len(url.split()) > 1:
            raise ValueError("not one web address. Give each a row of its own, and write a space as %20.")
        return Listed(web_url(url), select, labels)
    except ValueError as error:
        return Listed(url or one_line(" ".join([select, *labels.values()])), problem=f"{where}: {error}")


def _opml_rows(content: bytes) -> list[Listed]:
    try:
        return _outlines(content)
    except (expat.ExpatError, ValueError, LookupError):
        pass
    try:
        return _outlines(_BARE_AMPERSAND.sub(b"&amp;", content.lstrip()))  # many feed readers leave `&` unescaped
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise BadList(f"it is not valid OPML ({error}). Mend that place, or export it again.") from None


def _outlines(content: bytes) -> list[Listed]:
    parser = expat.ParserCreate()
    rows: list[Listed] = []
    folders: list[str] = []  # one for each open element

    def start(tag: str, written: dict[str, str]) -> None:
        if not folders and tag.lower() != "opml":
            raise BadList("it is XML or HTML, but not OPML. Export the subscriptions as OPML.")
        if len(folders) > 50:
            raise BadList("its folders are more than 50 deep. Export it again.")
        values = {name.lower(): clean_text(value) for name, value in written.items()}
        name = one_line(values.get("text") or values.get("title") or "", 200)
        url = values.get("xmlurl") or values.get("url") or ""
        if url or "xmlurl" in values or values.get("type") == "rss":
            url = _FEED_SCHEME.sub(lambda found: "http" if found[2] else "", url)
            labels = {"name": name, "folder": "/".join(filter(None, folders))}
            rows.append(_listed(url, f"line {parser.CurrentLineNumber}", "", labels))
        folders.append("" if url else name)

    def refuse_entities(*_: object) -> None:
        raise BadList("it declares XML entities, which OPML has no use for. Remove its DOCTYPE.")

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _: folders.pop()
    parser.EntityDeclHandler = refuse_entities
    parser.Parse(content, True)
    return rows


def _csv_rows(content: bytes, has_selectors: bool) -> Iterator[Listed]:
    if not content.strip():
        raise BadList("it is empty. Write a header `url`, and an address on each line below it.")
    if b"\x00" in content:
        raise BadList("it holds NUL bytes, so it may be UTF-16 or a workbook. Save it as CSV with the encoding UTF-8.")
    try:
        lines = list(io.StringIO(content.decode("utf-8-sig"), newline=""))
    except UnicodeError:
        raise BadList("it is not UTF-8 text. Save it as CSV with the encoding UTF-8.") from None
    separator, header_lines, names = _layout(lines[:_HEADER_WITHIN_ROWS])
    url_column = next(name for name in _URL_HEADINGS if name in names)
    select_column = next((name for name in _SELECT_HEADINGS if name in names and has_selectors), "")
    label_names = {
        name: f"list_{name}" if name in _ITEMS_OWN_FIELDS else name
        for name in names
        if name not in ("", url_column, select_column)
    }
    # Lines that hold no row are blanked, so that the others keep their numbers.
    body = ("\n" if n < header_lines or line.startswith("# ") else line for n, line in enumerate(lines))
    try:
        for number, row in enumerate(split_rows(body, separator), start=1):
            cells = [clean_text(cell) for cell in row]
            if not any(cells):
                continue
            if len(names) == 1:  # so a separator is a part of the address
                cells = [separator.join(cells).rstrip(separator)]
            values = dict(zip(names, itertools.chain(cells, itertools.repeat("")), strict=False))
            url, where = values[url_column], f"row {number}"
            if url.startswith("#") or url.lower() in _URL_HEADINGS:  # a comment, or the header again
                continue
            if isinstance(row, FlawedCells):
                yield Listed(url, problem=f"{where}: {row.cause}")
            elif any(cells[len(names) :]):
                cause = f"it has more cells than the header. Put a cell that holds `{separator}` in quotes."
                yield Listed(url, problem=f"{where}: {cause}")
            else:
                labels = {label: values[name] for name, label in label_names.items()}
                yield _listed(url, where, values[select_column] if select_column else "", labels)
    except BrokenCsv as error:
        raise BadList(str(error)) from None


def _layout(opening: list[str]) -> tuple[str, int, list[str]]:
    """The separator, the number of lines down to the header's end, and the columns' names."""
    headers = [
        (separator, number, names)
        for separator in SEPARATORS
        for number, names in enumerate(map(_names, split_each(opening, separator)), start=1)
        if not set(names).isdisjoint(_URL_HEADINGS)
    ]
    if headers:
        separator, number, names = max(headers, key=lambda header: (len(header[2]), -header[1]))
        if repeated := [name for name in names if name and names.count(name) > 1]:
            raise BadList(f"two columns are called `{repeated[0]}`. Rename one of them.")
        return separator, number, names
    first = next((line for line in opening if line.strip() and not line.startswith("#")), "")
    if not re.fullmatch(r'"?https?://[^\s,;|]+\s*', first, re.IGNORECASE):
        raise BadList("no header names a column `url`. Add one, or write one address on each line and nothing else.")
    return ",", 0, ["url"]


def _names(row: Cells) -> list[str]:
    return [field_name(cell[:200]) for cell in row[:1000]]
