"""The `boards:` section."""

from datetime import timedelta
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from vedette.config.values import Duration, Entry, HeaderText, Name, Section, WebUrl, host_of, mistake
from vedette.config.watches import Text
from vedette.sources.notion.settings import NotionConfig, NotionFilter, NotionId, require_one_place
from vedette.workflows.steps.base_settings import Retry

_SHARED_WITH_SOURCES = ("type", "database", "data_source", "token", "base_url", "page_text", "timeout")


class _Names(Section):
    @model_validator(mode="after")
    def _all_differ(self) -> Self:
        roles: dict[str, str] = {}
        for role, name in self:
            if roles.setdefault(name, role) != role:
                raise mistake(role, f"`{name}` is also the name of `{roles[name]}`. Give each its own.")
        return self


class Properties(_Names):
    status: Text = "Status"
    """A status or select, which holds one of `statuses`."""
    priority: Literal[False] | Text = "Priority"
    """A select, status, number or formula, which is only read. `false` orders by age alone."""
    claimed_by: Text = "ClaimedBy"
    """Text: the machine and process that last renewed the claim. Cleared at the end."""
    claimed_at: Text = "ClaimedAt"
    """A date: when the attempt began."""
    claim_expires_at: Text = "ClaimExpiresAt"
    """A date: when the claim runs out. Cleared at the end."""
    run_id: Text = "RunId"
    """Text: the id for `vedette runs show`."""
    completed_at: Text = "CompletedAt"
    """A date: when the run ended well."""
    result: Text = "Result"
    """Text: the run's result, as its `text` if it has one and else as JSON. Cut at 30,000 characters."""
    retry_count: Text = "RetryCount"
    """A number: the failed attempts since a person last queued the task."""
    last_error: Text = "LastError"
    """Text: why the last attempt failed. Cleared on success."""


class Statuses(_Names):
    todo: Text = "Todo"
    """The task waits, or its run failed and attempts remain."""
    in_progress: Text = "InProgress"
    """Its run works, waits or is quarantined."""
    complete: Text = "Complete"
    """Its run is done."""
    failed: Text = "Failed"
    """The last attempt failed, an approval was rejected, or the run was ended with `vedette runs cancel`."""


class TaskRetry(Retry):
    attempts: Annotated[int, Field(ge=1)] = 3
    wait: Duration = timedelta(minutes=1)


class BoardConfig(Entry):
    type: Literal["notion"] = "notion"
    """The service that holds the board."""
    database: NotionId | None = None
    """The address from `Copy link`, or the id."""
    data_source: NotionId | None = None
    """Instead of `database`: the id of one data source. A database that has several needs it."""
    token: Annotated[HeaderText, Field(min_length=1, repr=False)]
    """The integration's secret."""
    base_url: WebUrl = NotionConfig.model_fields["base_url"].default
    """Notion's API."""
    timeout: Duration = timedelta(seconds=30)
    """Of one reply."""
    run: Name
    """The workflow that works on each task."""
    every: Duration = timedelta(minutes=1)
    """How often the board is listed and each task in progress is read. While tasks wait, a free place is filled at
    once."""
    filter: NotionFilter | None = None
    """A filter as Notion's API takes it, applied by Notion."""
    priority_order: Literal["ascending", "descending"] = "ascending"
    """How Notion sorts by priority; `check` shows the effect. Among equals the oldest goes first, to the minute."""
    page_text: bool = True
    """Read the page's text into `item.body`."""
    max_in_progress: Annotated[int, Field(ge=1, le=64)] = 4
    """Tasks at once, over all workers. One that waits for an approval counts."""
    claim_for: Duration = timedelta(minutes=15)
    """How far ahead ClaimExpiresAt lies. It is renewed once a third has passed."""
    retry: TaskRetry = Field(default_factory=TaskRetry)
    """Attempts at a task, on top of each step's own."""
    on_edit: Literal["finish", "restart"] = "finish"
    """After an edit during its run, a task finishes with what it was given, or is cancelled as a failed attempt."""
    properties: Properties = Field(default_factory=Properties)
    """The board's own names for the properties that Vedette uses."""
    statuses: Statuses = Field(default_factory=Statuses)
    """The board's own names for a task's statuses."""

    @model_validator(mode="after")
    def _one_place(self) -> Self:
        require_one_place(self.database, self.data_source)
        return self

    @property
    def host(self) -> str:
        return host_of(self.base_url)

    def as_source(self) -> NotionConfig:
        """The settings with which its pages are read."""
        shared: dict[str, Any] = {key: getattr(self, key) for key in _SHARED_WITH_SOURCES}
        return NotionConfig.model_construct(**shared)
