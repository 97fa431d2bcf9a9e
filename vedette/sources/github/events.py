"""What a webhook's payload is about. It only says what to fetch, so a late or repeated one does no harm."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from jmespath import search

_GONE = ("deleted", "transferred")


class Subject(NamedTuple):
    repo: str  # in lower case
    kind: str  # as in `kinds:`
    number: int  # of a release, its id
    is_gone: bool


def subjects(payload: Any) -> Iterator[Subject]:
    """The header that names the event is not signed, so the body's shape decides."""
    repo, action = search("repository.full_name", payload), search("action", payload)
    issue_kind = "pulls" if search("issue.pull_request", payload) else "issues"
    # `deleted` can also be said of a comment.
    is_issue_gone = action in _GONE and not search("comment", payload)
    new_repo = search("changes.new_repository.full_name", payload)
    for name, kind, number, is_gone in (
        (repo, issue_kind, search("issue.number", payload), is_issue_gone),
        (new_repo, "issues", search("changes.new_issue.number", payload), False),
        (repo, "pulls", search("pull_request.number", payload), False),
        (repo, "releases", search("release.id", payload), action == "deleted"),
    ):
        if isinstance(name, str) and type(number) is int:
            yield Subject(name.lower(), kind, number, is_gone)
