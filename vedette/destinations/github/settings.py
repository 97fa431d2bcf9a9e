"""The settings of a `github` destination."""

from typing import Literal, Self

from pydantic import Field, model_validator

from vedette.config.values import HeaderText, mistake
from vedette.destinations.settings import CHAT_RATE, DestinationConfig
from vedette.sources.github.settings import ApiUrl, Number, Place, split_place, usual_api


class GitHubCommentConfig(DestinationConfig):
    type: Literal["github"]
    repo: Place
    """`owner/name`, `owner/name#42`, or the github.com address of either."""
    number: Number | None = None
    """The issue or pull request that gets every comment. It allows a `rate`, by default 10 a minute. Default: the one
    that matched."""
    token: HeaderText = Field(min_length=1, repr=False)
    """Needs to write to issues, and to pull requests to comment on those."""
    base_url: ApiUrl = Field(default_factory=usual_api, validate_default=True)
    """For Enterprise Server, `https://HOST/api/v3`. Default: `$GITHUB_API_URL`, or `https://api.github.com`."""

    @model_validator(mode="after")
    def _comments_have_a_place(self) -> Self:
        if self.number and "#" in self.repo:
            raise mistake("number", "`repo:` already names an issue. Remove one of the two numbers.")
        if self.rate and not self.issue:
            raise mistake("rate", "the summary of a burst needs one issue to go to. Add `number:`, or remove `rate:`.")
        if self.issue and "rate" not in self.model_fields_set:
            object.__setattr__(self, "rate", CHAT_RATE)
        return self

    @property
    def repository(self) -> str:
        return split_place(self.repo)[0]

    @property
    def issue(self) -> int | None:
        """None if each comment goes to the issue or pull request that matched."""
        return self.number or split_place(self.repo)[1]
