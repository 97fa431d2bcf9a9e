"""What a source does: it fetches and normalises, and never touches the database."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any, ClassVar, Generic, TypeVar
from zoneinfo import ZoneInfo

from vedette.core.domain import Item
from vedette.core.secrets import Secrets
from vedette.core.text import digest, one_line
from vedette.formats.diff import show_value
from vedette.sources.settings import SourceConfig, Target

Settings = TypeVar("Settings", bound=SourceConfig)
Cursor = dict[str, Any]
MOST_NOTES = 10


class SourceError(Exception):
    """The poll failed. The message names the cause and the remedy."""


class SourceGone(SourceError):
    """The source says that it will never answer again."""


class SourceDenied(SourceError):
    """The source does not accept the credentials."""


class SourceBusy(SourceError):
    def __init__(self, message: str, retry_after: datetime | None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


@dataclass(slots=True)  # a frozen one takes five times as long to make
class Record:
    item: Item
    raw: Any = None
    updated_at: datetime | None = None
    # Equal for two records that are one object even though the source changed its id.
    fingerprint: str | None = None
    # Every record has the same fields, so a field that comes or goes is the table's change, not the item's.
    tabular: bool = False
    # Possibly older than what is stored: it may add an object, but not change one.
    provisional: bool = False
    # The object's `updated_at` never goes back, so a record with an earlier one than is stored is stale.
    ordered: bool = False
    # The source says outright that the object is deleted. Only the id and the time count.
    deleted: bool = False
    # It only adds what could not be read when the object was new, so it is news only to watches that have not alerted.
    completes: bool = False
    # The earlier settings would have found it too, so the baseline after an edit does not silence it.
    is_news: bool = False
    # The source has learnt to read it in another way, so it is compared as after an edit.
    is_reread: bool = False
    # Of the record as it was written. A source that meets it again can list the id in `unchanged_ids`.
    written_hash: int | None = None
    # In place of the fingerprint, where the source has looked itself: the stored object that this is, or "" for none.
    # It may be the record's own id, which says that only the link has moved.
    former_id: str | None = None


@dataclass(frozen=True)
class Page:
    """Records, and the cursor that is committed with them."""

    records: Sequence[Record]
    cursor: Cursor | None = None  # None keeps the one that is stored
    settled_events: Sequence[int] = ()  # the numbers of events that must not be handled twice
    unread_events: Mapping[int, str] = field(default_factory=dict)  # with the fault; kept until an edit or a retry
    unchanged_ids: Sequence[str] = ()  # listed, and known to be stored as they are
    is_last: bool = False  # no request follows, so it is committed along with the end of the poll
    allows_read_ahead: bool = False  # the next page may be made on another thread, before this one is committed


@dataclass(frozen=True)
class Event:
    """A verified webhook request."""

    number: int
    payload: Any
    received_at: datetime


class Notes:
    """The first few messages of a kind, and how many more there were."""

    def __init__(self) -> None:
        self._first: list[str] = []
        self.count = 0

    def add(self, message: str) -> None:
        self.count += 1
        if self.count <= MOST_NOTES:
            self._first.append(message)

    def lines(self) -> list[str]:
        more = self.count - len(self._first)
        return [*self._first, f"And {more:,} more."] if more else list(self._first)


class Stored:
    """The poll's objects in the mirror, deleted ones apart. This base has none, as in a dry run."""

    def items(self, ids: Collection[str]) -> dict[str, Item]:
        return {}

    def items_by_fingerprint(self, fingerprints: Collection[str]) -> dict[str, Item]:
        return {}

    def all_by_fingerprint(self, fingerprints: Collection[str]) -> list[Item]:
        return []

    def missing_ids(self) -> list[str]:
        """Absent from the last complete listing. Another one without them deletes them."""
        return []

    def count(self) -> int:
        return 0

    def written_hashes(self) -> Iterable[dict[str, int]]:
        """By their objects' ids, some thousands at a time."""
        return ()


@dataclass(frozen=True)
class FoundPage:
    """One that a sitemap lists."""

    lastmod: str | None
    is_new: bool  # if it has no poll yet, it has appeared since the watching began


