"""Tells whether a page shows its content only once its scripts have run."""

import re
from datetime import datetime
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from vedette.core.secrets import Secrets
from vedette.sources.base import Fetch, SourceError
from vedette.sources.browser.render import render
from vedette.sources.html import main_text, text_of
from vedette.sources.page.settings import PageConfig
from vedette.sources.page.walls import Wall, plain_wall
from vedette.sources.web.documents import decode, format_of, parse_html
from vedette.sources.web.download import Download

_LONGEST_SHELL = 300
_CODE = "script:not([type*=json])"
_ROOTS = "main, #root, #app, #__next, #__nuxt, #content, app-root, [ng-app], [data-reactroot]"
_PLACEHOLDER = re.compile(
    r"^(loading|please wait)\b.{0,30}$|\{\{.+\}\}|enable javascript", re.IGNORECASE | re.MULTILINE
)


class CannotTell(SourceError):
    """The page looks like a shell, and no browser could show what it holds."""


def needs_rendering(config: PageConfig, reply: Download, state_folder: Path, secrets: Secrets, now: datetime) -> bool:
    """A browser is started only for a page that looks like a shell, and counts only if it finds other text."""
    if format_of(reply) != "HTML" or not (tree := _tree(reply)).css_first(_CODE):
        return False
    title = "".join(each.text(strip=True) for each in tree.css("title")[:1])
    if plain_wall(tree, reply.url, title, main_text(tree)) == Wall.BOT_CHECK:  # a browser is no way round one
        return False
    plain = _watched(tree, config.select)
    has_empty_root = any(not text_of(root) for root in tree.css(_ROOTS))
    is_slight = not re.search(r"\w", plain) if config.select else len(plain) <= _LONGEST_SHELL or has_empty_root
    if not (is_slight or _PLACEHOLDER.search(plain)):
        return False
    try:
        rendered = render(config.urls[0], config, Fetch({}, now), state_folder, secrets)
    except SourceError as error:
        raise CannotTell(f"The page may need scripts to show its text, but it could not be rendered. {error}") from None
    shown = _watched(_tree(rendered.reply), config.select) if rendered else ""
    return bool({*shown.splitlines()} - {*plain.splitlines()})


def _tree(reply: Download) -> LexborHTMLParser:
    return parse_html(decode(reply))


def _watched(tree: LexborHTMLParser, select: str | None) -> str:
    return "\n".join(map(text_of, tree.css(select))) if select else main_text(tree)
