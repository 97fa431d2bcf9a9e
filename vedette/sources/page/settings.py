"""The settings of a `page` source."""

import re
from datetime import timedelta
from fnmatch import fnmatchcase
from typing import Annotated, Any, Literal, Self
from urllib.parse import unquote, urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from vedette.config.address_credentials import scopes_of
from vedette.config.values import (
    Duration,
    Encoding,
    Name,
    OneOrMore,
    Section,
    host_of,
    mistake,
    without_credentials,
    without_lost_selectors,
)
from vedette.core.secrets import Secrets
from vedette.polling.settings import Range
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.browser.settings import BrowserStep
from vedette.sources.json_settings import JsonPath
from vedette.sources.settings import Target

_TAKEN_NAMES = {"id", "title", "body", "url", "summary", "follow_error"}
_WHOLE_SITE = Range.model_validate({"min": "15m", "max": "1d"})


def check_selector(selector: str) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError

    try:
        LexborHTMLParser("").css(selector)
    except SelectolaxError:
        raise ValueError('not a CSS selector (XPath is not read). Write one such as "#news li".') from None
    return selector


def _pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"not a regular expression ({error}). Put \\ before a literal ( [ * + or ?.") from None
    return pattern


def _path_pattern(pattern: str) -> str:
    if not pattern.removeprefix("!").startswith(("/", "*")):
        raise ValueError('not the start of a path. Write one such as /legal/ or "!/legal/archive/".')
    return pattern


def _selector_alone(value: Any) -> Any:
    return {"select": value} if isinstance(value, str) else value


Selector = Annotated[str, AfterValidator(check_selector)]
Pattern = Annotated[str, AfterValidator(_pattern)]
_PathPattern = Annotated[str, AfterValidator(_path_pattern)]


class ValueConfig(Section):
    type: Literal["text", "number", "presence"] = "text"
    """`presence` is true if anything matches."""
    select: Selector | None = None
    """A CSS selector over the whole page, or over the entry. The first match that holds a value is used. Default: the
    watched text."""
    attribute: str | None = None
    """Reads this attribute of the element, such as `content`."""
    path: JsonPath | None = None
    """JMESPath over the whole JSON document, or over the JSON in the `select`ed element."""
    pattern: Pattern | None = None
    """A regular expression over what was found. The value is its group, or else the whole match."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark. Default: from the number."""
    optional: bool = False
    """A missing value is null. Otherwise it fails the poll, or in a list, if no entry has it."""

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if self.attribute and not self.select:
            raise mistake("attribute", "this needs `select:`, to say which element has it.")
        if self.decimal and self.type != "number":
            raise mistake("decimal", "this is for numbers. Add `type: number`.")
        return self


_Value = Annotated[ValueConfig, BeforeValidator(_selector_alone, json_schema_input_type=ValueConfig | str)]


