"""The settings of a `notion` source."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit
from uuid import UUID

from pydantic import AfterValidator, Field, model_validator
from pydantic_core import to_jsonable_python

from vedette.config.values import Column, Distinct, HeaderText, OneOrMore, WebUrl, host_of, mistake
from vedette.core.secrets import Secrets
from vedette.sources.settings import CursorSourceConfig, HttpSourceConfig, Target

_LAST_ID = re.compile(r"(?:^|[/-])([0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12})/?$", re.IGNORECASE)
# Notion rounds an edit's time down to the minute, its queries lag, and its clock is not ours.
OVERLAP = timedelta(minutes=3)


def notion_id(text: str) -> str | None:
    """The id, with dashes, that the text is or that ends its path. The one after `?v=` is a view's."""
    found = _LAST_ID.search(urlsplit(text.strip()).path)
    return str(UUID(found[1])) if found else None


def _required_id(text: str) -> str:
    if found := notion_id(text):
        return found
    raise ValueError("not a Notion id. Paste the address from Notion's `Copy link`, or its 32 letters and digits.")


def require_one_place(database: str | None, data_source: str | None) -> None:
    if bool(database) == bool(data_source):
        raise mistake("database", "give either `database:`, with its address or id, or `data_source:`.")


NotionId = Annotated[str, AfterValidator(_required_id)]
# YAML reads 2026-03-01 as a date, and Notion wants it as text.
NotionFilter = Annotated[dict[str, Any], AfterValidator(lambda value: to_jsonable_python(value))]


class NotionConfig(HttpSourceConfig, CursorSourceConfig):
    type: Literal["notion"]
    database: NotionId | None = None
    """The address from `Copy link`, or the id. All its data sources are read, and a view's filter is not applied."""
    data_source: NotionId | None = None
    """Instead of `database`: the id of one data source."""
    token: Annotated[HeaderText, Field(min_length=1, repr=False)]
    """The integration's secret."""
    base_url: WebUrl = "https://api.notion.com/v1"
    """Notion's API, of which version `2026-03-11` is used."""
    filter: NotionFilter | None = None
    """A filter as Notion's API takes it, such as `{property: Team, select: {equals: Web}}`."""
    page_text: bool = False
    """Read each page's text into `body`. It costs at least one request for each new or edited row."""
    ignore: Annotated[list[Column], OneOrMore, Distinct] = Field(default_factory=list)
    """Properties whose changes do not count. Rules can read them; the judge and the diff leave them out."""

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        require_one_place(self.database, self.data_source)
        return self

    def targets(self, secrets: Secrets) -> list[Target]:
        return [Target("", self.base_url, host_of(self.base_url))]
