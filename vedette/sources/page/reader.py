"""Takes what is watched out of a downloaded document."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

from vedette.core.secrets import Secrets
from vedette.core.text import digest, one_line
from vedette.sources.base import Notes, SourceError
from vedette.sources.html import Reading, main_part, main_text, outermost, text_of, tidy_lines
from vedette.sources.html_hidden import is_hidden, styling_around
from vedette.sources.html_marks import MARKS
from vedette.sources.page.json_text import at_path, json_text, parse_json, sound_json
from vedette.sources.page.links import absolute, title_and_link
from vedette.sources.page.offers import offer_fields
from vedette.sources.page.settings import PageConfig
from vedette.sources.page.values import Place, read_values
from vedette.sources.web.documents import decode, document_text, format_of, parse_html
from vedette.sources.web.download import Download

MOST_ENTRIES = 5000
_LONGEST_TITLE = 200
_LONGEST_SHELL = 80  # the text that a page shows until its scripts have run, such as "Loading…"
_SCRIPT = "script:not([type*='ld+json' i])"
_STILL_LOADING = re.compile(r"loading|please wait|(?:…|\.\.\.)$", re.IGNORECASE)
_NEEDS_SCRIPTS = (
    "The page seems to need scripts to show its text. "
    "Set `render: true`, or if that is set, add a `wait_for` step. Or watch the JSON address that it loads."
)


class NoText(SourceError):
    """The document has none, and not for want of scripts."""


@dataclass(frozen=True)
class Part:
    """A whole document, or one entry of a list."""

    title: str
    text: str
    values: dict[str, Any]
    link: str = ""
    written_link: str = ""  # with its credentials
    html: str = ""  # the entry within its ancestors, so that the same selectors find it
    offer: dict[str, Any] = field(default_factory=dict)  # a product's price, currency and availability
    roots: Sequence[LexborNode] = ()  # the elements that a whole page's text was read from


@dataclass(frozen=True)
class PageReader:
    config: PageConfig
    select: str | None
    reply: Download
    warnings: Notes
    own_secrets: Secrets  # the address's credentials, which are hidden everywhere
    redact: Callable[[str], str]  # hides the config's secrets too
    read: Reading = text_of

    def whole(self) -> Part:
        config, kind = self.config, format_of(self.reply)
        has_paths = config.path or any(value.path and not value.select for value in config.values.values())
        title, node, data = "", None, None
        roots: list[LexborNode] = []
        if self.select or (kind == "HTML" and not has_paths):
            tree = self.tree
            node, heading = tree.root, tree.css_first("title:not(svg *)")
            title = one_line(self._without_ignored(text_of(heading)), _LONGEST_TITLE) if heading else ""
            roots, text = self._html_text(tree)
            if config.path:
                blocks = sound_json([self.read(root) for root in roots])
                data = next((each for each in blocks if at_path(each, config.path) is not None), blocks[0])
                text = self._json_text(data)
        elif kind == "JSON" or has_paths:
            # JSON is Unicode unless its header says otherwise, whatever meta tag its strings may hold.
            data = parse_json(decode(self.reply, config.encoding or self.reply.charset or "utf-8"))
            text = self._json_text(data)
        elif not (text := document_text(self.reply, config.timeout, config.encoding)):
            raise NoText("The response is empty. Check the address.")
        text = self.watched(text)
        values = read_values(config.values, [Place(text, node, data, self.read)], self.warnings)[0]
        offer = offer_fields(self.tree) if node is not None and not self.select else {}
        return Part(title, text, self.own_secrets.redact_data(values), offer=offer, roots=() if config.path else roots)

    def markup(self) -> str | None:
        """A digest of all the HTML that `whole` takes text and values from, where selectors say which that is."""
        if not self.select:
            return None
        selected = [self.tree.css(value.select) for value in self.config.values.values() if value.select]
        groups = (self._matches(self.tree, self.select), *selected)
        styles = [style.text() for style in self.tree.css("style")]  # which may hide a part, as its ancestors may
        return digest([styles, [[(node.html, styling_around(node)) for node in nodes] for nodes in groups]])

    def text_again(self) -> str:
        """Of a whole HTML page, from the same tree as `whole` read."""
        quiet = replace(self, warnings=Notes())
        return quiet.watched(quiet._html_text(self.tree)[1])

    def entries(self) -> list[Part]:
        tree, selector = self.tree, self.config.items or ""
        lists = self._matches(tree, self.select or ":root")
        nodes = outermost(node for within in lists for node in within.css(selector))
        if len(nodes) > MOST_ENTRIES:
            raise SourceError(f"`{selector}` matches over the limit of {MOST_ENTRIES:,} entries. Narrow `items:`.")
        declared = tree.css_first("base[href]")
        base = absolute(self.reply.url, declared.attributes["href"] if declared else None) or self.reply.url
        found = [
            (Place(self.watched(self._named(node)), node, read=self.read), *title_and_link(node, base))
            for node in nodes
        ]
        if not (found := [(place, title, link) for place, title, link in found if place.text or link]):
            raise _no_match(tree, selector, "items")
        values = read_values(self.config.values, [place for place, _, _ in found], self.warnings)
        return [
            Part(
                one_line(
                    self._without_ignored(title) or MARKS.sub("", place.text).strip() or place.text, _LONGEST_TITLE
                ),
                place.text,
                self.own_secrets.redact_data(row),
                self.redact(link),
                link,
                self.redact(_within_ancestors(place.node)),
            )
            for (place, title, link), row in zip(found, values, strict=True)
        ]

    @cached_property
    def tree(self) -> LexborHTMLParser:
        if (kind := format_of(self.reply)) != "HTML":
            raise SourceError(f"The response is {kind}, but selectors need HTML. Check the address, or remove them.")
        tree = parse_html(decode(self.reply, self.config.encoding))
        for selector in self.config.ignore:
            for node in outermost(tree.css(f":is({selector}):not(:root)")):
                node.decompose(recursive=False)
        return tree

    def _html_text(self, tree: LexborHTMLParser) -> tuple[list[LexborNode], str]:
        if self.select:
            nodes = self._matches(tree, self.select)
            nodes = [node for node in nodes if not self._is_hidden(node)] or nodes
            text = "\n".join(filter(None, map(self._named, nodes)))
            if not text and _needs_scripts(tree):
                raise SourceError(_NEEDS_SCRIPTS)
            if not text:  # as a list of vacancies may be, whose first entry must not become the baseline
                self.warnings.add(f"`{self.select}` holds no text now. If a browser shows some, it comes from scripts.")
            return nodes, text
        if urlsplit(self.reply.url).path.lower().endswith(".pdf"):
            raise SourceError("A web page came in place of the PDF; it may be an error or login page.")
        root, text = main_part(tree, self.read)
        if root is None or not text:
            if tree.css_first(_SCRIPT) is None:
                raise NoText("The page has no text. Check the address.")
            has_frame = tree.body is not None and bool(self.read(tree.body))
            raise (NoText if has_frame or self.config.render else SourceError)(_NEEDS_SCRIPTS)
        has_loaded = self.config.render and not _STILL_LOADING.search(text)
        if len(text) <= _LONGEST_SHELL and not has_loaded and _needs_scripts(tree):
            self.warnings.add(_NEEDS_SCRIPTS)
        return [root], text

    def _named(self, node: LexborNode) -> str:
        """What a selector names is read even while it is hidden, and says so."""
        text = self.read(node)
        return f"{text} [hidden]" if text and self._is_hidden(node) else text

    def _is_hidden(self, node: LexborNode) -> bool:
        return self.read is text_of and not self.config.path and is_hidden(node)

    def _json_text(self, data: Any) -> str:
        if (path := self.config.path) and (data := at_path(data, path)) is None:
            raise SourceError(f"`{path}` matches nothing in the JSON. Correct `path:`.")
        return json_text(data, self.config.ignore_order)

    def _matches(self, tree: LexborHTMLParser, selector: str) -> list[LexborNode]:
        try:
            nodes = outermost(tree.css(selector))
        except SelectolaxError:  # one from a list of addresses, which the config's check has not seen
            raise SourceError(f"`{selector}` is not a CSS selector. Correct it in the list of addresses.") from None
        if not nodes:
            raise _no_match(tree, selector, "select")
        return nodes

    def watched(self, text: str) -> str:
        text = self._without_ignored(text)
        if "\ufffd" in text and not self.warnings.count:
            self.warnings.add("Some characters are not valid in the page's charset. If many are, set `encoding:`.")
        return "\n".join(sorted(text.splitlines())) if self.config.ignore_order else text

    def _without_ignored(self, text: str) -> str:
        text = self.own_secrets.redact(text)
        for pattern in map(re.compile, self.config.ignore_text):
            text = tidy_lines(pattern.sub("", line) for line in text.splitlines())
        return text


def _within_ancestors(node: LexborNode | None) -> str:
    """Closing tags can be left out."""
    if node is None:
        return ""
    tags, above = [node.html or ""], node.parent
    while above is not None and above.is_element_node:
        named = {name: value for name, value in above.attributes.items() if name in ("id", "class", "role", "href")}
        attributes = "".join(f' {name}="{html.escape(value or "")}"' for name, value in named.items())
        tags.append(f"<{above.tag}{attributes}>")
        above = above.parent
    return "".join(reversed(tags))


def _no_match(tree: LexborHTMLParser, selector: str, key: str) -> SourceError:
    remedy = _NEEDS_SCRIPTS if _needs_scripts(tree) else f"Correct `{key}:`, unless an error or login page came."
    return SourceError(f"`{selector}` matches nothing on the page. {remedy}")


def _needs_scripts(tree: LexborHTMLParser) -> bool:
    return tree.css_first(_SCRIPT) is not None and len(main_text(tree)) <= _LONGEST_SHELL