@dataclass
class Fetch:
    """One poll: what the source is given, and what it has to say beside its pages."""

    cursor: Cursor
    now: datetime
    stored: Stored = field(default_factory=Stored)
    wants_everything: bool = True  # there is no cursor, or a complete listing is due
    is_silent: bool = True  # a baseline or a dry run, of which nothing is judged
    # In the first baseline alone: the cursor of an earlier try, perhaps with other settings, or else an empty one.
    unfinished: Cursor | None = None
    # Once the first baseline is complete: the stored cursor, even if other settings made it.
    earlier: Cursor = field(default_factory=dict)
    noise: Any = None  # what people have decided about a page's noise
    snapshot: Sequence[Path] = ()  # in an import: the files to read, in place of any request
    # Passed on from one snapshot to the next, which mostly repeats it: its records, by how they were written.
    records_read: dict[str, Record] = field(default_factory=dict)

    warnings: Notes = field(default_factory=Notes)
    skipped: Notes = field(default_factory=Notes)  # items that could not be read
    unchanged: bool = False  # the listing is the one that the cursor stands for
    is_complete: bool = False  # it lists every object. A feed never does: it is only a window
    is_window: bool = False  # short of that, it lists all that the source shows now, changed or not
    has_gaps: bool = False  # even so, some object may be there and yet not listed
    alarm: str | None = None  # the poll worked, but the operator should hear of this
    stop_reason: str | None = None
    fresh_for: timedelta | None = None  # how long the server asks to be left alone
    found: Mapping[str, FoundPage] | None = None  # by address. Each gets a poll of its own

    @property
    def proves_absence(self) -> bool:
        return self.is_complete and not self.has_gaps


@dataclass
class Source(ABC, Generic[Settings]):
    # An object, such as a mail, can only come and go, so any difference is in how it was read.
    never_changes: ClassVar[bool] = False

    config: Settings
    target: Target
    folder: Path  # the config's
    timezone: ZoneInfo  # of dates that name none
    secrets: Secrets
    outputs: frozenset[Path] = frozenset()  # the files that the config's destinations write

    @property
    @abstractmethod
    def origin(self) -> object:
        """The settings that say which objects there are. A change starts a new silent baseline."""

    @property
    @abstractmethod
    def extraction(self) -> object:
        """The extraction settings and normaliser version. A change hashes known objects again, silently."""

    @abstractmethod
    def pages(self, fetch: Fetch) -> Iterator[Page]:
        """Does the fetch. Each kind has it in `sources/KIND/source.py`."""

    @property
    def settings_digest(self) -> str:
        return digest([self.origin, self.extraction])[:16]

    def unfinished_cursor(self, fetch: Fetch) -> Cursor:
        """Where the first baseline broke off, if the source put its `settings_digest` in that cursor as `settings`.

        A large baseline needs more requests than a rate limit allows at once, so it must not start again each time.
        """
        cursor = fetch.unfinished or {}
        return cursor if cursor.get("settings") == self.settings_digest else {}

    @property
    def is_one_object(self) -> bool:
        """Whether the target is a single thing, and not a listing that may gain others."""
        return False

    @property
    def rereads_any_edit(self) -> bool:
        """Whether an edit of `origin` only reads the same document in another way, so that `reread` explains it."""
        return False

    @property
    def rereads_exactly(self) -> bool:
        """Whether the body from `reread` differs from the new one only by real changes, so that it needs no sifting."""
        return False

    def reread(self, stored: Item, raw: Any) -> Item | None:
        """What today's `extraction` makes of a stored version's `raw`, without fetching. None if that cannot be told.

        The mirror compares with this after an edit or an upgrade, so that only the difference they cause is silent.
        It is called after `pages` has yielded the object's new record, and again once `pages` has ended. `raw` is None
        if none was stored, or if it has expired.
        """
        return None

    def without_noise(self, stored: Item, item: Item) -> tuple[Item, Collection[str]]:
        """The stored title and body, with those of the new item's differences that are noise; and their kinds."""
        return stored, ()

    def is_respelling(self, old: Any, new: Any) -> bool:
        """Whether two different values of a field may be one value, written in two ways."""
        return False

    def is_concerned_by(self, payload: Any) -> bool:
        """Whether a webhook's payload is about this target. It fetches nothing."""
        return True

    def preview(self, item: Item) -> list[str]:
        """What `check` and `add` show of an item."""
        line = f"{item.id}: {item.label}"
        if item.title or item.body or not item.fields:
            return [line]
        fields = ", ".join(f"{name} = {one_line(show_value(value), 40)}" for name, value in item.fields.items())
        return [line, f"  {one_line(fields, 300)}"]


class EventReader(ABC):
    """A source that can fetch just what its webhook events name. Any other is polled as usual after an event."""

    @abstractmethod
    def pages_for_events(self, events: Sequence[Event], fetch: Fetch) -> Iterator[Page]: ...


def read_pages(source: Source[Any], fetch: Fetch) -> Iterator[Page]:
    if source.target.problem:
        raise SourceError(source.target.problem)
    return guarded(source.pages(fetch))


def guarded(pages: Iterator[Page]) -> Iterator[Page]:
    """Whatever a source trips over is that poll's failure alone."""
    try:
        yield from pages
    except SourceError:
        raise
    except Exception as error:
        raise SourceError(f"The source could not be read ({type(error).__name__}: {error}).") from error
