"""The `github` source: issues, pull requests and releases."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any, NamedTuple

from jmespath import search

from vedette.config.values import without_credentials
from vedette.core.domain import Item
from vedette.core.text import digest
from vedette.sources.base import Event, EventReader, Fetch, Page, Record, Source, SourceBusy, SourceError
from vedette.sources.github.api import Part, Repository
from vedette.sources.github.issues import Issues, Thread
from vedette.sources.github.records import MISSHAPEN, NORMALISER_VERSION, issue_record, release_record
from vedette.sources.github.releases import Releases
from vedette.sources.github.settings import GitHubConfig, split_place

_PARTS: dict[str, type[Part]] = {"issues": Issues, "releases": Releases, "item": Thread}
_LONGEST_REST_MINUTES = 60
_GONE = ("deleted", "transferred")


class Subject(NamedTuple):
    repo: str  # in lower case
    kind: str  # as in `kinds:`
    number: int  # of a release, its id
    is_gone: bool


class GitHubSource(Source[GitHubConfig], EventReader):
    _is_same_repository = False  # as before an edit, once the poll has looked it up

    @property
    def is_one_object(self) -> bool:
        return "#" in self.target.address

    @property
    def origin(self) -> object:
        return [without_credentials(self.config.base_url), self._kinds]

    @property
    def extraction(self) -> object:
        return ["github", NORMALISER_VERSION]

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        settings = self.settings_digest
        fetch.cursor = fetch.cursor or self.unfinished_cursor(fetch)
        # The kinds that are read in full, which stay the earlier ones until the baseline after an edit is over.
        covered = fetch.earlier.get("covered", {})
        part, cursor = self._part(fetch), fetch.cursor | {"settings": settings, "covered": covered}
        repository = part.repository
        try:
            if fetch.wants_everything or not repository.id:
                repository.look_up()
            if repository.current_name.lower() != repository.name.lower():
                fetch.warnings.add(
                    f"{repository.name} is now {repository.current_name}. Polling follows it, "
                    "but webhook events are ignored until `repo:` has the new name."
                )
            place = digest([without_credentials(self.config.base_url), repository.id])[:12]
            self._is_same_repository = place in covered
            for page in part.pages():
                page = replace(page, records=[_as_news(each, covered.get(place, [])) for each in page.records])
                if page.cursor is not None:
                    found = {"repository": repository.id, "name": repository.current_name}
                    cursor = page.cursor | found | {"settings": settings, "covered": covered}
                    page = replace(page, cursor=cursor)
                yield page
        except SourceBusy as busy:
            if busy.retry_after:
                raise
            # GitHub asks for a minute's cooldown, and a longer one each time.
            minutes = min(2 * cursor.get("rested", 0), _LONGEST_REST_MINUTES) or 1
            yield Page([], cursor | {"rested": minutes})
            raise SourceBusy(str(busy), fetch.now + timedelta(minutes=minutes)) from None
        except SourceError:
            if "resume" in cursor:  # its link may be what fails
                yield Page([], _without(cursor, "resume"))
            raise
        yield Page([], _without(cursor, "rested") | {"covered": {place: self._kinds}})

    @property
    def rereads_any_edit(self) -> bool:
        return self._is_same_repository

    def reread(self, stored: Item, raw: Any) -> Item | None:
        repo, number = split_place(self.target.address)
        try:
            record = (release_record if self._kinds == ["releases"] else issue_record)(raw, repo)
        except MISSHAPEN:
            return None
        if record is None or number is None:
            return record.item if record else None
        # A tracked item's comments are not in `raw`, and no setting bears on them. It may have been transferred.
        fields = record.item.fields | {"comments": stored.fields.get("comments")}
        return replace(record.item, id=stored.id, body=stored.body, url=stored.url, fields=fields)

    def is_concerned_by(self, payload: Any) -> bool:
        return bool(self._subjects(payload))

    def pages_for_events(self, events: Sequence[Event], fetch: Fetch) -> Iterator[Page]:
        is_gone: dict[int, bool] = {}
        for event in events:
            for subject in self._subjects(event.payload):
                is_gone[subject.number] = subject.is_gone or is_gone.get(subject.number, False)
        part = self._part(fetch)
        if is_gone and not part.repository.id:
            part.repository.look_up()
        for number in is_gone:
            yield Page(part.one(number, is_said_gone=is_gone[number]))

    @property
    def _kinds(self) -> list[str]:
        match self.target.settings["part"]:
            case "issues":
                return sorted(set(self.config.kinds) - {"releases"})
            case "releases":
                return ["releases"]
            case _:
                return ["issues", "pulls"]

    def _part(self, fetch: Fetch) -> Part:
        repo, number = split_place(self.target.address)
        return _PARTS[self.target.settings["part"]](Repository(self.config, repo, fetch), fetch, self._kinds, number)

    def _subjects(self, payload: Any) -> list[Subject]:
        repo, number = split_place(self.target.address)
        return [
            each
            for each in subjects(payload)
            if each.repo == repo.lower() and each.kind in self._kinds and number in (None, each.number)
        ]


def _as_news(record: Record, kinds: list[str]) -> Record:
    return replace(record, is_news=f"{record.item.fields.get('kind')}s" in kinds)


def _without(cursor: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in cursor.items() if name != key}


def subjects(payload: Any) -> Iterator[Subject]:
    """It only says what to fetch, so a late or repeated payload does no harm.

    The header that names the event is not signed, so the body's shape decides.
    """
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