class PageConfig(AddressesConfig):
    type: Literal["page"]
    select: Selector | None = None
    """A CSS selector. Every match is watched. Put one that starts with `#` in quotes. Default: the main content."""
    path: JsonPath | None = None
    """A JMESPath expression for JSON. With `select`, for the JSON in that element. Default: the whole document."""
    items: Selector | None = None
    """A CSS selector for the entries of a list, within `select`."""
    complete: bool = False
    """With `items`: the page lists every entry, so one that leaves it is deleted."""
    values: dict[Name, _Value] = Field(default_factory=dict)
    """Named values, which become fields. A selector alone will do."""
    ignore: Annotated[list[Selector], OneOrMore] = Field(default_factory=list)
    """CSS selectors of elements to remove before anything is read."""
    ignore_text: Annotated[list[Pattern], OneOrMore] = Field(default_factory=list)
    """Python regular expressions. What they match in a line is removed from text and title."""
    ignore_order: bool = False
    """Sorts the lines, and the lists of JSON. Two lines that swap places are then no change."""
    ignore_noise: bool = True
    """Relative times, clocks, counters and side lists of links are no change. With `false`, they are, and so is what
    was marked as noise."""
    damp_flapping: Duration | None = None
    """A return to a version that the page left within this time counts only once it has lasted as long."""
    strip_params: Annotated[list[str], OneOrMore] = Field(default_factory=list)
    """With `items`: more query parameters to remove from links."""
    encoding: Encoding | None = None
    """For a site that declares the wrong charset, such as `cp932`. Not applied to followed links. Default: by header or
    `<meta>`."""
    paths: Annotated[list[_PathPattern], OneOrMore] = Field(default_factory=list)
    """With a sitemap: only pages whose path starts so, such as `/legal/`. `*` stands for anything, and a `!` in front
    leaves pages out. Default: all."""
    max_pages: Annotated[int, Field(ge=1, le=50_000)] = 1000
    """With a sitemap: one that lists more pages, after `paths`, fails its poll."""
    render: bool = False
    """Reads the page in Chromium, once its scripts have run."""
    steps: Annotated[list[BrowserStep], OneOrMore] = Field(default_factory=list)
    """With `render`: what to do in the page before it is read. Those that log in are left out while the login lasts."""
    login_hosts: Annotated[list[str], OneOrMore] = Field(default_factory=list)
    """With `steps`: other hosts at which a password may be typed, such as that of a single sign-on."""
    browser: str | None = None
    """With `render`: the path of Chromium or Chrome. Default: `VEDETTE_BROWSER`, or else the one on `PATH`."""

    @property
    def needs_browser(self) -> bool:
        return self.render

    @property
    def interval(self) -> Range | timedelta:
        return _WHOLE_SITE if self.sitemap and not self.every else super().interval

    def targets(self, secrets: Secrets) -> list[Target]:
        own = super().targets(secrets)
        if not self.sitemap:
            return own
        scope = scopes_of([self.sitemap], secrets)[self.sitemap]
        return [Target(scope, self.sitemap, host_of(self.sitemap), {"is_sitemap": True}), *own]

    def found_target(self, scope: str) -> Target | None:
        site = host_of(self.sitemap or "").removeprefix("www.")
        is_of_site = site and host_of(scope).removeprefix("www.") == site
        return Target(scope, scope, host_of(scope)) if is_of_site and self.is_among_paths(scope) else None

    def is_among_paths(self, url: str) -> bool:
        path = unquote(urlsplit(url).path) or "/"
        wanted = [each for each in self.paths if not each.startswith("!")] or ["/"]
        unwanted = [each[1:] for each in self.paths if each.startswith("!")]
        is_wanted, is_unwanted = (any(fnmatchcase(path, f"{each}*") for each in group) for group in (wanted, unwanted))
        return is_wanted and not is_unwanted

    def rendering(self, secrets: Secrets) -> list[Any] | None:
        """What the browser is told to do, without its secrets."""
        steps = [[step.label, step.fill and secrets.redact(step.fill.text)] for step in self.steps]
        return steps if self.render else None

    def origin(self, target: Target, secrets: Secrets) -> list[Any]:
        return [*super().origin(target, secrets), *([self.rendering(secrets)] if self.render else [])]

    def secret_values(self) -> list[str | None]:
        typed = [step.fill.text for step in self.steps if step.fill and step.fill.looks_secret]
        return [*super().secret_values(), *typed]

    @property
    def sees_deletions(self) -> bool:
        return self.complete

    def select_of(self, target: Target) -> str | None:
        return target.settings.get("select") or self.select

    def written_origin(self, target: Target) -> list[Any]:
        # The ids of entries are made from their links and text.
        identity = self.items and [self.ignore, self.ignore_text, self.ignore_order, self.strip_params]
        part = [self.select_of(target), self.path, self.items, self.complete]
        return [without_credentials(target.address), *part, identity]

    @model_validator(mode="before")
    @classmethod
    def _no_selector_is_a_comment(cls, data: Any) -> Any:
        return without_lost_selectors(data, "select", "items", "ignore")

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        if taken := sorted(self.values.keys() & _TAKEN_NAMES):
            raise mistake(f"values.{taken[0]}", "an item has a field of this name already. Choose another.")
        if self.items and self.path:
            raise mistake("items", "this is for HTML. For a list in JSON, use a `rest` source.")
        if self.items and self.damp_flapping:
            raise mistake("damp_flapping", "this is for a whole page. Remove it, or `items:`.")
        if self.complete and not self.items:
            raise mistake("complete", "this is for a list. Add `items:`, or remove it.")
        if not self.sitemap and (given := sorted({"paths", "max_pages"} & self.model_fields_set)):
            raise mistake(given[0], "this is for a sitemap. Give its address in `urls_from:`, or remove it.")
        if self.steps and not self.render:
            raise mistake("steps", "these are taken in a browser. Add `render: true`.")
        for key in ("follow", "strip_params"):
            if getattr(self, key) and not self.items:
                raise mistake(key, "this is for the links of a list's entries. Add `items:`, or remove it.")
        return self
