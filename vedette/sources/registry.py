"""The `sources:` section."""

from typing import Annotated

from pydantic import SerializeAsAny

from vedette.config.kinds import CUSTOM, Kinds, by_type
from vedette.sources.settings import SourceConfig

KINDS = {
    "feed": "vedette.sources.feed.settings:FeedConfig",
    "files": "vedette.sources.files.settings:FilesConfig",
    "github": "vedette.sources.github.settings:GitHubConfig",
    "imap": "vedette.sources.imap.settings:ImapConfig",
    "notion": "vedette.sources.notion.settings:NotionConfig",
    "page": "vedette.sources.page.settings:PageConfig",
    "rest": "vedette.sources.rest.settings:RestConfig",
    "sql": "vedette.sources.sql.settings:SqlConfig",
    "webhook": "vedette.sources.webhook.settings:PushedConfig",
    CUSTOM: "vedette.sources.custom.settings:CustomSourceConfig",
}

AnySource = Annotated[SerializeAsAny[SourceConfig], by_type(KINDS), Kinds.at(KINDS)]
