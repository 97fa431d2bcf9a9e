"""The settings of a `github` source."""

import os
import re
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from vedette.config.values import Distinct, HeaderText, OneOrMore, WebUrl, host_of, mistake
from vedette.core.secrets import Secrets
from vedette.sources.settings import CursorSourceConfig, HttpSourceConfig, Target

_PLACE = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/)?(?P<repo>[\w-]{1,100}/(?!\.+(?:[/#?]|$))[\w.-]{1,100}?)(?:\.git)?"
    r"(?:#(?P<short>[1-9]\d{0,9})|/(?:issues|pull)/(?P<long>[1-9]\d{0,9})(?:[/#?].*)?|/?(?:\?.*)?)",
    re.ASCII | re.IGNORECASE,
)


def _place(value: str) -> str:
    if not (found := _PLACE.fullmatch(value.strip())):
        raise ValueError(
            "not a repository. Write owner/name, or the github.com address of a repository, an issue or a pull request."
        )
    number = found["short"] or found["long"]
    return f"{found['repo']}#{number}" if number else found["repo"]


def split_place(place: str) -> tuple[str, int | None]:
    repo, _, number = place.partition("#")
    return repo, int(number) if number else None


def usual_api() -> str:
    return os.environ.get("GITHUB_API_URL") or "https://api.github.com"


Place = Annotated[str, AfterValidator(_place)]  # owner/name, or owner/name#number
Kind = Literal["issues", "pulls", "releases"]
Number = Annotated[int, Field(ge=1)]
ApiUrl = Annotated[WebUrl, AfterValidator(lambda url: url.rstrip("/"))]


class GitHubConfig(HttpSourceConfig, CursorSourceConfig):
    type: Literal["github"]
    repo: Annotated[list[Place], OneOrMore, Distinct, Field(min_length=1)]
    """`owner/name`, `owner/name#12`, or the github.com address of either. Each has its own poll."""
    kinds: Annotated[list[Kind], OneOrMore] = Field(default=["issues", "pulls"], min_length=1)
    """What to read of a whole repository."""
    number: Annotated[list[Number], OneOrMore, Field(min_length=1)] | None = None
    """Track only these issues or pull requests of one `repo`, with their comments."""
    token: HeaderText | None = Field(default=None, repr=False)
    """Needs to read issues and pull requests, and contents for releases. Without one GitHub allows 60 requests an hour,
    and with one 5,000."""
    base_url: ApiUrl = Field(default_factory=usual_api, validate_default=True)
    """For Enterprise Server, `https://HOST/api/v3`. Default: `$GITHUB_API_URL`, or `https://api.github.com`."""

    @model_validator(mode="after")
    def _numbers_are_clear(self) -> Self:
        if self.number and (len(self.repo) > 1 or "#" in self.repo[0]):
            raise mistake("number", "it goes with one plain `repo:`. Or list items in `repo:`, as owner/name#12.")
        if self.number and "releases" in self.kinds:
            raise mistake("number", "a release has no number. Watch releases in a source of their own.")
        return self

    def targets(self, secrets: Secrets) -> list[Target]:
        places = [f"{self.repo[0]}#{number}" for number in self.number] if self.number else self.repo
        targets: dict[str, Target] = {}
        for place in places:
            for part in self._parts(place):
                scope = f"{place}/releases" if part == "releases" else place
                targets.setdefault(scope.lower(), Target(scope, place, host_of(self.base_url), {"part": part}))
        return list(targets.values())

    def _parts(self, place: str) -> list[str]:
        """Issues and pull requests come in one list."""
        return ["item"] if "#" in place else sorted({"issues" if kind == "pulls" else kind for kind in self.kinds})
