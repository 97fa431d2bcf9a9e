"""The kinds of source."""

from pkgutil import resolve_name
from typing import Any

from vedette.config.kinds import CUSTOM, kind_of
from vedette.config.load import ConfigFile
from vedette.destinations.file.settings import FileConfig
from vedette.sources.base import Source

# Each kind brings its own parsers, which a project without it need not import.
_KINDS = {
    "feed": "vedette.sources.feed.source:FeedSource",
    "files": "vedette.sources.files.source:FilesSource",
    "github": "vedette.sources.github.source:GitHubSource",
    "imap": "vedette.sources.imap.source:ImapSource",
    "notion": "vedette.sources.notion.source:NotionSource",
    "page": "vedette.sources.page.source:PageSource",
    "rest": "vedette.sources.rest.source:RestSource",
    "sql": "vedette.sources.sql.source:SqlSource",
    "webhook": "vedette.sources.webhook.source:PushedSource",
    CUSTOM: "vedette.sources.custom.source:CustomSource",
}


def open_source(file: ConfigFile, name: str, scope: str) -> Source[Any]:
    config = file.config.sources[name]
    kind: type[Source[Any]] = resolve_name(_KINDS[kind_of(config.type, _KINDS)])
    outputs = frozenset(each.path for each in file.config.destinations.values() if isinstance(each, FileConfig))
    return kind(config, file.targets[name][scope], file.folder, file.config.timezone_of(name), file.secrets, outputs)
