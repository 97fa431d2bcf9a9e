"""Says which object each entry is, since real feeds repeat, change and leave out their ids, and notices missed ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from vedette.core.clock import stamp
from vedette.core.domain import Item
from vedette.core.text import digest, index_key, one_line
from vedette.sources.base import Cursor, Fetch, Notes, Record, Stored
from vedette.sources.feed.parser import Entry, Feed
from vedette.sources.web.tracking_parameters import strip_tracking

_FEWEST_FOR_A_MOVE = 3
_WIDEST_ZONE = timedelta(hours=14)
_ALARM = (
    "The feed shares no entry with its last fetch, so entries between the two may have been missed. "
    "Poll it more often, or use an address that lists more entries."
)


def to_records(feed: Feed, more_parameters: list[str], warnings: Notes) -> list[Record]:
    # An entry's id is the shortest start of its (guid, link, text) that no other entry shares.
    entries: dict[tuple[str, str, str], Entry] = {}
    for entry in feed.entries:
        link = strip_tracking(entry.link, more_parameters)
        guid = strip_tracking(entry.guid, more_parameters) or link or _made_up_id(entry)
        entries.setdefault((guid, link, digest([entry.title, entry.body])[:12]), entry)
    uses = Counter(parts[:length] for parts in entries for length in (1, 2))

    if shared := [start[0] for start, count in uses.items() if len(start) == 1 and count > 1]:
        warnings.add(
            f"Several entries share an id, such as `{one_line(shared[0], 80)}`. Their links and text tell them apart."
        )
    records = []
    for parts, entry in entries.items():
        length = next((length for length in (1, 2) if uses[parts[:length]] == 1), 3)
        external_id = index_key(" ".join(dict.fromkeys(filter(None, parts[:length]))))
        records.append(_record(external_id, parts[1], entry, feed))
    return records


def _made_up_id(entry: Entry) -> str:
    return digest([entry.title or entry.body, entry.raw.get("published") or entry.raw.get("date_published")])[:16]


def _record(external_id: str, link: str, entry: Entry, feed: Feed) -> Record:
    published = entry.published or entry.updated
    item = Item(
        external_id,
        entry.title,
        entry.body,
        link,
        fields={"author": entry.author, "tags": entry.tags},
        # Publishers rewrite dates and media addresses without changing the entry.
        unhashed={"published": published and stamp(published), "enclosure": entry.enclosure, "feed": feed.title},
    )
    # The date tells a renumbered entry from a repeated one, so the stored date must follow the feed's.
    written_hash = int(digest(item.unhashed["published"])[:15], 16)
    fingerprint = digest([entry.title, entry.body])[:32]
    return Record(item, entry.raw, entry.updated or published, fingerprint, written_hash=written_hash, former_id="")


def match_stored(records: Sequence[Record], stored: Stored) -> tuple[list[Record], dict[str, Item]]:
    """The records with their former ids, and by each record's id the stored item that it is."""
    known = stored.items([record.item.id for record in records])
    if shifted := _match_shifted(records, known, stored):
        return shifted
    unknown = [record for record in records if record.item.id not in known]
    candidates: dict[tuple[str, str], list[Item]] = defaultdict(list)
    for item in stored.all_by_fingerprint({record.fingerprint for record in unknown if record.fingerprint}):
        if item.id not in known:
            candidates[_text(item)].append(item)

    found: dict[str, Item] = {}

    def pairs(is_same: Callable[[Item, Item], bool]) -> dict[str, Item]:
        taken, paired = {item.id for item in found.values()}, {}
        for new in (record.item for record in unknown if record.item.id not in found):
            if old := next((old for old in candidates[_text(new)] if old.id not in taken and is_same(old, new)), None):
                paired[new.id] = old
                taken.add(old.id)
        return paired

    found |= pairs(_has_same_link)
    found |= pairs(_has_same_date)
    # One post may repeat another word for word. If most do so at once, the feed has moved.
    by_text = pairs(_may_have_same_date)
    relinked = {
        new.id: old
        for new in (record.item for record in records)
        if (old := known.get(new.id)) and old.url != new.url and _text(old) == _text(new)
    }
    moved = found | by_text | relinked
    if len({_text(item) for item in moved.values()}) >= _FEWEST_FOR_A_MOVE and len(moved) * 2 > len(records):
        found = moved
    former = {new_id: old.id for new_id, old in found.items()}
    return [replace(record, former_id=former.get(record.item.id, "")) for record in records], known | found


