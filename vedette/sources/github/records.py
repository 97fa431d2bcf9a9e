"""Turns GitHub's JSON into records. Only chosen fields are hashed, since new ones can arrive at any time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import urlsplit

from vedette.core.domain import Item
from vedette.core.text import clean_text
from vedette.net import github
from vedette.sources.base import Fetch, Record

NORMALISER_VERSION = 1
MISSHAPEN = (LookupError, TypeError, ValueError, AttributeError)
Json = dict[str, Any]
# Every kind has every field, so that one rule can read them all.
_BLANK: Json = {
    **dict.fromkeys(["number", "state_reason", "milestone", "issue_type", "tag"]),
    **dict.fromkeys(["created", "updated", "closed", "published"]),
    **dict.fromkeys(["draft", "merged", "prerelease"], False),
    **{"labels": [], "assignees": [], "comments": 0, "last_comment": "", "last_comment_by": ""},
}


def issue_id(repo: str, number: int) -> str:
    return f"{repo}#{number}"


def release_id(repo: str, number: int) -> str:
    return f"{repo}/releases/{number}"


def issue_record(issue: Json, repo: str) -> Record:
    # Old servers give every issue a `pull_request` of nulls.
    pull = issue.get("pull_request") or {}
    is_pull = any(pull.values())
    fields = {
        "kind": "pull" if is_pull else "issue",
        "number": int(issue["number"]),
        "state": _text(issue["state"]),
        "state_reason": _text(issue.get("state_reason")) or None,
        "author": _login(issue.get("user")),
        "labels": sorted(_text(each if isinstance(each, str) else each["name"]) for each in issue.get("labels") or []),
        "assignees": sorted(_login(each) for each in issue.get("assignees") or [issue.get("assignee")] if each),
        "milestone": _text((issue.get("milestone") or {}).get("title")) or None,
        "issue_type": _text((issue.get("type") or {}).get("name")) or None,
    }
    if is_pull:
        fields |= {"draft": bool(issue.get("draft")), "merged": bool(pull.get("merged_at"))}
    times = {name: issue.get(f"{name}_at") for name in ("created", "updated", "closed")}
    # The count includes Vedette's own comments. If it were hashed, each would cause the next.
    unhashed = _BLANK | times | {"repo": _repo_of(issue), "comments": issue.get("comments") or 0}
    title, body = _text(issue["title"]), _text(issue.get("body"))
    item = Item(issue_id(repo, issue["number"]), title, body, _link(issue, repo), fields, unhashed)
    return Record(item, issue, datetime.fromisoformat(issue["updated_at"]), ordered=True)


def thread_record(issue: Json, comments: Sequence[Json], item_id: str, repo: str | None) -> Record:
    """The comments follow the body, so a new one is the whole of the diff. `repo` is None after a transfer."""
    record = issue_record(issue, repo or _repo_of(issue))
    said = [(_login(each.get("user")), _text(each.get("body"))) for each in comments]
    said = [(author, text) for author, text in said if not github.is_own_comment(text)]
    author, text = said[-1] if said else ("", "")
    item = replace(
        record.item,
        id=item_id,
        body="\n\n".join([record.item.body, *(f"Comment by {author}: {text}" for author, text in said)]).strip(),
        fields=record.item.fields | {"comments": len(said)},
        unhashed=record.item.unhashed | {"last_comment": text, "last_comment_by": author},
    )
    return replace(record, item=item)


def release_record(release: Json, repo: str) -> Record | None:
    """A draft is left out, so that a release is new when it is published."""
    if release.get("draft") or not release["published_at"]:
        return None
    tag = _text(release["tag_name"])
    fields = {
        "kind": "release",
        "tag": tag,
        "prerelease": bool(release.get("prerelease")),
        "author": _login(release.get("author")),
    }
    unhashed = _BLANK | {"repo": _repo_of(release), "state": "published", "published": release["published_at"]}
    title, body = _text(release.get("name")) or tag, _text(release.get("body"))
    item = Item(release_id(repo, release["id"]), title, body, _link(release, repo), fields, unhashed)
    return Record(item, release, datetime.fromisoformat(release["published_at"]))


def deletion(item_id: str, now: datetime) -> Record:
    return Record(Item(item_id), updated_at=now, deleted=True)


def read_each(
    read: Callable[[Json, str], Record | None], entries: Iterable[Any], repo: str, fetch: Fetch
) -> list[Record]:
    records = []
    for entry in entries:
        try:
            records.append(read(entry, repo))
        except MISSHAPEN as error:
            which = entry.get("number") or entry.get("id") if isinstance(entry, dict) else None
            fetch.skipped.add(
                f"Entry {which or 'without a number'} is not as GitHub documents it ({type(error).__name__}: {error}), "
                "and was skipped. Check `base_url:` and any proxy."
            )
            fetch.has_gaps = True
    return [record for record in records if record]


def _text(value: str | None) -> str:
    return clean_text(value or "")


def _login(user: Json | None) -> str:
    return _text((user or {}).get("login")) or "ghost"  # GitHub's name for a deleted account


def _repo_of(entry: Json) -> str:
    return "/".join(urlsplit(entry["html_url"]).path.split("/")[1:3])


def _link(entry: Json, repo: str) -> str:
    """Under the configured name, which GitHub redirects, or a rename would change every item."""
    url = urlsplit(_text(entry["html_url"]))
    return url._replace(path=url.path.replace(_repo_of(entry), repo, 1)).geturl()
