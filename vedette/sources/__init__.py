"""The kinds of source."""

from pkgutil import resolve_name
from typing import Any

from vedette.config.destinations.plain import FileConfig
from vedette.config.kinds import CUSTOM, kind_of
from vedette.config.load import ConfigFile
from vedette.sources.base import Source

# Each kind brings its own parsers, which a project without it need not import.
_KINDS = {
    "feed": "vedette.sources.feed:FeedSource",
    "files": "vedette.sources.files:FilesSource",
    "github": "vedette.sources.github:GitHubSource",
    "imap": "vedette.sources.imap:ImapSource",
    "notion": "vedette.sources.notion:NotionSource",
    "page": "vedette.sources.page:PageSource",
    "rest": "vedette.sources.rest:RestSource",
    "sql": "vedette.sources.sql:SqlSource",
    "webhook": "vedette.sources.pushed:PushedSource",
    CUSTOM: "vedette.sources.custom:CustomSource",
}


def open_source(file: ConfigFile, name: str, scope: str) -> Source[Any]:
    config = file.config.sources[name]
    kind: type[Source[Any]] = resolve_name(_KINDS[kind_of(config.type, _KINDS)])
    outputs = frozenset(each.path for each in file.config.destinations.values() if isinstance(each, FileConfig))
    return kind(config, file.targets[name][scope], file.folder, file.config.timezone_of(name), file.secrets, outputs)