def _match_shifted(
    records: Sequence[Record], known: dict[str, Item], stored: Stored
) -> tuple[list[Record], dict[str, Item]] | None:
    """Where guids count places, most name another entry than before. Each object then keeps the id that it has."""
    strangers = [each for each in records if (old := known.get(each.item.id)) and _text(old) != _text(each.item)]
    if len(strangers) < _FEWEST_FOR_A_MOVE:
        return None
    left = stored.all_by_fingerprint({record.fingerprint for record in records if record.fingerprint})
    if 2 * len({_text(item) for item in left} & {_text(record.item) for record in strangers}) <= len(strangers):
        return None
    matched, found = [], {}
    for record in records:
        new = record.item
        old = next((old for old in left if _text(old) == _text(new) and _may_have_same_date(old, new)), None)
        kept_id = old.id if old else index_key(f"{new.id} {digest([_text(new), _date(new)])[:12]}")
        matched.append(replace(record, item=replace(new, id=kept_id), former_id=old.id if old else ""))
        if old:
            left.remove(old)
            found[kept_id] = old
    return matched, found


def with_news(records: Sequence[Record], known: dict[str, Item], *, is_same_address: bool) -> list[Record]:
    """Marks what has appeared since the last poll. Another address may list old entries that this one never did."""
    first_known = next((place for place, record in enumerate(records) if record.item.id in known), 0)
    newest = max(filter(None, map(_date, known.values())), default=None)

    def is_news(place: int, item: Item) -> bool:
        date = _date(item)
        return is_same_address or (date > newest if date and newest and date != newest else place < first_known)

    return [
        replace(record, is_news=record.item.id not in known and is_news(place, record.item))
        for place, record in enumerate(records)
    ]


def _text(item: Item) -> tuple[str, str]:
    return item.title, item.unhashed.get("summary", item.body)


def _date(item: Item) -> datetime | None:
    published = item.unhashed.get("published")
    return datetime.fromisoformat(published) if published else None


def _has_same_link(old: Item, new: Item) -> bool:
    """Apart from parameters that only one of them has, which `strip_params` may have removed from the other."""
    if not old.url and not new.url:
        return _date(old) == _date(new)
    (old_path, _, old_query), (new_path, _, new_query) = old.url.partition("?"), new.url.partition("?")
    fewer, more = sorted(({*filter(None, query.split("&"))} for query in (old_query, new_query)), key=len)
    return old_path == new_path and fewer <= more


def _has_same_date(old: Item, new: Item) -> bool:
    return _date(old) is not None and _date(old) == _date(new)


def _may_have_same_date(old: Item, new: Item) -> bool:
    """One of them may have been read in another zone."""
    before, now = _date(old), _date(new)
    return not before or not now or abs(before - now) <= _WIDEST_ZONE


def watch_for_gap(records: Sequence[Record], known: Collection[str], fetch: Fetch) -> Cursor:
    """Sets the alarm, and gives what the next poll must remember. `known` has the records' ids that are stored."""
    # After an edit, entries that are no news belong to another feed.
    could_miss_any = fetch.earlier.get("has_entries") and (fetch.cursor or any(each.is_news for each in records))
    if records and could_miss_any and not known:
        fetch.alarm = _ALARM
    return {"has_entries": bool(records)}
