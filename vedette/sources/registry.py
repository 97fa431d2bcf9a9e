"""The kinds of source. A new one is a folder with one `Source` in its `source.py`, and its settings in this list."""

from typing import Annotated

from pydantic import SerializeAsAny

from vedette.config.kinds import Kinds, by_type
from vedette.sources.custom.settings import CustomSourceConfig
from vedette.sources.feed.settings import FeedConfig
from vedette.sources.files.settings import FilesConfig
from vedette.sources.github.settings import GitHubConfig
from vedette.sources.imap.settings import ImapConfig
from vedette.sources.notion.settings import NotionConfig
from vedette.sources.page.settings import PageConfig
from vedette.sources.rest.settings import RestConfig
from vedette.sources.settings import SourceConfig
from vedette.sources.sql.settings import SqlConfig
from vedette.sources.webhook.settings import PushedConfig

KINDS: list[type[SourceConfig]] = [
    FeedConfig,
    FilesConfig,
    GitHubConfig,
    ImapConfig,
    NotionConfig,
    PageConfig,
    RestConfig,
    SqlConfig,
    PushedConfig,
    CustomSourceConfig,
]

AnySource = Annotated[SerializeAsAny[SourceConfig], by_type(KINDS), Kinds.of(KINDS)]
