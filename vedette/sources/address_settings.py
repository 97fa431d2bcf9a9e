"""The settings of a source that is a list of web addresses, each with a poll of its own."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import quote

from pydantic import Field, model_validator

from vedette.config.address_credentials import has_credentials, identity_of, masked, scopes_of, without_logins
from vedette.config.url_lists import Listed
from vedette.config.values import Distinct, LocalPath, OneOrMore, WebUrl, host_of, mistake
from vedette.core.secrets import Secrets
from vedette.core.text import index_key, one_line
from vedette.sources.settings import HttpSourceConfig, Target

_CREDENTIALS = re.compile(r"[^/\s]*@")


class AddressesConfig(HttpSourceConfig):
    urls: Annotated[list[WebUrl], OneOrMore, Distinct] = Field(default_factory=list)
    """Addresses. Each is polled on its own, and has its own objects."""
    urls_from: WebUrl | LocalPath | None = Field(default=None, union_mode="left_to_right")
    """An OPML export, a CSV, or a file with an address on each line. For pages, also a sitemap's address. Give this,
    `urls` or both."""
    follow: bool = False
    """Adds the linked article or PDF to each new entry's `body`. A page needs `items` for it."""

    @model_validator(mode="after")
    def _has_addresses(self) -> Self:
        if not self.urls and not self.urls_from:
            raise mistake("urls", "this key is required. Give at least one address, or a file in `urls_from:`.")
        if self.sitemap and self.type != "page":
            raise mistake("urls_from", "only a `page` source reads a sitemap. Download the list, and name the file.")
        return self

    @property
    def sitemap(self) -> str | None:
        return self.urls_from if isinstance(self.urls_from, str) else None

    @property
    def list_file(self) -> Path | None:
        return self.urls_from if isinstance(self.urls_from, Path) else None

    def targets(self, secrets: Secrets) -> list[Target]:
        return self.targets_with([], secrets)

    def origin(self, target: Target, secrets: Secrets) -> list[Any]:
        address, *settings = self.written_origin(target)
        return [identity_of(address, secrets), *settings]

    @abstractmethod
    def written_origin(self, target: Target) -> list[Any]:
        """The address with its query as it is written, and the settings that say which objects it has."""

    def targets_with(self, listed: Sequence[Listed], secrets: Secrets) -> list[Target]:
        """Those of `urls` and of the rows of `urls_from`. An address has one for each of its selectors."""
        good = [row for row in listed if not row.problem]
        no_labels = dict.fromkeys(good[0].labels if good else (), "")
        alike: dict[tuple[str, str], list[Listed]] = {}
        scopes = scopes_of([*self.urls, *(row.url for row in good)], secrets)
        for row in [*(Listed(url, labels=no_labels) for url in self.urls), *good]:
            alike.setdefault((scopes[row.url], row.select), []).append(row)
        selectors = Counter(scope for scope, _ in alike)
        targets = [
            Target(
                index_key(f"{scope}#{quote(select, safe='#')}") if select and selectors[scope] > 1 else scope,
                rows[0].url,
                host_of(rows[0].url),
                _settings(rows, secrets),
            )
            for (scope, select), rows in alike.items()
        ]
        return targets + [self._bad_row(row, secrets) for row in listed if row.problem]

    def _bad_row(self, row: Listed, secrets: Secrets) -> Target:
        """It is named by its text, which stays the same when other rows come and go."""
        name = self.list_file.name if self.list_file else ""
        text = one_line(_CREDENTIALS.sub("", masked(secrets.redact(row.url))[:1000]), 150)
        return Target(index_key(f"{name}: {text}"), "", problem=f"{name}, {row.problem}")


def _settings(rows: list[Listed], secrets: Secrets) -> dict[str, Any]:
    labels = rows[0].labels
    if len(rows) > 1:
        labels = {name: ", ".join(sorted({row.labels[name] for row in rows} - {""})) for name in labels}
    settings = {
        "select": rows[0].select,
        "labels": {name: without_logins(masked(text)) for name, text in labels.items()},  # a name may be the address
        "has_credentials": has_credentials(rows[0].url, secrets),
    }
    return {name: value for name, value in settings.items() if value}
